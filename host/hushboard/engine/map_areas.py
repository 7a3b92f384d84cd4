"""Long lists of squares in a map file, written as rectangles so that a person can still edit them."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from hushboard.engine.catalogue import games
from hushboard.engine.codec import from_json
from hushboard.engine.map_fields import map_fields
from hushboard.grid.square import MAX_SIDE, Square
from hushboard.grid.square_set import SquareSet

MOST_LISTED = 8


def compacted(tables: Mapping[str, Mapping[str, Any]]) -> dict[str, dict[str, Any]]:
    return {
        game: {key: _area(value) if _is_area(game, key) else value for key, value in table.items()}
        for game, table in tables.items()
    }


def _is_area(game: str, key: str) -> bool:
    field = map_fields(games()[game]).get(key) if game in games() else None
    return field is not None and field.kind == "squares"


def _area(names: Any) -> Any:
    """What is short, or not all squares, stays as it was typed."""
    try:
        squares: SquareSet = from_json(names, SquareSet)
    except msgspec.ValidationError:
        return names
    return list(_rectangles(squares)) if len(names) > MOST_LISTED else names


def _rectangles(left: SquareSet) -> Iterator[str]:
    """From the first square that is left: as far east as it can go, and then as far south."""
    while left:
        first = last = next(iter(left))
        for east, south in ((1, 0), (0, 1)):
            while max(column := last.column + east, row := last.row + south) < MAX_SIDE:
                if _block(first, Square(column, row)) - left:
                    break
                last = Square(column, row)
        left -= _block(first, last)
        yield first.name if first is last else f"{first}:{last}"


def _block(first: Square, last: Square) -> SquareSet:
    return SquareSet.block(range(first.column, last.column + 1), range(first.row, last.row + 1))
