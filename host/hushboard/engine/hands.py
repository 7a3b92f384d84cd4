"""The part of the contract that turns pieces and buttons into actions, from public state alone."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from hushboard.engine import phrases
from hushboard.grid.scene import Colour, Layer
from hushboard.grid.square import Square
from hushboard.grid.square_set import NOWHERE, SquareSet

State = TypeVar("State")
Action = TypeVar("Action")

Suspect = str | int
"""A piece by name, or a magnet from beside the board by its place in the order of arrival, from 0."""
MOST_LISTED = 4


class Piece(NamedTuple):
    """Something with a magnet in it."""

    name: str
    title: str
    colour: Colour
    home: Square | None
    """Where the game has it; None while it stands beside the board."""
    label: str = ""
    """A character or two that tell it from others of its colour, such as a marker's number."""
    zone: SquareSet = NOWHERE
    """It is at home on any of these squares, and `home` is only where it is called to."""


@dataclass(frozen=True)
class Position:
    """How the board differs from the game.

    `moved`, `lifted` and `unknown` take a magnet that comes down on a lifted piece's home to be that piece.
    That will do where one piece moves at a time. Any other game should ask `accounts`.
    """

    moved: Mapping[str, Square] = field(default_factory=dict)
    """Pieces that are known to stand away from home, the first to have been set down first."""
    lifted: tuple[str, ...] = ()
    """Pieces that have left home, and are either in the air or among the `unknown`."""
    unknown: SquareSet = NOWHERE
    """Magnets that could be a lifted piece or one from beside the board."""
    armed: bool = False
    """Sensor has been pressed."""
    handled: Mapping[Square, tuple[Suspect, ...]] = field(default_factory=dict)
    """Every magnet that has been set down, even where it was, with all that it can be. The latest is last."""
    held: tuple[str, ...] = ()
    """The pieces that may be off the board, in a hand or for good."""
    pointed: tuple[Square, ...] = ()
    """Where magnets were lifted or set down since Sensor was pressed, if the game `points`."""

    @property
    def at_rest(self) -> bool:
        return not (self.moved or self.lifted or self.unknown)

    def suspects(self) -> dict[Square, tuple[Suspect, ...]]:
        """`handled`, or as much as the other fields tell if it was not given."""
        if self.handled:
            return dict(self.handled)
        arrivals = range(len(self.unknown) - len(self.lifted))
        known: dict[Square, tuple[Suspect, ...]] = {square: (name,) for name, square in self.moved.items()}
        return known | {
            square: (*self.lifted, *arrivals) if self.lifted else (place,)
            for place, square in enumerate(self.unknown)
        }

    def in_the_air(self) -> tuple[str, ...]:
        """`held`, or as much as the other fields tell if it was not given."""
        if self.held or self.handled:
            return self.held
        return self.lifted if len(self.lifted) > len(self.unknown) else ()


@dataclass(frozen=True)
class Reading(Generic[State, Action]):
    """One thing that the players could mean. It must be legal."""

    seat: str
    action: Action
    text: str
    outcome: State
    """The public state as far as the move can be foreseen. The rest of the scene is lit from it."""
    under: Layer = field(default_factory=dict)
    """Its preview, which lies beneath the pieces."""
    pieces: Layer = field(default_factory=dict)
    """The lights of the pieces that it moves."""
    magnets: Mapping[str, Square] = field(default_factory=dict)
    """Which piece it takes each displaced magnet for."""
    obvious: bool = False
    """It may be lit without asking. Otherwise Next has to pick it."""


@dataclass(frozen=True)
class Gesture(Generic[State, Action]):
    """All that a position could mean."""

    hint: str
    """What to do next, while no reading is lit."""
    readings: tuple[Reading[State, Action], ...] = ()
    under: Layer = field(default_factory=dict)
    """Guidance that lies beneath the pieces, while no reading is lit."""
    wrong: SquareSet = NOWHERE
    """Magnets that cannot stay where they are."""
    magnets: Mapping[str, Square] = field(default_factory=dict)
    """Which pieces it takes magnets for while no reading is lit, as when half of them have been set up."""


@dataclass(frozen=True)
class Hands(Generic[State, Action]):
    pieces: Callable[[State], tuple[Piece, ...]]
    read: Callable[[State, Position], Gesture[State, Action]]
    light: Callable[[State, Layer, Layer], Layer]
    """The scene's lights with these lights over those of its pieces, and this preview beneath them."""
    points: bool = False
    """Sensor stays armed until it is pressed again, so that pieces can be used to point at squares."""


def listed(words: Sequence[str]) -> str:
    """For hints: `A, B and C`, or the first few and how many more."""
    if len(words) > MOST_LISTED:
        words = [*words[: MOST_LISTED - 1], f"{len(words) - MOST_LISTED + 1} more"]
    return phrases.listed(words)
