"""What is left of a typed grid as its headings are taken away, and what they told of it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from hushboard.files import Fault
from hushboard.grid.typed.cells import Row

NORTH, EAST, SOUTH, WEST = "north", "east", "south", "west"


class Letters(NamedTuple):
    row: Row
    start: int
    """The cell that holds A."""
    width: int
    slip: Fault | None = None


@dataclass
class Body:
    """The rows of a grid, less all that is not squares. Blank cells and rows are still in it."""

    rows: list[Row]
    letters: Letters | None = None
    numbered: bool = False
    bounded: set[str] = field(default_factory=set)
    """The sides on which letters or numbers show where the grid ends."""
    left_out: list[Row] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    numbers_in_doubt: bool = False
