"""A line of column letters above or below a typed grid."""

from itertools import pairwise, takewhile

from hushboard.files import Fault
from hushboard.grid.square import column_name
from hushboard.grid.typed.body import EAST, NORTH, SOUTH, WEST, Body, Letters
from hushboard.grid.typed.cells import Row
from hushboard.grid.typed.legend import Legend

_LETTERS = [column_name(column) for column in range(26 * 27)]
_FOLLOWING = dict(pairwise(_LETTERS))
_COUNTED = [str(column) for column in range(1, len(_LETTERS))]
# A shorter run could be squares: the sites 1 to 4 in row 5, or the legend's own A, B and C.
_SURELY_HEADINGS = 6


def cut_letters(body: Body, in_cells: bool, legend: Legend) -> None:
    found = {
        at: letters for at, row in enumerate(body.rows) if (letters := _letters_in(row, in_cells, legend))
    }
    if not found:
        return
    first, last = min(found), max(found)
    width = found[first].width

    def holds_squares(rows: list[Row]) -> bool:
        return any(_could_be_a_row(row, width, in_cells, legend) for row in rows)

    above, below = body.rows[:first], body.rows[last + 1 :]
    is_above = not holds_squares(above) and (
        first < last or _filled(below) > _filled(above) or holds_squares(below)
    )
    is_below = not holds_squares(below) and (first < last or not is_above)
    if not (is_above or is_below):
        return
    body.letters = found[first]
    body.faults += [letters.slip for letters in found.values() if letters.slip][:1]
    body.bounded |= {EAST, WEST} | ({NORTH} if is_above else set()) | ({SOUTH} if is_below else set())
    outside = (above if is_above else []) + (below if is_below else [])
    body.left_out += [row for row in outside if any(row.cells)]
    kept = range(first if is_above else 0, last if is_below else len(body.rows))
    body.rows = [body.rows[at] for at in kept if at not in found]


def _filled(rows: list[Row]) -> int:
    return sum(any(row.cells) for row in rows)


def _letters_in(row: Row, in_cells: bool, legend: Legend) -> Letters | None:
    spellings = [row.cells] if in_cells else [row.cells, list("".join(row.cells))]
    for cells in spellings:
        # The corner may hold a label of its own.
        for start in [at for at, cell in enumerate(cells) if cell][:2]:
            rest = [cell.upper() for cell in cells[start : start + len(_LETTERS)]]
            for names in (_LETTERS, _COUNTED):
                run = list(takewhile(lambda pair: pair[0] == pair[1], zip(rest, names, strict=False)))
                could_be_squares = all(legend.knows(name) for name, _ in run) or names is _COUNTED
                is_long_enough = len(run) >= (_SURELY_HEADINGS if could_be_squares else 2)
                after = rest[len(run) : len(run) + 1]
                if is_long_enough and (not any(after) or len(after[0]) > 2):
                    return Letters(row, start, len(run))
            if mistyped := _mistyped_letters(row, start, rest, legend):
                return mistyped
    return None


def _mistyped_letters(row: Row, start: int, cells: list[str], legend: Legend) -> Letters | None:
    """Mostly the alphabet. Taken for a row of squares, it would put every real row at fault."""
    names = list(takewhile(_FOLLOWING.__contains__, cells))
    if len(names) < _SURELY_HEADINGS or names[0] != "A" or all(map(legend.knows, names)):
        return None
    in_order = sum(_FOLLOWING[name] == following for name, following in pairwise(names))
    wrong = [(right, name) for right, name in zip(_LETTERS, names, strict=False) if name != right]
    if 2 * in_order < len(names) or not wrong:
        return None
    right, name = wrong[0]
    message = f"column {right} has {name!r} for its letter. Letter the columns A, B, C and skip none."
    return Letters(row, start, len(names), Fault(message, row.line))


def _could_be_a_row(row: Row, width: int, in_cells: bool, legend: Legend) -> bool:
    if in_cells:
        cells = [cell for cell in row.cells if cell]
        is_a_label = len(cells) == 1 and not legend.knows(cells[0])
        return bool(cells) and not is_a_label and all(legend.knows(cell) or len(cell) <= 2 for cell in cells)
    symbols = "".join(row.cells)
    return 2 * sum(map(legend.knows, symbols)) > len(symbols) and width <= len(symbols) <= width + 4
