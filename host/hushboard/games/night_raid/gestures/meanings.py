"""The actions that one account of the pieces could stand for, legal or not."""

from collections.abc import Iterator
from typing import NamedTuple

from hushboard.engine.accounts import Account
from hushboard.engine.hands import Position
from hushboard.games.night_raid import actions, harm
from hushboard.games.night_raid.seats import ATTACKER, Side, is_marker, side_of
from hushboard.games.night_raid.state import State


class Meaning(NamedTuple):
    seat: Side
    action: actions.Action
    obvious: bool = True


def of(state: State, account: Account, position: Position) -> Iterator[Meaning]:
    side = state.active
    special: actions.Special | None = ("hide" if side == ATTACKER else "spot") if position.armed else None
    if account.joined:
        yield Meaning(side, actions.Deploy(dict(account.joined)))
    elif state.phase != "activate":
        return
    elif account.left:
        # The fallen are often taken off before the move that felled them is confirmed.
        # Next and then Confirm are the two steps that a loss which ends the game needs.
        for figure in account.left:
            yield from (Meaning(side_of(figure), each, obvious=False) for each in harm.reports(state, figure))
    elif not account.moved:
        yield from _without_moving(state, position, special)
    elif all(map(is_marker, account.moved)):
        if not special:
            yield Meaning(side, actions.MoveMarkers(dict(account.moved)))
    elif len(account.moved) == 1:
        ((figure, square),) = account.moved.items()
        yield Meaning(side, actions.Activate(figure, square, special))


def _without_moving(state: State, position: Position, special: actions.Special | None) -> Iterator[Meaning]:
    """A figure that was lifted and put back is the one that is meant, so it comes first."""
    touched = {square: order for order, square in enumerate(position.handled, 1)}
    figures = [piece for piece in state.to_go(state.active) if not is_marker(piece)]
    figures.sort(key=lambda figure: -touched.get(state.places[figure], 0))
    if not special:
        yield Meaning(state.active, actions.Pass(), obvious=False)
    for figure in figures:
        yield Meaning(state.active, actions.Activate(figure, None, special), obvious=bool(special))
