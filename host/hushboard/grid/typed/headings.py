"""Taking away what stands around a typed grid: a title, notes, column letters and row numbers."""

from hushboard.grid.typed.body import EAST, WEST, Body
from hushboard.grid.typed.cells import Sheet
from hushboard.grid.typed.column_letters import cut_letters
from hushboard.grid.typed.legend import Legend
from hushboard.grid.typed.notes import cut_notes, cut_underline, without_side_note
from hushboard.grid.typed.row_numbers import cut_numbers, cut_numbers_on


def find_body(sheet: Sheet, legend: Legend) -> Body:
    body = Body(list(sheet.rows))
    cut_letters(body, sheet.in_cells, legend)
    if not sheet.in_cells:
        cut_underline(body, legend)
    cut_notes(body, sheet.in_cells, legend)
    letters = body.letters
    if letters and sheet.in_cells and letters.start:
        cut_numbers(body, [" ".join(filter(None, row.cells[: letters.start])) for row in body.rows])
        body.rows = [row.cut(letters.start) for row in body.rows]
    else:
        cut_numbers_on(WEST, body, sheet.in_cells, legend)
    if letters and sheet.in_cells:
        body.rows = [without_side_note(row, letters.width, legend) for row in body.rows]
    cut_numbers_on(EAST, body, sheet.in_cells, legend)
    return body
