"""What can be seen from a square: its row and column, and the straight roads it stands in."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from hushboard.grid.square import Square
from hushboard.grid.square_set import SquareSet
from hushboard.grid.terrain import Terrain

SHORTEST_STRETCH = 3
_DIRECTIONS = ((0, -1), (1, 0), (0, 1), (-1, 0))


class Sight:
    def __init__(self, terrain: Terrain) -> None:
        self._terrain = terrain
        self._seen: dict[Square, SquareSet] = {}
        self.stretches = tuple(_stretches(terrain))

    def from_square(self, square: Square) -> SquareSet:
        """All that someone standing there sees, that square included."""
        if square not in self._seen:
            seen = SquareSet([square, *self._lines(square)])
            for stretch in self.stretches:
                if square in stretch:
                    seen |= stretch
            self._seen[square] = seen
        return self._seen[square]

    def _lines(self, start: Square) -> Iterator[Square]:
        terrain = self._terrain
        for east, south in _DIRECTIONS:
            column, row = start.column + east, start.row + south
            while 0 <= column < terrain.width and 0 <= row < terrain.height:
                if Square(column, row) in terrain.structures:
                    break
                yield Square(column, row)
                column, row = column + east, row + south


def _stretches(terrain: Terrain) -> Iterator[SquareSet]:
    """Each longest rectangle of road that is two lanes wide and long enough."""
    rows = [[Square(column, row) for column in range(terrain.width)] for row in range(terrain.height)]
    columns = [list(column) for column in zip(*rows, strict=True)]
    for lanes in (rows, columns):
        for lane, beside in pairwise(lanes):
            abreast = zip(lane, beside, strict=True)
            for paved, run in groupby(abreast, key=lambda pair: all(s in terrain.roads for s in pair)):
                pairs = list(run)
                if paved and len(pairs) >= SHORTEST_STRETCH:
                    yield SquareSet(square for pair in pairs for square in pair)
