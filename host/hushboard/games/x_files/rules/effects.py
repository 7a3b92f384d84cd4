"""What the words on a card do. Investigating, and an agent's cancel, need a target: see `agent`."""

from collections.abc import Iterable

from hushboard.games.x_files import events
from hushboard.games.x_files.deck.cards import Effect
from hushboard.games.x_files.rules.referee import Referee
from hushboard.games.x_files.seats import SYNDICATE


def carry_out(referee: Referee, effects: Iterable[Effect]) -> None:
    for effect in effects:
        state = referee.state
        aimed_at = {"agent": [state.turn.seat], "team": list(state.agents), "syndicate": [SYNDICATE]}
        for seat in aimed_at[effect.who]:
            _befall(referee, seat, effect)


def _befall(referee: Referee, seat: str, effect: Effect) -> None:
    match effect.verb:
        case "wound":
            referee.wound(seat, effect.amount)
        case "heal":
            referee.wound(seat, -effect.amount)
        case "gain":
            referee.gain(seat, effect.amount)
        case "lose":
            referee.gain(seat, -effect.amount)
        case "draw":
            referee.draw(seat, effect.amount)
        case "discard":
            referee.discard(seat, effect.amount)
        case "move" if effect.what:
            referee.move(seat, effect.what)
        case "stall":
            _stall(referee, effect.amount)
        case "cancel":
            _stall(referee, referee.state.turn.progress)


def _stall(referee: Referee, amount: int) -> None:
    case = referee.state.cases[referee.state.turn.case or ""]
    if by := min(amount, case.progress):
        referee.announce(events.Stalled(case.name, by))
