"""What a link tells its listener."""

from dataclasses import dataclass

from hushboard.errors import UserError
from hushboard.grid.square import Square
from hushboard.grid.square_set import SquareSet
from hushboard.wiring import Button


class LinkError(UserError):
    """The board cannot be used, for a reason that its owner can mend."""


@dataclass(frozen=True)
class Connected:
    """What happened before is unknown; this is all that stands on the board now."""

    occupied: SquareSet


@dataclass(frozen=True)
class Changed:
    square: Square
    occupied: bool


@dataclass(frozen=True)
class Pressed:
    """Told once a press: as soon as it counts as held, or else on release."""

    button: Button
    held: bool
    occupied: SquareSet
    """What stood on the board when the button went down."""


@dataclass(frozen=True)
class Lost:
    """Nothing more is told until Connected, except a new reason. The link keeps trying by itself."""

    reason: str


BoardEvent = Connected | Changed | Pressed | Lost
