"""Straight lines between the centres of squares, in a game's own unit. Limits are compared exactly."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import ceil, floor, isqrt, sqrt

from hushboard.grid.square import MAX_SIDE, Square
from hushboard.grid.square_set import NOWHERE, SquareSet


@dataclass(frozen=True)
class Ruler:
    """Its sets run on past the map's edges, so cut them to the map's squares."""

    per_square: float = 1
    """The side of a square, such as 2 for two inches."""

    def distance(self, one: Square, other: Square) -> float:
        """For showing. To judge a limit, use `within` or `nearer`."""
        return sqrt(squared_length(one, other)) * self.per_square

    def in_squares(self, length: float) -> Fraction:
        return _ratio(length, self.per_square)

    def within(self, one: Square, other: Square, limit: float) -> bool:
        """The limit itself counts."""
        return squared_length(one, other) <= _most_squared(limit, self.per_square, True)

    def nearer(self, one: Square, other: Square, limit: float) -> bool:
        """The opposite of "at least that far apart"."""
        return squared_length(one, other) <= _most_squared(limit, self.per_square, False)

    def disc(self, centre: Square, limit: float) -> SquareSet:
        """Every square `within` the limit."""
        return _disc(centre, _most_squared(limit, self.per_square, True))

    def inner_disc(self, centre: Square, limit: float) -> SquareSet:
        """Every square `nearer` than the limit."""
        return _disc(centre, _most_squared(limit, self.per_square, False))

    def ring(self, centre: Square, limit: float) -> SquareSet:
        """The outermost squares of the disc, for lighting it."""
        most = _most_squared(limit, self.per_square, True)

        def is_outermost(square: Square) -> bool:
            near, far = sorted((abs(square.column - centre.column), abs(square.row - centre.row)))
            return near**2 + (far + 1) ** 2 > most

        return SquareSet(filter(is_outermost, _disc(centre, most)))

    def border(self, width: int, height: int, limit: float) -> SquareSet:
        """The squares of a map whose centres are within the limit of its edge."""
        deep = floor(self.in_squares(limit) + Fraction(1, 2))
        inside = SquareSet.block(range(deep, width - deep), range(deep, height - deep))
        return SquareSet.rectangle(width, height) - inside


def line_is_blocked(one: Square, other: Square, structures: SquareSet) -> bool:
    """By a structure that it passes through, or by two that meet at a corner on it. The ends never block."""
    across, down = abs(other.column - one.column), abs(other.row - one.row)
    east, south = (1 if other.column > one.column else -1), (1 if other.row > one.row else -1)

    def blocks(columns: int, rows: int) -> bool:
        square = Square(one.column + east * columns, one.row + south * rows)
        return square is not other and square in structures

    columns = rows = 0
    while (columns, rows) != (across, down):
        # Below zero, the line meets the next column's edge before the next row's.
        lead = (2 * columns + 1) * down - (2 * rows + 1) * across
        if lead == 0 and blocks(columns + 1, rows) and blocks(columns, rows + 1):
            return True
        columns, rows = columns + (lead <= 0), rows + (lead >= 0)
        if blocks(columns, rows):
            return True
    return False


def between(start: Square, end: Square) -> SquareSet:
    return SquareSet(along(start, end))


def along(start: Square, end: Square) -> list[Square]:
    """A square for each step along the line, without its ends. For lighting it, not for judging it."""
    steps = start.distance_to(end)
    return [
        Square(
            start.column + round((end.column - start.column) * step / steps),
            start.row + round((end.row - start.row) * step / steps),
        )
        for step in range(1, steps)
    ]


def squared_length(one: Square, other: Square) -> int:
    """In squares. Unlike the length itself, it is a whole number."""
    return (one.column - other.column) ** 2 + (one.row - other.row) ** 2


@lru_cache(maxsize=256)
def _ratio(length: float, per_square: float) -> Fraction:
    # By way of text, so that 0.1 is the tenth that was typed and not the float nearest to it.
    return Fraction(str(length)) / Fraction(str(per_square))


@lru_cache(maxsize=256)
def _most_squared(limit: float, per_square: float, inclusive: bool) -> int:
    squares = _ratio(limit, per_square)
    if squares < 0:
        return -1
    return floor(squares**2) if inclusive else ceil(squares**2) - 1


@lru_cache(maxsize=4096)
def _disc(centre: Square, most_squared: int) -> SquareSet:
    disc = NOWHERE
    for row in range(MAX_SIDE):
        if (spare := most_squared - (row - centre.row) ** 2) >= 0:
            half = isqrt(spare)
            columns = range(max(0, centre.column - half), min(MAX_SIDE, centre.column + half + 1))
            disc |= SquareSet.block(columns, range(row, row + 1))
    return disc
