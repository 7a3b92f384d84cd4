"""Sums that any player can do by looking at the board."""

from collections.abc import Mapping
from functools import lru_cache

from hushboard.games.specter_ops.state import State
from hushboard.grid.routes import step_counts
from hushboard.grid.square import Square
from hushboard.grid.square_set import SquareSet

OUT_OF_REACH = 9999


def steps_to(state: State, targets: SquareSet) -> Mapping[Square, int]:
    """For every open square, the steps on foot to the nearest target."""
    return _steps_to(state.arena.terrain.open, targets)


@lru_cache(maxsize=128)
def _steps_to(passable: SquareSet, targets: SquareSet) -> Mapping[Square, int]:
    return dict.fromkeys(passable, OUT_OF_REACH) | step_counts(targets, passable)


def beside(state: State, sites: SquareSet) -> SquareSet:
    """The squares from which those sites can be completed."""
    return sites.grown() & state.arena.terrain.open


def objectives_left(state: State) -> int:
    return max(0, state.arena.numbers.objectives_needed - len(state.done))


def hit_chance(distance: int) -> float:
    if distance == 0:
        return 1.0
    # Each full 6 of the distance needs a 6, and the last die makes up the rest. Only a first 1 misses.
    sixes, rest = divmod(max(distance, 2) - 1, 6)
    return (6 - rest) / 6 * 6.0**-sixes
