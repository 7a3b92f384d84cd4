"""The movement sheet: a finished game on one A4 page."""

from collections.abc import Iterator, Sequence
from itertools import count, groupby
from typing import NamedTuple

from hushboard.engine.replay import Frame, Sign
from hushboard.grid.scene import WHITE, Colour
from hushboard.grid.terrain import Terrain
from hushboard.printing.inks import INK
from hushboard.printing.pen import Pen, Stroke, Type, text_width
from hushboard.printing.sheet.formats import TITLE
from hushboard.printing.sheet.plan import MISS, SheetMap, draw_sign, miss_letter, on_paper, sheet_marks
from hushboard.printing.sheet.png_surface import PngSurface
from hushboard.printing.sheet.surface import Surface
from hushboard.printing.sheet.svg_surface import SvgSurface

WIDTH, HEIGHT, MARGIN = 297.0, 210.0, 9.0
WIDEST_MAP = 165.0
HEADING_HEIGHT, KEY_LINE, GAP = 15.0, 5.5, 6.0
LARGEST_TYPE, LEADING = 3.2, 1.4
NARROWEST_COLUMN = 24
"""In sizes of its type."""
QUIET = Colour(85, 92, 108)
MISS_INK = Colour(150, 90, 0)


class Sheet(NamedTuple):
    heading: str
    outcome: str
    terrain: Terrain
    frames: Sequence[Frame]


class _Line(NamedTuple):
    label: str
    words: str
    colour: Colour
    bold: bool = False


def picture(sheet: Sheet, suffix: str) -> bytes:
    if suffix == ".pdf":
        pen = Pen(TITLE)
        with pen.page(WIDTH, HEIGHT):
            _draw(pen, sheet)
        return pen.finish()
    surface = SvgSurface(TITLE, WIDTH, HEIGHT) if suffix == ".svg" else PngSurface(TITLE, WIDTH, HEIGHT)
    _draw(surface, sheet)
    return surface.finish()


def _draw(surface: Surface, sheet: Sheet) -> None:
    surface.polygon([(0, 0), (WIDTH, 0), (WIDTH, HEIGHT), (0, HEIGHT)], WHITE)
    plan = SheetMap(sheet.terrain, (MARGIN, MARGIN), (WIDEST_MAP, HEIGHT - 2 * MARGIN))
    plan.draw(surface, sheet.frames)
    west = plan.east + GAP
    width = WIDTH - MARGIN - west
    for y, words, style in (
        (MARGIN + 3, sheet.heading, Type(5.5, INK, bold=True)),
        (MARGIN + 10, sheet.outcome, Type(3.2, INK)),
    ):
        shrink = min(1, width / max(1, text_width(words, style)))
        surface.text((west, y), words, style._replace(size=style.size * shrink))
    top = _draw_key(surface, sheet.frames, west, MARGIN + HEADING_HEIGHT + KEY_LINE / 2) + KEY_LINE
    surface.path([(west, top - 1.5), (west + width, top - 1.5)], Stroke(0.2, QUIET))
    _draw_rounds(surface, list(_rounds(sheet.frames)), west, top, width)


def _draw_key(surface: Surface, frames: Sequence[Frame], west: float, y: float) -> float:
    """Returns the height of its last line."""
    legs = (leg for frame in frames for leg in frame.legs if len(leg.squares) > 1)
    entries: dict[str, Sign | Stroke] = {}
    for leg in legs:
        meaning = f"{leg.who}, numbered by round" if leg.secret else f"{leg.who}'s way"
        entries[meaning] = Stroke(0.9 if leg.secret else 0.4, on_paper(leg.colour))
    entries |= {mark.sign.meaning: mark.sign for mark in sheet_marks(frames)}
    if any(frame.near_misses for frame in frames):
        entries[MISS.meaning] = MISS._replace(letter="a")
    style, sample, x = Type(2.5, INK), 4.6, west
    for meaning, look in entries.items():
        length = sample + 1 + text_width(meaning, style)
        if x + length > WIDTH - MARGIN:
            x, y = west, y + KEY_LINE
        if isinstance(look, Sign):
            draw_sign(surface, look, (x + sample / 2, y), sample)
        else:
            surface.path([(x + 0.3, y), (x + sample - 0.3, y)], look)
        surface.text((x + sample + 1, y), meaning, style)
        x += length + 3
    return y


def _rounds(frames: Sequence[Frame]) -> Iterator[list[_Line]]:
    """Each round's true route, then what came of it."""
    misses = count()
    for number, group in groupby(frames, lambda frame: frame.round):
        lines = []
        for frame in group:
            for leg in (leg for leg in frame.legs if leg.secret):
                route = " ".join(square.name for square in leg.squares[1:]) or f"stays on {leg.squares[0]}"
                lines.append(_Line("", route, on_paper(leg.colour).dimmed(0.8), bold=True))
            told = (caption for caption in frame.captions if caption.secret or caption.notable)
            lines += [_Line("", caption.text, INK if caption.secret else QUIET) for caption in told]
            for miss in frame.near_misses:
                lines.append(_Line("", f"({miss_letter(next(misses))}) {miss.text}", MISS_INK))
        if lines:
            yield [lines[0]._replace(label=str(number)), *lines[1:]]


def _draw_rounds(surface: Surface, rounds: list[list[_Line]], west: float, top: float, width: float) -> None:
    """In the largest type that fits, and in as few columns as that needs."""
    for size in (LARGEST_TYPE * 0.97**step for step in count()):
        depth = int((HEIGHT - MARGIN - top) / (LEADING * size))
        for columns in range(1, max(1, int(width / (NARROWEST_COLUMN * size))) + 1):
            indent, column_width = 2.2 * size, width / columns
            room = column_width - indent - size
            lines = [part for each in rounds for line in each for part in _wrapped(line, size, room)]
            if len(lines) > columns * depth:
                continue
            for place, (label, words, colour, bold) in enumerate(lines):
                column, row = divmod(place, depth)
                x, y = west + column * column_width + indent, top + (row + 0.5) * LEADING * size
                if label:
                    surface.text((x - 0.6 * size, y), label, Type(size, INK, bold=True, align="right"))
                surface.text((x, y), words, Type(size, colour, bold))
            return


def _wrapped(line: _Line, size: float, width: float) -> Iterator[_Line]:
    style, words = Type(size, bold=line.bold), ""
    for word in line.words.split():
        if words and text_width(f"{words} {word}", style) > width:
            yield line._replace(words=words)
            line, words = line._replace(label=""), ""
        words = f"{words} {word}".lstrip()
    yield line._replace(words=words)
