"""From one turn to the next: rounds, lapsing effects, the fire and gifts."""

from hushboard.games.hunger_games import events, fire
from hushboard.games.hunger_games.rules import arrivals
from hushboard.games.hunger_games.rules.referee import Referee


def hand_on(referee: Referee) -> None:
    """Until somebody has a turn to play or a unit to land, or the game is over."""
    seats = referee.state.after(referee.state.active)
    while not any(referee.state.due.values()):
        for seat in seats:
            _begin_turn(referee, seat)
            if referee.state.ending or seat not in referee.state.out:
                return
        referee.announce(events.RoundBegan(referee.state.round + 1))
        if referee.state.round == referee.state.scenario.arrival_round:
            arrivals.call_everyone_in(referee)
        seats = referee.state.order


def _begin_turn(referee: Referee, seat: str) -> None:
    """The effects of a player who is out end when his turn would have come."""
    is_in = seat not in referee.state.out
    if is_in:
        referee.announce(events.TurnBegan(seat))
    if texts := tuple(each.text for each in referee.state.reminders if each.seat == seat):
        referee.announce(events.Lapsed(seat, texts))
    if is_in:
        _burn(referee, seat)
        referee.take_stock(seat)
        _offer_gift(referee, seat)


def _burn(referee: Referee, seat: str) -> None:
    state = referee.state
    burning = state.arena.fire(state.round)
    for piece, unit in state.troops(seat).items():
        if unit.square in burning:
            referee.unmask(piece)
            referee.announce(fire.burn(piece, unit, state.scenario.fire_damage, referee.dice))


def _offer_gift(referee: Referee, seat: str) -> None:
    state = referee.state
    troops = list(state.troops(seat))
    if len(troops) == 1 and not state.has_reserves(seat) and seat not in state.gifted:
        referee.announce(events.Gifted(troops[0], referee.d20("gift")))
