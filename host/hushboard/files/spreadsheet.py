"""Rows under headings, from CSV as spreadsheets really save it.

    sheet = Spreadsheet(data, "list.csv", [Column("name"), Column("swc", ("support",), required=False)])
    units = [(row.text("name"), row.number("swc", default=0)) for row in sheet.rows]
    sheet.check()

A cell that cannot be read gives a stand-in value and records a fault, so that `check` can name them all.
"""

import base64
import binascii
import csv
import difflib
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple, Self

from hushboard.files.faults import Fault, FileError
from hushboard.files.sheet_row import Row, folded
from hushboard.files.text import as_typed, decode_text, is_fence, named_delimiter

DELIMITERS = ",;\t"
_TOTALS = ("total", "totals", "totale", "sum", "summe", "somme", "gesamt")
_Line = tuple[int, list[str]]


class Column(NamedTuple):
    name: str
    aliases: tuple[str, ...] = ()
    """Other headings that mean it. Case, spaces, accents and punctuation never matter."""
    required: bool = True
    """Otherwise the heading may be missing, and all its cells are then blank."""


class Spreadsheet:
    """Raises FileError at once only where no row can be read.

    Columns that nobody asked for are ignored, and so is a last row of totals.
    """

    def __init__(self, data: bytes, name: str, columns: Sequence[Column]) -> None:
        self.name = name
        self.faults: list[Fault] = []
        self._columns = columns
        self._meanings = {
            folded(heading): column.name for column in columns for heading in (*column.aliases, column.name)
        }
        text = decode_text(data, Path(name), "Pick the file that holds the list.", "Save it as CSV.")
        unfenced = "\n".join("" if is_fence(line) else line for line in as_typed(text).split("\n"))
        self._delimiter, lines = self._cut_up(unfenced)
        start = self._heading_index(lines)
        self._places = self._find_columns(*lines[start])
        self._width = len(lines[start][1])
        ends_in_totals = len(lines) > start + 2 and folded(next(filter(None, lines[-1][1]))) in _TOTALS
        self.rows = list(self._rows(lines[start + 1 : -1 if ends_in_totals else None]))

    @classmethod
    def from_base64(cls, text: str, name: str, columns: Sequence[Column]) -> Self:
        """As `sheet-form.js` sends a file."""
        try:
            return cls(base64.b64decode(text, validate=True), name, columns)
        except (binascii.Error, ValueError):
            raise FileError(name, Fault("did not arrive whole. Load it again.")) from None

    def check(self) -> None:
        """Raises FileError with every fault so far."""
        if self.faults:
            raise FileError(self.name, *self.faults)

    def _cut_up(self, text: str) -> tuple[str, list[_Line]]:
        """The delimiter is the one that gives most headings: cells may hold any number of the others."""
        first = text.lstrip("\n").partition("\n")[0]
        if named := named_delimiter(first):
            return named, self._lines(text.replace(first, "", 1), named)
        delimiter = max(
            DELIMITERS, key=lambda mark: max(self._score(line, mark) for line in text.split("\n"))
        )
        return delimiter, self._lines(text, delimiter)

    def _score(self, line: str, delimiter: str) -> int:
        return len(self._known(line.split(delimiter)))

    def _known(self, cells: Sequence[str]) -> set[str]:
        return {meaning for cell in cells if (meaning := self._meaning(cell))}

    def _meaning(self, heading: str) -> str | None:
        """`Move (inches)` is `move`."""
        return self._meanings.get(folded(heading)) or self._meanings.get(folded(heading.partition("(")[0]))

    def _lines(self, text: str, delimiter: str) -> list[_Line]:
        with suppress(FileError):
            return self._strictly(text, delimiter)
        # Someone who types a list may leave a space after a closing quote.
        return self._strictly(re.sub(rf'(?m)(?<=") +(?={re.escape(delimiter)}|$)', "", text), delimiter)

    def _strictly(self, text: str, delimiter: str) -> list[_Line]:
        """Otherwise a quote that is never closed swallows the rows after it in silence."""
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
        lines, number = [], 1
        try:
            for cells in reader:
                if any(cells := [cell.strip() for cell in cells]):
                    lines.append((number, cells))
                number = reader.line_num + 1
        except csv.Error:
            cure = 'Put the whole cell between quotes, and double each quote within it: "8"" reach".'
            fault = Fault(f"a cell's quotes do not match, or it is far too long. {cure}", number)
            raise FileError(self.name, fault) from None
        return lines

    def _heading_index(self, lines: Sequence[_Line]) -> int:
        """A title may stand above the headings, as Numbers saves the table's name there."""
        scores = [len(self._known(cells)) for _, cells in lines]
        if not any(scores):
            what = "has no row of headings" if lines else "is empty"
            names = self._delimiter.join(column.name for column in self._columns)
            raise FileError(self.name, Fault(f"{what}. Begin it with this line: {names}"))
        return scores.index(max(scores))

    def _find_columns(self, line: int, headings: Sequence[str]) -> dict[str, int]:
        places: dict[str, int] = {}
        strangers = [heading for heading in headings if heading and not self._meaning(heading)]
        for index, heading in enumerate(headings):
            if (meaning := self._meaning(heading)) and places.setdefault(meaning, index) != index:
                both = f"{headings[places[meaning]]!r} and {heading!r}"
                self.faults.append(Fault(f"the headings {both} both mean {meaning}. Remove one.", line))
        for column in self._columns:
            if column.name not in places:
                self._miss(column, strangers, line)
        self.check()
        return places

    def _miss(self, column: Column, strangers: Sequence[str], line: int) -> None:
        """Ignoring a mistyped heading would lose its column in silence, even one that may be left out."""
        spellings = [folded(heading) for heading in (column.name, *column.aliases)]
        near = [each for each in strangers if difflib.get_close_matches(folded(each), spellings, cutoff=0.8)]
        if near:
            self.faults.append(Fault(f"unknown heading {near[0]!r}. Did you mean {column.name!r}?", line))
        elif column.required:
            self.faults.append(Fault(f"no column is headed {column.name!r}. Add it.", line))

    def _rows(self, lines: Sequence[_Line]) -> Iterator[Row]:
        # A spreadsheet saves every row at one length. Only a typed file has others, or an unquoted 1,5.
        shortest = min((len(cells) for _, cells in lines), default=0)
        for number, cells in lines:
            halves = self._halves(cells)
            if len(cells) > self._width and (halves or any(cells[self._width :])):
                self.faults.append(Fault(self._too_long(cells, halves), number))
                continue
            named = {name: cells[index] if index < len(cells) else "" for name, index in self._places.items()}
            has_room = shortest < len(cells) or len(cells) < self._width
            split = frozenset(name for name, index in self._places.items() if has_room and index in halves)
            if any(named.values()):
                yield Row(number, named, self.faults, split)

    def _halves(self, cells: Sequence[str]) -> list[int]:
        """Where a number and a half may have been cut in two."""
        pairs = enumerate(pairwise(cells if self._delimiter == "," else ()))
        return [index for index, (whole, part) in pairs if whole.isdecimal() and part == "5"]

    def _too_long(self, cells: Sequence[str], halves: Sequence[int]) -> str:
        cure = f"Put quotes round any cell that holds {self._delimiter!r}."
        if halves:
            cure += f" If {cells[halves[0]]},5 is one number, write {cells[halves[0]]}.5."
        return f"this row has {len(cells)} cells, but the headings have {self._width}. {cure}"
