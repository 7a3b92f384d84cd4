"""Shortest ways round structures, where a diagonal step costs √2."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from heapq import heappop, heappush
from math import inf, sqrt

from hushboard.grid.routes import Route
from hushboard.grid.square import BY_INDEX, MAX_SIDE, Square
from hushboard.grid.square_set import NOWHERE, SquareSet

_DIAGONAL = sqrt(2)
_STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))


class Ways:
    """From one square. A diagonal step may brush one structure's corner, but not squeeze between two."""

    def __init__(self, start: Square, passable: SquareSet, limit: float, stops: SquareSet) -> None:
        self.start = start
        self._lengths = {start: 0.0}
        self._before: dict[Square, Square] = {}
        free = set(passable & SquareSet.around(start, int(min(limit, MAX_SIDE))))
        # Lengths come from the counts of steps, so that equal ways compare equal and whole ones are exact.
        queue = [(0.0, start.index, 0, 0)]
        while queue:
            length, index, straight, diagonal = heappop(queue)
            here = BY_INDEX[index]
            if length > self._lengths[here] or (here in stops and here is not start):
                continue
            for there, slants in _steps_from(here, free):
                counts = straight + (not slants), diagonal + slants
                further = counts[0] + counts[1] * _DIAGONAL
                if further <= limit and further < self._lengths.get(there, inf):
                    self._lengths[there], self._before[there] = further, here
                    heappush(queue, (further, there.index, *counts))
        self.squares = SquareSet(self._lengths)
        """All that are in reach, the start included."""

    def length(self, end: Square) -> float:
        """In squares. Infinite if it is out of reach."""
        return self._lengths.get(end, inf)

    def route(self, end: Square) -> Route:
        """Empty if it is out of reach."""
        backwards = []
        while end in self._before:
            backwards.append(end)
            end = self._before[end]
        return tuple(reversed(backwards))


@lru_cache(maxsize=512)
def ways(
    start: Square, passable: SquareSet, limit: float | Fraction = inf, stops: SquareSet = NOWHERE
) -> Ways:
    """`limit` is in squares (see `Ruler.in_squares`). A way may end on one of `stops`, but not go on."""
    return Ways(start, passable, float(limit), stops)


def _steps_from(here: Square, free: set[Square]) -> Iterator[tuple[Square, bool]]:
    for east, south in _STEPS:
        if not (0 <= here.column + east < MAX_SIDE and 0 <= here.row + south < MAX_SIDE):
            continue
        beside, below = here.index + east, here.index + south * MAX_SIDE
        there, slants = BY_INDEX[below + east], bool(east and south)
        if there in free and (not slants or BY_INDEX[beside] in free or BY_INDEX[below] in free):
            yield there, slants
