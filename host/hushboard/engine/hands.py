"""The part of the contract that turns pieces and buttons into actions, from public state alone."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from hushboard.grid.scene import Colour, Layer
from hushboard.grid.square import Square
from hushboard.grid.square_set import NOWHERE, SquareSet

State = TypeVar("State")
Action = TypeVar("Action")


class Piece(NamedTuple):
    """Something with a magnet in it."""

    name: str
    title: str
    colour: Colour
    home: Square | None
    """Where the game has it; None while it stands beside the board."""


@dataclass(frozen=True)
class Position:
    """How the board differs from the game."""

    moved: Mapping[str, Square] = field(default_factory=dict)
    """Pieces that are known to stand away from home, the first to have been set down first."""
    lifted: tuple[str, ...] = ()
    """Pieces that have left home, and are either in the air or among the `unknown`."""
    unknown: SquareSet = NOWHERE
    """Magnets that could be a lifted piece or one from beside the board."""
    armed: bool = False
    """Sensor has been pressed."""

    @property
    def at_rest(self) -> bool:
        return not (self.moved or self.lifted or self.unknown)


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


@dataclass(frozen=True)
class Hands(Generic[State, Action]):
    pieces: Callable[[State], tuple[Piece, ...]]
    read: Callable[[State, Position], Gesture[State, Action]]
    light: Callable[[State, Layer, Layer], Layer]
    """The scene's lights with these lights over those of its pieces, and this preview beneath them."""
