"""A grid as people type it: rows of symbols, packed, spaced out, or in a spreadsheet's cells."""

import csv
from collections import Counter
from pathlib import Path

from hushboard.files import Fault, FileError
from hushboard.grid.square import MAX_SIDE, column_name
from hushboard.grid.terrain import SYMBOLS

LEGEND = "Use . for floor, = for road, # for a structure and 1 to 4 for a site."
Row = tuple[int, list[str]]
"""A line's number in the file, and its cells."""


def parse_grid(text: str, path: Path, first_line: int = 1) -> tuple[str, ...]:
    """Rows of symbols, all of one length. Raises FileError with every fault."""
    rows = _without_coordinates(_rows(text.split("\n"), first_line))
    if not rows:
        raise FileError(path, Fault(f"the grid is empty. {LEGEND}"))
    width = Counter(len(cells) for _, cells in rows).most_common(1)[0][0]
    if max(width, len(rows)) > MAX_SIDE:
        size = f"{width}×{len(rows)}"
        raise FileError(path, Fault(f"the grid is {size}. Make it at most {MAX_SIDE}×{MAX_SIDE}."))
    faults = [fault for number, row in enumerate(rows, 1) for fault in _row_faults(number, row, width)]
    if faults:
        raise FileError(path, *faults)
    return tuple("".join(cells) for _, cells in rows)


def _rows(lines: list[str], first_line: int) -> list[Row]:
    delimiter = max(",;\t", key=lambda mark: sum(line.strip().count(mark) for line in lines))
    spreadsheet = any(delimiter in line.strip() for line in lines)
    rows = []
    for number, line in enumerate(lines, first_line):
        if spreadsheet:
            cells = [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter), [])]
        else:
            cells = list("".join(line.split()))
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append((number, cells))
    return rows


def _without_coordinates(rows: list[Row]) -> list[Row]:
    """Drop a heading of column letters, whatever stands above it, and row numbers down the side."""
    for index, (_, cells) in enumerate(rows):
        letters = [cell.upper() for cell in cells if cell]
        if len(letters) > 1 and letters == [column_name(column) for column in range(len(letters))]:
            rows = rows[index + 1 :]
            break
    unnumbered = [(line, _after_number(cells, number)) for number, (line, cells) in enumerate(rows, 1)]
    # Up to four rows could start with the sites 1, 2, 3 and 4; a fifth number cannot be a site.
    numbered = len(rows) > 4 and all(cells for _, cells in unnumbered)
    return unnumbered if numbered else rows


def _after_number(cells: list[str], number: int) -> list[str]:
    for length in (1, 2):
        if "".join(cells[:length]).lstrip("0") == str(number):
            return cells[length:]
    return []


def _row_faults(number: int, row: Row, width: int) -> list[Fault]:
    line, cells = row
    faults = []
    if len(cells) != width:
        cure = "Add the missing square" if len(cells) < width else "Remove the extra square"
        plural = "s" if abs(len(cells) - width) > 1 else ""
        text = f"row {number} has {len(cells)} squares but the others have {width}. {cure}{plural}."
        faults.append(Fault(text, line))
    if strange := [
        f"{column_name(column)}{number} is {repr(cell[:20]) if cell else 'blank'}"
        for column, cell in enumerate(cells[:MAX_SIDE])
        if len(cell) != 1 or cell not in SYMBOLS
    ]:
        more = f" and {len(strange) - 4} more are unknown" if len(strange) > 4 else ""
        faults.append(Fault(f"{', '.join(strange[:4])}{more}. {LEGEND}", line))
    return faults
