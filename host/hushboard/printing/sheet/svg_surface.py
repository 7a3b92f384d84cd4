"""A picture as SVG."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, tostring

from hushboard.grid.scene import Colour
from hushboard.printing.pen import CAPITAL_HEIGHT, Stroke, Type, text_width
from hushboard.wiring.geometry import Point

_ANCHORS = {"left": "start", "centre": "middle", "right": "end"}


class SvgSurface:
    def __init__(self, title: str, width: float, height: float) -> None:
        attributes = {
            "xmlns": "http://www.w3.org/2000/svg",
            "width": f"{width:g}mm",
            "height": f"{height:g}mm",
            "viewBox": f"0 0 {width:g} {height:g}",
            "font-family": "Bitstream Vera Sans, DejaVu Sans, Verdana, sans-serif",
            "stroke-linejoin": "round",
            "stroke-linecap": "round",
        }
        self._root = Element("svg", attributes)
        SubElement(self._root, "title").text = title

    def finish(self) -> bytes:
        return tostring(self._root, encoding="unicode").encode()

    def path(self, points: Sequence[Point], stroke: Stroke) -> None:
        self._shape("polyline", points, None, stroke)

    def polygon(
        self, corners: Sequence[Point], fill: Colour | None = None, stroke: Stroke | None = None
    ) -> None:
        self._shape("polygon", corners, fill, stroke)

    def text(self, place: Point, words: str, style: Type) -> None:
        words = "".join(filter(str.isprintable, " ".join(words.split())))
        attributes = {
            "x": f"{place[0]:.2f}",
            "y": f"{place[1] + CAPITAL_HEIGHT * style.size / 2:.2f}",
            "font-size": f"{style.size:.2f}",
            "font-weight": "bold" if style.bold else "normal",
            "text-anchor": _ANCHORS[style.align],
            "fill": style.colour.css,
        }
        # The viewer's font may be wider than the one that the lines were broken for.
        if " " in words and words.isascii():
            attributes["textLength"] = f"{text_width(words, style):.2f}"
        SubElement(self._root, "text", attributes).text = words

    def _shape(self, tag: str, points: Sequence[Point], fill: Colour | None, stroke: Stroke | None) -> None:
        attributes = {
            "points": " ".join(f"{x:.2f},{y:.2f}" for x, y in points),
            "fill": fill.css if fill else "none",
        }
        if stroke:
            attributes |= {"stroke": stroke.colour.css, "stroke-width": f"{stroke.width:.2f}"}
        SubElement(self._root, tag, attributes)
