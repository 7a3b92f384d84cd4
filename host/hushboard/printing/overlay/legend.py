"""The key to an overlay: a sample of each kind of square that it has, and what that means."""

from collections.abc import Callable, Iterator
from functools import partial
from math import ceil
from typing import NamedTuple

from hushboard.grid.marking import Marking
from hushboard.grid.terrain import FLOOR, ROAD, STRUCTURE
from hushboard.printing.inks import INK
from hushboard.printing.overlay import artwork
from hushboard.printing.overlay.layout import Overlay
from hushboard.printing.pen import Pen, Stroke, Type

SAMPLE = 13.0
LINE = SAMPLE + 2
NARROWEST_COLUMN = 85.0


class _Entry(NamedTuple):
    meaning: str
    ground: str | None
    draw: Callable[[Pen], None] = lambda _pen: None
    """From the middle of a square of side 1."""


class Legend:
    def __init__(self, overlay: Overlay, width: float) -> None:
        self._entries = list(_entries(overlay))
        self._columns = max(1, int(width // NARROWEST_COLUMN))
        self._column_width = width / self._columns
        self.height = ceil(len(self._entries) / self._columns) * LINE

    def draw(self, pen: Pen) -> None:
        for place, entry in enumerate(self._entries):
            row, column = divmod(place, self._columns)
            x, y = column * self._column_width, row * LINE + SAMPLE / 2
            with pen.at(x + SAMPLE / 2, y, scale=SAMPLE):
                artwork.draw_ground(pen, (-0.5, -0.5), entry.ground)
                pen.box((-0.5, -0.5), (1, 1), stroke=artwork.GRID)
                entry.draw(pen)
            words = Type(3, INK)
            pen.text((x + SAMPLE + 3, y), entry.meaning, words, widest=self._column_width - SAMPLE - 6)


def _entries(overlay: Overlay) -> Iterator[_Entry]:
    terrain = overlay.terrain

    def ring(pen: Pen) -> None:
        pen.circle((0, 0), overlay.ring_radius, stroke=artwork.RING)

    def window(pen: Pen) -> None:
        artwork.draw_window(pen, overlay.led(next(iter(terrain.squares))))

    yield _Entry("Floor. Stand a piece on the ring", FLOOR, ring)
    yield _Entry("A window for the square's light", FLOOR, window)
    if terrain.roads:
        yield _Entry("Road", ROAD, ring)
    if terrain.structures:
        yield _Entry("Structure", STRUCTURE)
    if terrain.sites:
        yield _Entry(
            "A site. One of each number is drawn by lot", STRUCTURE, partial(artwork.draw_site, section="1")
        )
    for marking in overlay.markings:
        yield _Entry(marking.meaning, FLOOR, partial(_draw_marking, marking, overlay.ring_radius))
    if overlay.columns > terrain.width:
        yield _Entry("Off the map: lights for the game's counts", None, window)


def _draw_marking(marking: Marking, ring_radius: float, pen: Pen) -> None:
    if marking.zone:
        border = Stroke(artwork.ZONE_BORDER, artwork.deep(marking.colour))
        pen.box((-0.5, -0.5), (1, 1), artwork.tinted(artwork.GROUND[FLOOR], marking.colour), border)
    else:
        artwork.draw_place_ring(pen, ring_radius, marking)
    artwork.draw_labels(pen, [marking])
