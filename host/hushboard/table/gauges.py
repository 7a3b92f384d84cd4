"""Counts as bars of light: always in a spare column, or else for a moment across the map."""

from collections.abc import Sequence

from hushboard.grid.scene import BLACK, Gauge, Layer, Light
from hushboard.grid.square import Square

EMPTY = 0.2
"""How bright the unfilled part of a bar is."""
SHORTEST_BAR = 4


def fit_in_column(gauges: Sequence[Gauge], height: int) -> bool:
    return len(gauges) * (SHORTEST_BAR + 1) <= height


def in_column(gauges: Sequence[Gauge], column: int, height: int) -> Layer:
    """From the north, with a dark square between bars. The longest bar gives way to the others."""
    lengths = [gauge.total for gauge in gauges]
    while sum(lengths) + len(gauges) - 1 > height:
        lengths[lengths.index(max(lengths))] -= 1
    layer: dict[Square, Light] = {}
    top = 0
    for gauge, length in zip(gauges, lengths, strict=True):
        layer |= {Square(column, top + place): light for place, light in enumerate(_bar(gauge, length))}
        top += length + 1
    return layer


def in_rows(gauges: Sequence[Gauge], width: int, height: int) -> Layer:
    """A row each, along the southern edge."""
    layer: dict[Square, Light] = {}
    for row, gauge in zip(range(height - 1, -1, -1), reversed(gauges), strict=False):
        bar = _bar(gauge, min(gauge.total, width))
        bar += [Light(BLACK)] * (width - len(bar))
        layer |= {Square(column, row): light for column, light in enumerate(bar)}
    return layer


def _bar(gauge: Gauge, length: int) -> list[Light]:
    # Rounded up, so that a bar is dark only at zero.
    filled = min(length, -(-gauge.value * length // gauge.total))
    return [Light(gauge.colour)] * filled + [Light(gauge.colour.dimmed(EMPTY))] * (length - filled)
