"""A game of many look-alike pieces, with the real Handling and somebody who knows which magnet is which."""

from typing import NamedTuple

from hushboard.board import Button
from hushboard.engine.accounts import Allowed, accounts
from hushboard.engine.hands import Gesture, Hands, Piece, Reading
from hushboard.grid.scene import Colour, stacked
from hushboard.grid.square import Square
from hushboard.grid.square_set import NOWHERE, SquareSet
from hushboard.table.handling import Handling, guidance
from hushboard.testing.clock import Clock

GREEN = Colour(0, 255, 0)
REACH = 4
MOST_MOVED = 4


class State(NamedTuple):
    homes: dict
    due: tuple = ()
    """To join, in this order."""
    wounded: tuple = ()
    """They may be lifted for good."""
    field: SquareSet = SquareSet.rectangle(24, 24)


def pieces(state):
    return tuple(
        Piece(name, f"marker {name}", GREEN, home, name)
        for name, home in (dict.fromkeys(state.due) | state.homes).items()
    )


def ends(state, name):
    return state.field & SquareSet.around(state.homes[name], REACH) if name in state.homes else state.field


def after(state, homes):
    due = tuple(name for name in state.due if name not in homes)
    return state._replace(
        homes=homes, due=due, wounded=tuple(name for name in state.wounded if name in homes)
    )


def read(state, position):
    if position.armed:
        return Gesture(f"Pointed at {' '.join(square.name for square in position.pointed)}.")
    found = accounts(
        pieces(state), position, Allowed(lambda name: ends(state, name), state.wounded, state.due)
    )
    readings = []
    for account in found.possible:
        if account and len(account.moved) <= MOST_MOVED:
            homes = {name: at for name, at in state.homes.items() if name not in account.left}
            outcome = after(state, homes | account.magnets)
            words = [f"{name} to {at}" for name, at in (account.moved | account.joined).items()]
            text = ", ".join(words + [f"{name} out" for name in account.left])
            readings.append(
                Reading("green", outcome.homes, text, outcome, magnets=account.magnets, obvious=found.certain)
            )
    hint = f"Set down marker {found.next_to_join}." if found.next_to_join else "Move."
    return Gesture(found.hint or hint, tuple(readings), wrong=found.wrong)


HANDS = Hands(pieces, read, lambda _state, own, under: stacked(own, under), points=True)


class Evening:
    def __init__(self, state, hands=HANDS, masked=NOWHERE):
        self.state, self.clock = state, Clock()
        homes = SquareSet.of(*(piece.home for piece in hands.pieces(state)))
        self.handling = Handling(hands, state, homes - masked, masked, self.clock, self._play)
        self.handling.follow_the_game(state, ["green"])
        self.handling.trust()

    @classmethod
    def of(cls, squares, **rest):
        """Markers 1, 2, 3... on those squares."""
        return cls(State({str(n): Square.parse(at) for n, at in enumerate(squares.split(), 1)}, **rest))

    def _play(self, _seat, homes):
        self.state = after(self.state, homes)
        return self.state

    def report(self, changes=None, **rest):
        """From a phone. A piece whose square is None is out."""
        homes = {name: at for name, at in (self.state.homes | (changes or {})).items() if at}
        homes = {name: Square.parse(str(at)) for name, at in homes.items()}
        self.state = after(self.state._replace(**rest), homes)
        self.handling.follow_the_game(self.state, ["green"])
        self.clock.advance(0.5)

    def reed(self, square, closed, then=1.0):
        self.handling.reed_changed(Square.parse(str(square)), closed)
        self.clock.advance(then)

    def lift(self, *squares):
        for square in squares:
            self.reed(square, False)

    def place(self, *squares):
        for square in squares:
            self.reed(square, True)

    def move(self, origin, to):
        self.lift(origin)
        self.place(to)

    def press(self, *buttons, held=False):
        for button in buttons:
            self.handling.press(Button(button), held)
            self.clock.advance(0.5)

    @property
    def preview(self):
        return self.handling.lit and self.handling.lit.text

    @property
    def offers(self):
        return [reading.text for reading in self.handling.gesture.readings]

    @property
    def hint(self):
        return guidance.hint(self.handling)

    @property
    def lights(self):
        return guidance.lights(self.handling)

    @property
    def homes(self):
        return {name: at.name for name, at in self.state.homes.items()}

    def showing(self, effect):
        return {at.name for at, light in self.lights.items() if light.effect.value == effect}
