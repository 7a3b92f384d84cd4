"""What the words on a card do. Investigating, and an agent's cancel, need a target: see `agent`."""

from collections.abc import Iterable

from hushboard.games.x_files import events, reckoning
from hushboard.games.x_files.deck.cards import Effect
from hushboard.games.x_files.rules.referee import Referee


def carry_out(referee: Referee, effects: Iterable[Effect]) -> None:
    for effect in effects:
        for seat in reckoning.aimed_at(referee.state, effect):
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
    case = referee.state.investigated
    if by := min(amount, case.progress):
        referee.announce(events.Stalled(case.name, by))
