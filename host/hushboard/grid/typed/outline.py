"""Which cells of a typed grid are squares. Blank ones may be floor, a margin, or a slip."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from hushboard.files import Fault
from hushboard.grid.typed.body import EAST, NORTH, SOUTH, WEST, Body
from hushboard.grid.typed.cells import Row, Sheet
from hushboard.grid.typed.headings import find_body
from hushboard.grid.typed.legend import BLANK, EDGES, Legend


@dataclass
class Outline:
    """Rows that have a square to a cell. Any that is not `width` long is at fault."""

    body: Body
    rows: list[Row]
    width: int
    blank_is_floor: bool = False
    faults: list[Fault] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    """What a legend could settle."""


def find_outline(sheet: Sheet, legend: Legend) -> Outline:
    body = find_body(sheet, legend)
    if not any(any(row.cells) for row in body.rows) and not (body.letters and body.numbered):
        return Outline(body, [], 0)
    if not sheet.in_cells:
        return _of_words(body, legend)
    has_floor = any(map(legend.is_floor, {cell for row in body.rows for cell in row.cells}))
    if has_floor and not legend.knows(""):
        return _with_floor_written(body)
    return _with_blank_squares(body, legend, has_floor)


def _usual(lengths: list[int]) -> int:
    return Counter(lengths).most_common(1)[0][0]


def _of_words(body: Body, legend: Legend) -> Outline:
    words = [row for row in body.rows if row.cells or body.numbered]
    rows = [row._replace(cells=_symbols(row.cells, legend)) for row in words]
    width = body.letters.width if body.letters else _usual([len(row.cells) for row in rows])
    spacings = [tuple(len(_symbols([word], legend)) for word in row.cells) for row in words]
    usual = Counter(spacings).most_common(1)[0][0]
    indents = {row.indent for row in words if not body.numbered}
    has_gaps = len(indents) > 1 or (any(len(spacing) > 1 for spacing in spacings) and len(set(spacings)) > 1)
    has_floor = any(legend.is_floor(cell) for row in rows for cell in set(row.cells))
    if (has_gaps or sum(usual) < width) and (legend.knows("") or not has_floor):
        return _by_position(body, legend, has_floor)
    outline = Outline(body, rows, width)
    for number, (row, spacing) in enumerate(zip(rows, spacings, strict=True), 1):
        # A row of the wrong length is unevenly spaced too, which would only be said twice.
        if spacing != usual and sum(spacing) == width == sum(usual):
            cure = "Space all rows alike, or say what a space is in a legend: blank=floor."
            outline.faults.append(Fault(f"row {number} is spaced unlike the others. {cure}", row.line))
    if any(len(spacing) > len(usual) for spacing in spacings) or outline.faults:
        outline.doubts.append(BLANK)
    return outline


def _symbols(words: list[str], legend: Legend) -> list[str]:
    return [symbol for word in words for symbol in ([word] if legend.knows(word) else word)]


def _by_position(body: Body, legend: Legend, has_floor: bool) -> Outline:
    """Text in which a space is a square, so that only a symbol's place in its line says where it is."""
    letters = body.letters
    if letters:
        heading = letters.row.text
        pattern = r"\S+" if len(letters.row.cells) >= letters.width else r"\S"
        spans = [found.span() for found in re.finditer(pattern, heading)][letters.start :][: letters.width]
    else:
        spans = [(at, at + 1) for at in range(max(len(row.text) for row in body.rows))]
    is_packed = any(len(word) > 1 for row in body.rows for word in row.cells)
    rows = [
        row._replace(
            cells=[row.text[start:stop].strip() for start, stop in spans if letters or start < len(row.text)]
        )
        for row in body.rows
    ]
    astray = [
        row for row, typed in zip(rows, body.rows, strict=True) if "".join(row.cells) != "".join(typed.cells)
    ]
    if astray or not (letters or is_packed):
        doubt = (
            "spaces could be floor or only spacing. Write . for floor, or put each column under its letter."
        )
        return Outline(body, [], 0, faults=[Fault(doubt, (astray or rows)[0].line)])
    body.rows = rows
    outline = _with_blank_squares(body, legend, has_floor)
    if letters:
        outline.faults += _empty_line_faults(body, outline.rows)
    return outline


