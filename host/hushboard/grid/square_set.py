"""Sets of squares, held as one integer so that whole-map questions take a few shifts."""

from collections.abc import Iterable, Iterator
from typing import final

from hushboard.grid.square import BY_INDEX, MAX_SIDE, Bearing, Square

_EVERY = (1 << MAX_SIDE * MAX_SIDE) - 1
_WEST_EDGE = sum(1 << row * MAX_SIDE for row in range(MAX_SIDE))
_BUT_WEST_EDGE = _EVERY ^ _WEST_EDGE
_BUT_EAST_EDGE = _EVERY ^ (_WEST_EDGE << MAX_SIDE - 1)


@final
class SquareSet:
    """Immutable, and always iterated in reading order, so what is built from one is deterministic."""

    __slots__ = ("_bits",)

    def __init__(self, squares: Iterable[Square] = ()) -> None:
        bits = 0
        for square in squares:
            bits |= 1 << square.index
        self._bits = bits

    @staticmethod
    def of(*squares: Square | None) -> "SquareSet":
        """The given squares, leaving out None (a piece that is not on the board)."""
        return SquareSet(filter(None, squares))

    @staticmethod
    def rectangle(width: int, height: int) -> "SquareSet":
        """That many columns and rows, from A1."""
        return _from_bits(_block(range(width), range(height)))

    @staticmethod
    def block(columns: range, rows: range) -> "SquareSet":
        return _from_bits(_block(columns, rows) if columns and rows else 0)

    @staticmethod
    def around(centre: Square, distance: int) -> "SquareSet":
        """Every square within that distance, whatever lies between."""
        columns, rows = (
            range(max(0, at - distance), min(MAX_SIDE, at + distance + 1))
            for at in (centre.column, centre.row)
        )
        return _from_bits(_block(columns, rows))

    @staticmethod
    def on_bearing(origin: Square, bearing: Bearing) -> "SquareSet":
        """Every square to which `origin` has that bearing."""
        columns = _span(origin.column, before="west" in bearing, after="east" in bearing)
        rows = _span(origin.row, before="north" in bearing, after="south" in bearing)
        return _from_bits(_block(columns, rows))

    def grown(self) -> "SquareSet":
        """These squares and their eight neighbours each."""
        bits = self._bits
        bits |= (bits << 1) & _BUT_WEST_EDGE | (bits >> 1) & _BUT_EAST_EDGE
        return _from_bits((bits | bits << MAX_SIDE | bits >> MAX_SIDE) & _EVERY)

    def spread(self, passable: "SquareSet", steps: int) -> "SquareSet":
        """`grown` so many times within `passable`, in one loop because bots ask it very often."""
        bits, allowed = self._bits, passable._bits | self._bits
        for _ in range(steps):
            row = bits | (bits << 1) & _BUT_WEST_EDGE | (bits >> 1) & _BUT_EAST_EDGE
            before, bits = bits, (row | row << MAX_SIDE | row >> MAX_SIDE) & allowed
            if bits == before:
                break
        return _from_bits(bits)

    def stepped(self) -> "SquareSet":
        """Where one step from any of these squares can end. Unlike `grown`, nobody stays put."""
        bits = self._bits
        sideways = (bits << 1) & _BUT_WEST_EDGE | (bits >> 1) & _BUT_EAST_EDGE
        row = bits | sideways
        return _from_bits((sideways | row << MAX_SIDE | row >> MAX_SIDE) & _EVERY)

    def __contains__(self, square: Square) -> bool:
        return bool(self._bits >> square.index & 1)

    def __iter__(self) -> Iterator[Square]:
        bits = self._bits
        while bits:
            lowest = bits & -bits
            yield BY_INDEX[lowest.bit_length() - 1]
            bits ^= lowest

    def __len__(self) -> int:
        return self._bits.bit_count()

    def __bool__(self) -> bool:
        return bool(self._bits)

    def __or__(self, other: "SquareSet") -> "SquareSet":
        return _from_bits(self._bits | other._bits)

    def __and__(self, other: "SquareSet") -> "SquareSet":
        return _from_bits(self._bits & other._bits)

    def __sub__(self, other: "SquareSet") -> "SquareSet":
        return _from_bits(self._bits & ~other._bits)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SquareSet) and self._bits == other._bits

    def __hash__(self) -> int:
        return hash(self._bits)

    def __repr__(self) -> str:
        return "{" + " ".join(square.name for square in self) + "}"


def _span(at: int, before: bool, after: bool) -> range:
    return range(at) if before else range(at + 1, MAX_SIDE) if after else range(at, at + 1)


def _block(columns: range, rows: range) -> int:
    in_one_row = (1 << columns.stop) - (1 << columns.start)
    whole_rows = (1 << rows.stop * MAX_SIDE) - (1 << rows.start * MAX_SIDE)
    return in_one_row * _WEST_EDGE & whole_rows


def _from_bits(bits: int) -> SquareSet:
    squares = object.__new__(SquareSet)
    squares._bits = bits
    return squares


NOWHERE = SquareSet()
