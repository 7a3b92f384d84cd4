"""A title above a typed grid, and notes below or beside it."""

import re
from collections import Counter
from itertools import takewhile

from hushboard.files import Fault
from hushboard.grid.typed.body import NORTH, SOUTH, Body
from hushboard.grid.typed.cells import FORMULA_ERROR, Row
from hushboard.grid.typed.legend import Legend
from hushboard.grid.typed.row_numbers import ROW_NUMBER

_DATE_OR_VERSION = re.compile(r"v\d+|20\d\d|\d+([-/x×]\d+)+", re.IGNORECASE)
_UNDERLINE = re.compile("={3,}")
_TYPING_SLIP = 2
"""A line that is longer or shorter than the rows by more than this was never meant as one."""


def cut_underline(body: Body, legend: Legend) -> None:
    """In plain text, a line of = right under the title looks just like a row of road."""
    rows = [row for row in body.rows if row.cells]
    usual_length = _usual_length(rows)
    titles = list(takewhile(lambda row: _is_a_note_in_words(row, usual_length, legend), rows))
    if not 0 < len(titles) < len(rows) - 1:
        return
    title, under, *below = rows[len(titles) - 1 :]
    if under.line != title.line + 1 or not _UNDERLINE.fullmatch(under.text.strip()):
        return
    # Where a space is floor, a row is as long as its line.
    lengths_of_rows = {usual_length, *(len(row.text) for row in below)}
    length = len(under.text.strip())
    if length != len(title.text.strip()) or length in lengths_of_rows:
        cure = "If it is road, put an empty line above it. If not, delete it."
        body.faults.append(Fault(f"this line could be road or the title's underline. {cure}", under.line))
    body.rows.remove(under)
    body.left_out.append(under)


def _usual_length(rows: list[Row]) -> int:
    """Without the spaces. Of two that are as common, the later one, since titles come first."""
    lengths = Counter(len("".join(row.cells)) for row in reversed(rows) if row.cells)
    return max(lengths, key=lengths.__getitem__, default=0)


def cut_notes(body: Body, in_cells: bool, legend: Legend) -> None:
    rows_with = Counter(cell for row in body.rows for cell in set(row.cells))
    usual_length = _usual_length(body.rows)

    def is_note(row: Row) -> bool:
        if in_cells:
            return _is_a_note_in_cells(row, rows_with, legend)
        return _is_a_note_in_words(row, usual_length, legend)

    for side, step in ((NORTH, 1), (SOUTH, -1)):
        if side in body.bounded:
            continue
        outer = list(takewhile(lambda row: not any(row.cells) or is_note(row), body.rows[::step]))
        while outer and not any(outer[-1].cells):
            outer.pop()
        body.left_out += [row for row in outer if any(row.cells)]
        body.rows = body.rows[::step][len(outer) :][::step]


def _is_a_note_in_cells(row: Row, rows_with: Counter[str], legend: Legend) -> bool:
    cells = [cell for cell in row.cells if cell]
    # A word that other rows have too is a symbol, and so is a place's name.
    words = [
        cell
        for cell in cells
        if _is_word(cell, legend) and rows_with[cell] == 1 and not legend.place_named(cell)
    ]
    is_numbered = cells[0].isdecimal() and len(cells[0]) <= 2
    return not is_numbered and 2 * len(words) >= len(cells)


def _is_word(cell: str, legend: Legend) -> bool:
    is_long = len(cell) >= 3 or (len(cell) == 2 and not cell.isascii())
    return (
        is_long and not legend.knows(cell) and not FORMULA_ERROR.fullmatch(cell) and bool(cell.strip(".=#"))
    )


def _is_a_note_in_words(row: Row, usual_length: int, legend: Legend) -> bool:
    """As opposed to a row that has typing slips, or is written in letters such as X and O."""
    text = "".join(row.cells)
    known = sum(legend.knows(character) and not character.isdecimal() for character in text)
    if len(text) >= 3 and not known and not text.strip("-_+~*"):
        return True
    is_a_date_or_version = len(row.cells) == 1 and not known and _DATE_OR_VERSION.fullmatch(text)
    if is_a_date_or_version and abs(len(text) - usual_length) > _TYPING_SLIP:
        return True
    letters = [character for character in text if character.isalpha()]
    strange = sum(not legend.knows(letter) for letter in letters)
    a_word_a_square = len(row.cells) > 1 and all(len(word) <= 2 or legend.knows(word) for word in row.cells)
    is_prose = strange > known or (strange >= 2 and abs(len(text) - usual_length) > _TYPING_SLIP)
    return len(set(letters)) >= 3 and is_prose and not a_word_a_square


def without_side_note(row: Row, width: int, legend: Legend) -> Row:
    beside = row.cells[width:]
    if not any(_is_word(cell, legend) for cell in beside):
        return row
    return row.cut(0, width + bool(ROW_NUMBER.fullmatch(beside[0])))
