"""A grid as people type it: rows of symbols, packed, spaced out, or in a spreadsheet's cells."""

import csv
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from hushboard.files import Fault, FileError
from hushboard.grid.square import MAX_SIDE, column_name
from hushboard.grid.terrain import SYMBOLS

LEGEND = "Use . for floor, = for road, # for a structure and 1 to 4 for a site."
_LETTERS = [column_name(column) for column in range(4 * MAX_SIDE)]


class _Row(NamedTuple):
    line: int
    parts: list[str]
    """A spreadsheet's cells, or what stands between the spaces of a line of text."""
    in_cells: bool

    @property
    def cells(self) -> list[str]:
        return self.parts if self.in_cells else list("".join(self.parts))


def parse_grid(text: str, path: Path, first_line: int = 1) -> tuple[str, ...]:
    """Rows of symbols, all of one length. Raises FileError with every fault."""
    rows = _rows(text.split("\n"), first_line, path)
    rows, lettered_width = _without_headings(rows)
    if not rows:
        raise FileError(path, Fault(f"the grid is empty. {LEGEND}"))
    rows, faults = _without_row_numbers(_without_margin(rows), lettered_width)
    width = lettered_width or Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    if max(width, len(rows)) > MAX_SIDE:
        size = f"{width}×{len(rows)}"
        raise FileError(path, Fault(f"the grid is {size}. Make it at most {MAX_SIDE}×{MAX_SIDE}."))
    for number, row in enumerate(rows, 1):
        faults += _length_faults(number, row, width, bool(lettered_width)) + _symbol_faults(number, row)
    # A row of the wrong length is unevenly spaced too, which would only be said twice.
    if faults := faults or _spacing_faults(rows):
        raise FileError(path, *faults)
    return tuple("".join(row.cells) for row in rows)


def _rows(lines: list[str], first_line: int, path: Path) -> list[_Row]:
    # A grid copied from a chat or a web page often comes between Markdown's fences.
    lines = ["" if line.lstrip().startswith("```") else line for line in lines]
    filled = [line.strip() for line in lines if line.strip()]
    lines_with = {mark: sum(mark in line for line in filled) for mark in ",;\t"}
    delimiter = max(lines_with, key=lines_with.__getitem__)
    # A comma in a title does not make a spreadsheet, nor does one tab after each row's number.
    in_cells = 2 * lines_with[delimiter] > len(filled) and (
        delimiter != "\t" or any(line.count("\t") > 1 for line in filled)
    )
    rows = []
    for number, line in enumerate(lines, first_line):
        try:
            parts = _cells(line, delimiter) if in_cells else line.split()
        except csv.Error:
            raise FileError(path, Fault(f"this is not a row of squares. {LEGEND}", number)) from None
        if parts:
            rows.append(_Row(number, parts, in_cells))
    return rows


def _cells(line: str, delimiter: str) -> list[str]:
    cells = [
        cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    ]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _without_headings(rows: list[_Row]) -> tuple[list[_Row], int | None]:
    """Drop a title and column letters from above the grid, and letters from below. Count the letters."""
    first, last, lettered_width = 0, len(rows), None
    while first < last and (_column_count(rows[first]) or _is_title(rows[first])):
        lettered_width = _column_count(rows[first]) or lettered_width
        first += 1
    if first < last and (below := _column_count(rows[-1])):
        lettered_width, last = lettered_width or below, last - 1
    return rows[first:last], lettered_width


def _column_count(row: _Row) -> int | None:
    for cells in (row.parts, row.cells):
        letters = [cell.upper() for cell in cells if cell]
        if len(letters) > 1 and letters == _LETTERS[: len(letters)]:
            return len(letters)
    return None


def _is_title(row: _Row) -> bool:
    """Words, as opposed to a first row that has typing slips or is written in letters such as X and O."""
    text = "".join(row.parts)
    letters = [character for character in text if character.isalpha()]
    a_letter_a_square = len(row.parts) > 1 and all(len(part) <= 2 for part in row.parts)
    return len(set(letters)) >= 3 and len(letters) > sum(map(text.count, ".=#")) and not a_letter_a_square


def _without_margin(rows: list[_Row]) -> list[_Row]:
    margin = min(next(index for index, part in enumerate(row.parts) if part) for row in rows)
    return [row._replace(parts=row.parts[margin:]) for row in rows]


def _without_row_numbers(rows: list[_Row], lettered_width: int | None) -> tuple[list[_Row], list[Fault]]:
    if 2 * sum(len(row.parts) > 1 and row.parts[0].isdecimal() for row in rows) <= len(rows):
        return rows, []
    rest = [row._replace(parts=row.parts[1:]) for row in rows]
    faults = [
        Fault(f"row {number} starts with {row.parts[0][:20]!r}. Number the rows 1, 2, 3 and so on.", row.line)
        for number, row in enumerate(rows, 1)
        if row.parts[0].lstrip("0") != str(number)
    ]
    could_be_sites = all(row.parts[0] in list(SYMBOLS) for row in rows)
    if could_be_sites and lettered_width:
        if all(len(row.cells) == lettered_width for row in rows):
            return rows, []
    elif could_be_sites and all(len(part) == 1 for row in rest for part in row.parts):
        if faults or len(rows) == 1:
            return rows, []
        doubt = "the first column could be row numbers or sites. Add a line of column letters above the grid."
        return rest, [Fault(doubt, rows[0].line)]
    # After a missing row, every later number is out by one.
    return rest, faults[:1]


def _length_faults(number: int, row: _Row, width: int, lettered: bool) -> list[Fault]:
    length = len(row.cells)
    if length == width:
        return []
    expected = f"there are {width} column letters" if lettered else f"the others have {width}"
    cure = "Add the missing square" if length < width else "Remove the extra square"
    has = f"{length} square{'s' * (length != 1)}"
    return [
        Fault(f"row {number} has {has} but {expected}. {cure}{'s' * (abs(length - width) > 1)}.", row.line)
    ]


def _symbol_faults(number: int, row: _Row) -> list[Fault]:
    strange = [
        f"{column_name(column)}{number} is {repr(cell[:20]) if cell else 'blank'}"
        for column, cell in enumerate(row.cells[:MAX_SIDE])
        if len(cell) != 1 or cell not in SYMBOLS
    ]
    more = f" and {len(strange) - 4} more are unknown" if len(strange) > 4 else ""
    return [Fault(f"{', '.join(strange[:4])}{more}. {LEGEND}", row.line)] if strange else []


def _spacing_faults(rows: list[_Row]) -> list[Fault]:
    """Spaces that differ from row to row may have been meant as floor, so they are not just dropped."""
    spacings = [tuple(map(len, row.parts)) for row in rows]
    usual = Counter(spacings).most_common(1)[0][0]
    return [
        Fault(
            f"row {number} is spaced unlike the others. Write . for floor, and space all rows alike.",
            row.line,
        )
        for number, (row, spacing) in enumerate(zip(rows, spacings, strict=True), 1)
        if spacing != usual
    ]
