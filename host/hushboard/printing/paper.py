"""Paper sizes, and how a grid of squares is shared out among the fewest pages."""

from dataclasses import dataclass
from itertools import pairwise
from math import ceil
from typing import NamedTuple

INCH = 25.4
MARGIN = INCH / 4
"""What an office printer may leave blank."""
LABEL_BAND = 3.0
"""All round the squares, for crop marks and the neighbours' numbers."""
RULER_BAND = 3.2
"""Along the south and the east. With any more, A4 would lose its eleventh row of 25 mm."""

SMALLEST_PITCH, LARGEST_PITCH = 10.0, 150.0
"""Below the one, coordinates cannot be read. Above the other, a square soon outgrows a page."""
LARGEST_SHEET = 200 * INCH
"""PDF readers go no further."""
MOST_PAGES = 200
"""Enough for the largest map with squares of 1.5 inches. More is a slip, and would take minutes to draw."""


class Paper(NamedTuple):
    name: str
    width: float
    height: float

    @property
    def turned(self) -> "Paper":
        return Paper(self.name, self.height, self.width)

    @property
    def room(self) -> tuple[float, float]:
        """The width and height that squares may take."""
        taken = 2 * (MARGIN + LABEL_BAND) + RULER_BAND
        return self.width - taken, self.height - taken


PAPERS = {"a4": Paper("A4", 210, 297), "letter": Paper("Letter", 8.5 * INCH, 11 * INCH)}


class Block(NamedTuple):
    """A rectangle of whole squares."""

    columns: range
    rows: range


@dataclass(frozen=True)
class Tiling:
    paper: Paper
    pitch: float
    columns: tuple[range, ...]
    rows: tuple[range, ...]

    @property
    def blocks(self) -> list[Block]:
        """One for each page, in reading order."""
        return [Block(columns, rows) for rows in self.rows for columns in self.columns]

    def page_beside(self, block: Block, east: int = 0, south: int = 0) -> int | None:
        """The number of the page that lies so many pages from this block, if there is one."""
        across, down = self.columns.index(block.columns) + east, self.rows.index(block.rows) + south
        if 0 <= across < len(self.columns) and 0 <= down < len(self.rows):
            return down * len(self.columns) + across + 1
        return None


def tile(columns: int, rows: int, pitch: float, paper: Paper) -> Tiling:
    """Upright, unless the paper on its side takes fewer pages."""
    tilings = [
        Tiling(way, pitch, shared_out(columns, way.room[0] // pitch), shared_out(rows, way.room[1] // pitch))
        for way in (paper, paper.turned)
    ]
    return min(tilings, key=lambda tiling: len(tiling.blocks))


def shared_out(count: int, most: float) -> tuple[range, ...]:
    """Evenly, in the fewest parts, so that none is a sliver."""
    parts = ceil(count / most)
    return tuple(range(*ends) for ends in pairwise(ceil(count * part / parts) for part in range(parts + 1)))
