"""What a picture is drawn on, whichever format it is saved in. Lengths are in mm, from the top left."""

from collections.abc import Sequence
from typing import Protocol

from hushboard.grid.scene import Colour
from hushboard.printing.pen import Stroke, Type
from hushboard.wiring.geometry import Point


class Surface(Protocol):
    """A `Pen` is one."""

    def path(self, points: Sequence[Point], stroke: Stroke) -> None: ...

    def polygon(
        self, corners: Sequence[Point], fill: Colour | None = None, stroke: Stroke | None = None
    ) -> None: ...

    def text(self, place: Point, words: str, style: Type) -> None: ...
