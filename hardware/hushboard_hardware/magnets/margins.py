"""How surely a square's reed closes under its own piece, and stays open among its neighbours' pieces."""

from dataclasses import dataclass
from functools import cache
from itertools import product, takewhile

import numpy as np

from hushboard.wiring.geometry import Geometry, Point
from hushboard_hardware.magnets.field import Floats, Magnet, Reed, axial_field

LEAST_PULL_IN = 1.0
MOST_PULL_IN = 3.0
"""Assumed, in mT, for a reed of 10 to 15 AT."""

WANTED_MARGIN = 1.5
OFF_CENTRE = 3.0
GAP_ERROR = 0.5
RINGS = 2
"""Of the squares round a reed whose pieces are counted."""

_FURTHEST = 7.0
_RING_STEP = 0.25
_DIRECTIONS = np.radians(np.arange(0, 360, 7.5))


def squares_around(pitch: float, rings: int = RINGS) -> tuple[Point, ...]:
    steps = range(-rings, rings + 1)
    return tuple((pitch * east, pitch * south) for east, south in product(steps, steps) if east or south)


@dataclass(frozen=True)
class Site:
    """One square, with points taken from its centre."""

    reeds: tuple[Reed, ...]
    """Wired in parallel, if there are several."""
    magnet: Magnet
    gap: float
    neighbours: tuple[Point, ...]
    gap_error: float = GAP_ERROR

    @classmethod
    def of(cls, geometry: Geometry) -> "Site":
        reed = Reed(geometry.reed, bearing=45)
        return cls((reed,), Magnet(*geometry.magnet), geometry.gap, squares_around(geometry.pitch))

    def fields(self, reed: Reed, places: Floats) -> Floats:
        """As `axial_field`, with the shortest and the longest gap among the ways that a piece can stand."""
        gaps = sorted({self.gap - self.gap_error, self.gap + self.gap_error})
        return np.concatenate([axial_field(reed, self.magnet, places, gap) for gap in gaps])


@dataclass(frozen=True)
class Margins:
    occupied: float
    """The least field on the reed with a piece on its square, in mT."""
    empty: float
    """The most with none."""

    @property
    def to_close(self) -> float:
        return self.occupied / MOST_PULL_IN

    @property
    def to_stay_open(self) -> float:
        return LEAST_PULL_IN / self.empty

    @property
    def drop_out_needed(self) -> float:
        """The share of its pull-in at which the most sensitive reed must let go, to open in any crowd."""
        return self.empty / LEAST_PULL_IN

    @property
    def enough(self) -> bool:
        return min(self.to_close, self.to_stay_open) >= WANTED_MARGIN


def ring(radius: float) -> Floats:
    return np.column_stack([radius * np.cos(_DIRECTIONS), radius * np.sin(_DIRECTIONS)])


def disc(radius: float) -> Floats:
    radii = np.linspace(0, radius, round(radius / _RING_STEP) + 1)
    return np.concatenate([ring(each) for each in radii])


def crowd(site: Site, reed: Reed, offsets: Floats) -> tuple[float, float]:
    """The lowest and highest field that the neighbours can make together, each present only if that helps."""
    fields = site.fields(reed, np.array(site.neighbours)[:, None] + offsets)
    return fields.min(axis=(0, 2)).clip(max=0).sum(), fields.max(axis=(0, 2)).clip(min=0).sum()


def closing_field(site: Site, places: Floats, crowd_offsets: Floats) -> Floats:
    """The least that a piece at each of `places` leaves on the reed, with the crowd working against it."""
    by_reed = []
    for reed in site.reeds:
        lowest, highest = crowd(site, reed, crowd_offsets)
        own = site.fields(reed, places)
        by_reed.append(np.where(own > 0, own + lowest, -own - highest).clip(min=0))
    return np.asarray(np.max(by_reed, axis=0).min(axis=0))


def margins_over(site: Site, offsets: Floats, crowd_offsets: Floats) -> Margins:
    empty = max(abs(field) for reed in site.reeds for field in crowd(site, reed, crowd_offsets))
    return Margins(float(closing_field(site, offsets, crowd_offsets).min()), float(empty))


@cache
def margins(site: Site, off_centre: float = OFF_CENTRE) -> Margins:
    """With every piece anywhere within `off_centre` of the middle of its square."""
    # A dead spot can lie inside the circle, but a distant neighbour does its worst from the rim.
    return margins_over(site, disc(off_centre), ring(off_centre))


def reach(site: Site) -> float | None:
    """How far off centre the pieces may stand before a margin is too small. None if centred is too far."""
    distances = [_RING_STEP * step for step in range(round(_FURTHEST / _RING_STEP) + 1)]
    return max(takewhile(lambda distance: margins(site, distance).enough, distances), default=None)
