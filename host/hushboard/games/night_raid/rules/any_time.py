"""What a side may do in either's activation."""

from hushboard.games.night_raid import actions, events, harm
from hushboard.games.night_raid.rules.referee import Referee
from hushboard.games.night_raid.seats import ATTACKER, Side


def order(referee: Referee, _side: Side, action: actions.Order) -> None:
    referee.whisper(ATTACKER, events.Ordered(action.figure, action.fate))


def note_fate(referee: Referee, _side: Side, action: actions.NoteFate) -> None:
    referee.whisper(ATTACKER, events.FateNoted(action.figure, action.left))


def reveal(referee: Referee, _side: Side, action: actions.Reveal) -> None:
    referee.remove(referee.state.secrets.under[action.figure], "choice")


def report(referee: Referee, side: Side, action: actions.Report) -> None:
    """It never hands the go on, so that the players can enter all of a fight and take any of it back."""
    state, figure = referee.state, action.figure
    is_out = harm.puts_out(state, figure, action.harm)
    damage = state.figures[figure].wounds if is_out else state.damage.get(figure, 0) + 1
    referee.announce(events.Reported(figure, "loss" if is_out else "wound", damage, side))
    if harm.ends_the_game(state, figure, action.harm):
        referee.end("too-few")
