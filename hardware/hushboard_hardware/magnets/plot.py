"""A map of a square, coloured by what the board reads when a piece stands there."""

from pathlib import Path

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, Patch, Rectangle

from hushboard.wiring.geometry import Geometry
from hushboard_hardware.cutting.hand_wired import GLASS_LENGTH, LED_SIDE
from hushboard_hardware.magnets.field import Floats
from hushboard_hardware.magnets.margins import (
    LEAST_PULL_IN,
    MOST_PULL_IN,
    OFF_CENTRE,
    WANTED_MARGIN,
    Site,
    closing_field,
    ring,
)

_POINTS_ACROSS = 101
_BANDS = (
    (0.0, "#ffffff", "May be missed by any reed"),
    (LEAST_PULL_IN, "#fde9b8", "Read only by a sensitive reed"),
    (MOST_PULL_IN, "#b5dfc0", "Read by every reed"),
    (MOST_PULL_IN * WANTED_MARGIN, "#4fae7b", f"Read with a margin of {WANTED_MARGIN}×"),
)
_HATCH = "////"
_WARNING = "#b3362b"


def write_plot(geometries: dict[str, Geometry], path: Path) -> None:
    # With no salt and no date, the file would differ on every run.
    with rc_context({"svg.hashsalt": "hushboard", "hatch.color": _WARNING, "hatch.linewidth": 0.5}):
        figure = Figure(figsize=(10, 6.2), layout="constrained")
        for place, (title, geometry) in enumerate(geometries.items(), 1):
            _draw_square(figure.add_subplot(1, len(geometries), place), title, geometry)
        figure.suptitle("Where the middle of a piece may stand, seen from above (computed, not measured)")
        key = [
            *(Patch(facecolor=colour, edgecolor="grey", label=words) for _, colour, words in _BANDS[::-1]),
            Patch(fill=False, hatch=_HATCH, edgecolor=_WARNING, label="May close the next square's reed"),
            Line2D([], [], color="black", linestyle="--", label=f"{OFF_CENTRE:g} mm off centre"),
        ]
        figure.legend(handles=key, loc="outside lower center", ncols=3, frameon=False)
        figure.savefig(path, metadata={"Date": None, "Creator": None})


def _draw_square(axes: Axes, title: str, geometry: Geometry) -> None:
    site = Site.of(geometry)
    steps = np.linspace(-geometry.pitch / 2, geometry.pitch / 2, _POINTS_ACROSS)
    places = np.stack(np.meshgrid(steps, steps), axis=-1)
    levels, colours, _ = zip(*_BANDS, strict=True)
    own = closing_field(site, places, ring(OFF_CENTRE))
    axes.contourf(steps, steps, own, levels=[*levels, np.inf], colors=colours)
    stray = _field_on_neighbours(site, places)
    axes.contourf(steps, steps, stray, levels=[LEAST_PULL_IN, np.inf], colors="none", hatches=[_HATCH])
    axes.add_patch(Circle((0, 0), OFF_CENTRE, fill=False, linestyle="--"))
    axes.plot(0, 0, "k+")
    _draw_parts(axes, site, geometry)
    diameter, thickness = geometry.magnet
    axes.set_title(f"{title}: {geometry.pitch:.3g} mm squares, {diameter:g}×{thickness:g} mm magnet")
    axes.set(aspect="equal", xlabel="mm east of the centre", ylabel="mm south of the centre")
    axes.invert_yaxis()


def _field_on_neighbours(site: Site, places: Floats) -> Floats:
    """The most that a lone piece at each place puts on the reed of a square that touches this one."""
    (reed,) = site.reeds
    touching = sorted(site.neighbours, key=lambda centre: np.hypot(*centre))[:8]
    return np.asarray(np.max([abs(site.fields(reed, places - centre)) for centre in touching], axis=(0, 1)))


def _draw_parts(axes: Axes, site: Site, geometry: Geometry) -> None:
    (reed,) = site.reeds
    direction = reed.samples()[2][:2]
    for length, width in ((reed.span, 1), (GLASS_LENGTH, 6)):
        ends = np.array(reed.centre) + np.outer((-length / 2, length / 2), direction)
        axes.plot(*ends.T, color="#22303c", linewidth=width, solid_capstyle="round")
    axes.annotate("reed", reed.centre, xytext=(7, 5), textcoords="offset points")
    x, y = geometry.led
    axes.add_patch(Rectangle((x - LED_SIDE / 2, y - LED_SIDE / 2), LED_SIDE, LED_SIDE, fill=False))
    axes.text(x, y, "LED", ha="center", va="center", bbox={"color": "white", "pad": 1})
