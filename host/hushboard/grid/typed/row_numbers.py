"""Row numbers beside a typed grid, which can look like the sites 1 to 4."""

import re

from hushboard.files import Fault
from hushboard.grid.typed.body import NORTH, SOUTH, WEST, Body
from hushboard.grid.typed.cells import Row
from hushboard.grid.typed.legend import NUMBERS, Legend

ROW_NUMBER = re.compile(r"([0-9]{1,4})[.:)|]?")


def cut_numbers_on(side: str, body: Body, in_cells: bool, legend: Legend) -> None:
    rows = [row for row in body.rows if any(row.cells)]
    at = [row.filled[0 if side == WEST else -1] for row in rows]
    labels = [row.cells[index] for row, index in zip(rows, at, strict=True)]
    numbers = [
        label
        for row, label in zip(rows, labels, strict=True)
        if ROW_NUMBER.fullmatch(label) and len(row.cells) > 1
    ]
    if 2 * len(numbers) <= len(rows):
        return
    could_be_sites = all(
        legend.knows(label) or (not in_cells and all(map(legend.knows, label))) for label in numbers
    )
    if could_be_sites:
        in_order = [_number(label) for label in labels] == list(range(1, len(rows) + 1))
        if not (in_order and len(set(at)) == 1 and _are_row_numbers(rows, side, body, in_cells, legend)):
            return
    body.rows = rows
    cut_numbers(body, labels)
    body.bounded.add(side)
    body.rows = [
        row if _number(label) is None else row.cut(index + 1) if side == WEST else row.cut(0, index)
        for row, index, label in zip(rows, at, labels, strict=True)
    ]


def _are_row_numbers(rows: list[Row], side: str, body: Body, in_cells: bool, legend: Legend) -> bool:
    """Whether a column of 1, 2, 3, 4 holds row numbers, and not sites."""
    if body.letters:
        if side == WEST and not in_cells and all(row.indent < body.letters.row.indent for row in rows):
            return True
        lengths = [row.extent if in_cells else len("".join(row.cells)) for row in rows]
        return 2 * sum(length > body.letters.width for length in lengths) > len(rows)
    if NUMBERS in legend.answers:
        return legend.answers[NUMBERS] == "rows"
    if len(rows) == 1:
        return False
    stands_apart = not in_cells and any(len(word) > 2 for row in rows for word in row.cells)
    body.numbers_in_doubt |= not stands_apart
    return True


def cut_numbers(body: Body, labels: list[str]) -> None:
    """Rows with nothing in them, not even a number, are only spacing."""
    if not any(labels):
        return
    labelled = [(row, label) for row, label in zip(body.rows, labels, strict=True) if any(row.cells)]
    body.rows = [row for row, _ in labelled]
    body.numbered = True
    body.bounded |= {NORTH, SOUTH}
    for number, (row, label) in enumerate(labelled, 1):
        # After a missing row, every later number is out by one.
        if _number(label) != number and not body.faults:
            found = f"has {label[:20]!r} for its number" if label else "has no number"
            body.faults.append(
                Fault(f"row {number} {found}. Number the rows 1, 2, 3 from the top.", row.line)
            )


def _number(label: str) -> int | None:
    return int(number[1]) if (number := ROW_NUMBER.fullmatch(label)) else None
