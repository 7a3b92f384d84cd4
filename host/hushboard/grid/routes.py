"""Where a piece can get to, stepping to any of its eight neighbours."""

from itertools import pairwise

from hushboard.grid.ruler import squared_length
from hushboard.grid.square import Square
from hushboard.grid.square_set import NOWHERE, SquareSet

Route = tuple[Square, ...]
"""The squares stepped on, in order, without the one left."""


def neighbours(square: Square) -> SquareSet:
    here = SquareSet.of(square)
    return here.grown() - here


def rings(start: SquareSet, passable: SquareSet, steps: int | None = None) -> list[SquareSet]:
    """The squares first reached after 0, 1, 2... steps."""
    found, reached = [start], start
    while steps is None or len(found) <= steps:
        ring = (found[-1].grown() & passable) - reached
        if not ring:
            break
        found.append(ring)
        reached |= ring
    return found


def reach(start: Square, passable: SquareSet, steps: int | None = None) -> SquareSet:
    """Every square within that many steps, `start` included."""
    return spread(SquareSet.of(start), passable, steps)


def spread(start: SquareSet, passable: SquareSet, steps: int | None = None) -> SquareSet:
    """Every square within that many steps of any of `start`."""
    return start.spread(passable, len(passable) if steps is None else steps)


def regions(squares: SquareSet) -> list[SquareSet]:
    """The parts between which there is no way, the largest first."""
    found = []
    while squares:
        found.append(reach(next(iter(squares)), squares))
        squares -= found[-1]
    return sorted(found, key=len, reverse=True)


def step_counts(start: SquareSet, passable: SquareSet, steps: int | None = None) -> dict[Square, int]:
    return {square: count for count, ring in enumerate(rings(start, passable, steps)) for square in ring}


def routes(start: Square, passable: SquareSet, steps: int, avoid: SquareSet = NOWHERE) -> dict[Square, Route]:
    """One route to each square in reach: a shortest one that stays off `avoid`, if any does."""
    return _shortest_routes(start, passable, steps) | _shortest_routes(start, passable - avoid, steps)


def route_to(start: Square, end: Square, passable: SquareSet, steps: int) -> Route:
    """The one that `routes` gives for `end`, without the cost of the others. Empty if it is out of reach."""
    backwards: list[Square] = []
    for ring in reversed(rings(SquareSet.of(start), passable, steps)[1:]):
        if backwards:
            backwards.append(_step_before(backwards[-1], ring, start))
        elif end in ring:
            backwards.append(end)
    return tuple(reversed(backwards))


def _shortest_routes(start: Square, passable: SquareSet, steps: int) -> dict[Square, Route]:
    found: dict[Square, Route] = {start: ()}
    by_steps = rings(SquareSet.of(start), passable, steps)
    for inner, ring in pairwise(by_steps):
        for square in ring:
            found[square] = (*found[_step_before(square, inner, start)], square)
    return found


def _step_before(square: Square, inner_ring: SquareSet, start: Square) -> Square:
    # Of equally short routes, the one nearest a straight line looks most natural.
    return min(
        SquareSet.of(square).grown() & inner_ring,
        key=lambda near: squared_length(start, near) + squared_length(near, square),
    )