def _with_floor_written(body: Body) -> Outline:
    """Blanks around such a grid are a margin. Any within it are for its owner to explain."""
    filled = [at for at, row in enumerate(body.rows) if any(row.cells)]
    rows = body.rows if body.numbered else body.rows[filled[0] : filled[-1] + 1]
    margin = 0 if body.letters else min(body.rows[at].filled[0] for at in filled)
    rows = [row.cut(margin) for row in rows]
    extents = [row.extent for row in rows]
    width = body.letters.width if body.letters else _usual([extent for extent in extents if extent])
    if any(not row.extent or "" in row.cells[: row.extent] for row in rows):
        width = width if body.letters else max(extents)
        return Outline(body, [row.cut(0, max(width, row.extent)) for row in rows], width)
    ends_in_blanks = any(row.extent < min(len(row.cells), max(width, *extents)) for row in rows)
    return Outline(
        body, [row.cut(0, row.extent) for row in rows], width, doubts=[BLANK] if ends_in_blanks else []
    )


def _with_blank_squares(body: Body, legend: Legend, has_floor: bool) -> Outline:
    filled = [row for row in body.rows if any(row.cells)] or body.rows
    lengths = [len(row.cells) for row in filled]
    width = body.letters.width if body.letters else max(lengths)
    # Some programs and people leave out the blanks at the end of every row. A few short rows are slips.
    is_trimmed = all(row.extent == len(row.cells) for row in filled)
    at_full_length = lengths.count(width)
    is_habit = body.letters is not None or 2 <= at_full_length <= len(filled) - 2
    fills_up = EDGES in legend.answers or (is_trimmed and is_habit)
    if not (body.letters or fills_up):
        width = _usual(lengths)

    def squared(row: Row) -> Row:
        if fills_up or not any(row.cells) or (body.letters and len(row.cells) > width):
            return row._replace(cells=(row.cells + [""] * width)[: max(width, row.extent)])
        return row

    outline = Outline(body, [squared(row) for row in body.rows], width, blank_is_floor=True)
    if any(len(row.cells) < width for row in outline.rows):
        outline.doubts.append(EDGES)
    if is_trimmed and min(lengths) < width:
        outline.faults += _empty_line_faults(body, outline.rows)
    _settle_edges(outline, legend, has_floor)
    return outline


def _empty_line_faults(body: Body, rows: list[Row]) -> list[Fault]:
    skipped = [above.line + 1 for above, below in pairwise(rows) if below.line > above.line + 1]
    if body.numbered or len(skipped) == len(rows) - 1:
        return []
    doubt = "this empty line could be a row of floor. Delete it, or number the rows."
    return [Fault(doubt, line) for line in skipped[:1]]


def _settle_edges(outline: Outline, legend: Legend, has_floor: bool) -> None:
    rows, body = outline.rows, outline.body
    filled = [at for at, row in enumerate(rows) if any(row.cells)]
    if not filled:
        return
    blank = {
        NORTH: filled[0],
        EAST: max(0, outline.width - max(row.extent for row in rows)),
        SOUTH: len(rows) - 1 - filled[-1],
        WEST: min(rows[at].filled[0] for at in filled),
    }
    depth = {side: 0 if side in body.bounded else count for side, count in blank.items()}
    if legend.answers.get(EDGES) == "margin":
        kept = rows[depth[NORTH] : len(rows) - depth[SOUTH]]
        outline.rows = [row.cut(depth[WEST], len(row.cells) - depth[EAST]) for row in kept]
        outline.width -= depth[WEST] + depth[EAST]
        return
    # Where nothing else could have called for it, `blank=floor` was said of these very cells.
    is_settled = EDGES in legend.answers or (legend.knows("") and not has_floor and not body.left_out)
    if any(depth.values()) and not is_settled:
        sides = " and ".join(side for side in depth if depth[side])
        doubt = (
            f"the blank cells all along the {sides} could be squares or a margin. Add column letters and "
            "row numbers, or say which in a legend: edges=squares or edges=margin."
        )
        outline.faults.append(Fault(doubt, rows[0].line))
        outline.doubts.append(EDGES)
