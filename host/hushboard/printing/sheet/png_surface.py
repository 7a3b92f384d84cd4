"""A picture as PNG, drawn by Pillow, which ReportLab brings anyway."""

import io
from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont
from PIL.PngImagePlugin import PngInfo

from hushboard.grid.scene import WHITE, Colour
from hushboard.printing.pen import CAPITAL_HEIGHT, Stroke, Type, font_file, printable
from hushboard.wiring.geometry import Point

PIXELS_PER_MM = 8
# Pillow does not smooth the edges of shapes, so they are drawn this much larger and then reduced.
_OVERSIZE = 2
_SCALE = PIXELS_PER_MM * _OVERSIZE
_ANCHORS = {"left": "ls", "centre": "ms", "right": "rs"}


class PngSurface:
    def __init__(self, title: str, width: float, height: float) -> None:
        self._title = title
        self._image = Image.new("RGB", (round(width * _SCALE), round(height * _SCALE)), WHITE)
        self._draw = ImageDraw.Draw(self._image)

    def finish(self) -> bytes:
        file, about = io.BytesIO(), PngInfo()
        about.add_text("Title", self._title)
        dots_per_inch = PIXELS_PER_MM * 25.4
        self._image.reduce(_OVERSIZE).save(file, "PNG", pnginfo=about, dpi=(dots_per_inch, dots_per_inch))
        return file.getvalue()

    def path(self, points: Sequence[Point], stroke: Stroke) -> None:
        self._draw.line(_in_pixels(points), stroke.colour, max(1, round(stroke.width * _SCALE)), "curve")

    def polygon(
        self, corners: Sequence[Point], fill: Colour | None = None, stroke: Stroke | None = None
    ) -> None:
        if fill:
            self._draw.polygon(_in_pixels(corners), fill)
        if stroke:
            self.path([*corners, *corners[:2]], stroke)

    def text(self, place: Point, words: str, style: Type) -> None:
        (baseline,) = _in_pixels([(place[0], place[1] + CAPITAL_HEIGHT * style.size / 2)])
        font = _font(style.bold, style.size * _SCALE)
        self._draw.text(baseline, printable(words, style), style.colour, font, _ANCHORS[style.align])


def _in_pixels(points: Sequence[Point]) -> list[Point]:
    return [(x * _SCALE, y * _SCALE) for x, y in points]


@lru_cache(maxsize=16)
def _font(bold: bool, pixels: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_file(bold), pixels)
