"""A typed grid's lines, cut into a spreadsheet's cells or into the words of plain text."""

import csv
import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from hushboard.files.text import as_typed, is_fence, named_delimiter
from hushboard.grid.typed.legend import Legend

# What a spreadsheet saves in place of a cell that it took for a broken formula.
FORMULA_ERROR = re.compile(r"#[A-Z/0]{3,}[!?]?|Err:\d+")

_STRAIGHT_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")
_MARKDOWN_RULE = re.compile(r"[\s|:-]*")
# Ways to keep a spreadsheet from reading = as a formula: ="=", "=" and '=.
_AS_TEXT = re.compile(r"""=?"(.+)"|'(.+?)'?""")
_WHOLE_NUMBER = re.compile(r"(\d+)[.,]0+")


class Row(NamedTuple):
    line: int
    cells: list[str]
    text: str

    @property
    def filled(self) -> list[int]:
        return [index for index, cell in enumerate(self.cells) if cell]

    @property
    def extent(self) -> int:
        """Its length without the blanks at its end."""
        return max(self.filled, default=-1) + 1

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip())

    def cut(self, start: int, stop: int | None = None) -> "Row":
        return self._replace(cells=self.cells[start:stop])


class Sheet(NamedTuple):
    rows: list[Row]
    """Without the empty lines."""
    in_cells: bool
    """Otherwise a row's cells are its words, and one word may hold many squares."""


class UnreadableLine(Exception):
    def __init__(self, line: int) -> None:
        self.line = line


def cut_up(text: str, first_line: int, legend: Legend) -> Sheet:
    # NFKC undoes what editors do unasked: no-break spaces, full-width signs, and one sign for three dots.
    text = unicodedata.normalize("NFKC", as_typed(text)).translate(_STRAIGHT_QUOTES)
    lines = {
        number: line
        for number, line in enumerate(text.split("\n"), first_line)
        if line and not is_fence(line)
    }
    delimiter = _take_named_delimiter(lines) or _take_markdown_rule(lines) or _delimiter(lines, legend)
    if delimiter is None:
        return _in_words(lines)
    rows = [
        Row(number, _cells(line, number, delimiter), line)
        for number, line in lines.items()
        if line.strip(" ")
    ]
    if _has_a_row_to_a_cell(rows, legend):
        return _in_words({row.line: " ".join(row.cells) for row in rows})
    return Sheet(rows, in_cells=True)


def _take_named_delimiter(lines: dict[int, str]) -> str | None:
    first = next(iter(lines), 0)
    if named := named_delimiter(lines.get(first, "")):
        del lines[first]
    return named


def _take_markdown_rule(lines: dict[int, str]) -> str | None:
    """Only this line tells a table's bars from bars that were drawn as walls."""
    rules = [
        at
        for at, line in lines.items()
        if line.count("|") > 2 and "--" in line and _MARKDOWN_RULE.fullmatch(line)
    ]
    if len(rules) != 1:
        return None
    del lines[rules[0]]
    lines.update({at: line.strip().removeprefix("|").removesuffix("|") for at, line in lines.items()})
    return "|"


def _delimiter(lines: dict[int, str], legend: Legend) -> str | None:
    filled = [line for line in lines.values() if line.strip()]
    counts = {mark: [line.count(mark) for line in filled if mark in line] for mark in ",;\t"}
    best = max(counts, key=lambda mark: (not legend.knows(mark), len(counts[mark]), sum(counts[mark])))
    # A comma in a title does not make a spreadsheet.
    return best if 2 * len(counts[best]) > len(filled) else None


def _cells(line: str, number: int, delimiter: str) -> list[str]:
    try:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=delimiter != " "))
    except csv.Error:
        raise UnreadableLine(number) from None
    return [_as_meant(cell) for cell in cells]


@lru_cache(maxsize=256)
def _as_meant(cell: str) -> str:
    cell = _unquoted(cell.strip()).strip()
    return number[1] if (number := _WHOLE_NUMBER.fullmatch(cell)) else cell


def _unquoted(text: str) -> str:
    return quoted[1] or quoted[2] if (quoted := _AS_TEXT.fullmatch(text)) else text


def _has_a_row_to_a_cell(rows: list[Row], legend: Legend) -> bool:
    """Lines of text that were pasted into one column, perhaps between row numbers."""

    def is_packed(cell: str) -> bool:
        is_one_thing = (
            len(cell) < 2 or legend.knows(cell) or cell.isdecimal() or FORMULA_ERROR.fullmatch(cell)
        )
        return not is_one_thing and any(map(legend.knows, set(cell)))

    filled = [[cell for cell in row.cells if cell] for row in rows if any(row.cells)]
    return 2 * sum(len(cells) <= 3 and any(map(is_packed, cells)) for cells in filled) >= len(filled) > 0


def _in_words(lines: dict[int, str]) -> Sheet:
    rows = [
        Row(at, [_unquoted(word) for word in _unquoted(line).split()], line) for at, line in lines.items()
    ]
    return Sheet(rows, in_cells=False)
