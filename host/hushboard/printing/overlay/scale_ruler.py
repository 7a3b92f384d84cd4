"""A ruler in the game's own inches, as long as the map, in strips to cut out and join."""

from math import ceil

from hushboard.printing.inks import INK
from hushboard.printing.overlay.layout import Overlay
from hushboard.printing.paper import shared_out
from hushboard.printing.pen import Pen, Stroke, Type

HEADING, STRIP, GAP = 7.0, 14.0, 5.0
MOST_STRIPS = 6
NARROWEST_TICK, NARROWEST_NUMBER = 1.5, 9.0
STEPS = (1, 2, 6, 12, 60, 120, 600)
"""In inches. Each is a multiple of those before it, so that every number stands at a tick."""
EDGE = Stroke(0.15, INK)


class ScaleRuler:
    def __init__(self, overlay: Overlay, inches_a_square: float, width: float) -> None:
        self._inches_a_square, self._width = inches_a_square, width
        self._inch = overlay.pitch / inches_a_square
        """In mm."""
        self._tick, self._numbered = self._step(NARROWEST_TICK), self._step(NARROWEST_NUMBER)
        longest = ceil(max(overlay.terrain.width, overlay.rows) * inches_a_square / self._tick) * self._tick
        to_a_strip = int(width / self._inch / self._tick) * self._tick
        ticks = min(longest, MOST_STRIPS * to_a_strip) // self._tick
        strips = shared_out(ticks, to_a_strip // self._tick) if ticks else ()
        self._strips = [(strip.start * self._tick, strip.stop * self._tick) for strip in strips]
        self.height = HEADING + len(self._strips) * (STRIP + GAP)

    def draw(self, pen: Pen) -> None:
        joining = ", and butt the strips end to end" * (len(self._strips) > 1)
        words = (
            f'A ruler to scale: one square is {self._inches_a_square:g}" in the game. Cut it out{joining}.'
        )
        pen.text((0, 2), words, Type(3.2, INK, bold=True), self._width)
        for place, (first, last) in enumerate(self._strips):
            with pen.at(0, HEADING + place * (STRIP + GAP)):
                self._draw_strip(pen, first, last)

    def _step(self, narrowest: float) -> int:
        return next((step for step in STEPS if step * self._inch >= narrowest), STEPS[-1])

    def _draw_strip(self, pen: Pen, first: int, last: int) -> None:
        pen.box((0, 0), ((last - first) * self._inch, STRIP), stroke=EDGE)
        for inches in range(first, last + 1, self._tick):
            x, is_numbered = (inches - first) * self._inch, inches % self._numbered == 0
            pen.line((x, 0), (x, 6 if is_numbered else 3.5), Stroke(0.25, INK))
            # The numbers at a strip's ends are moved in, out of the scissors' way.
            inset = 2.8 * ((inches == first) - (inches == last))
            if is_numbered:
                pen.text((x + inset, 9), f'{inches}"', Type(2.6, INK, bold=True, align="centre"), 5)
