"""A PCB's connections, found from which shapes touch. Net names and designators are never read."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import shapely
from shapely.geometry.base import BaseGeometry

from hushboard_hardware import copper
from hushboard_hardware.copper import SIDES, Copper, Pad, Part, Pour, Track, Via
from hushboard_hardware.electrics import graphs
from hushboard_hardware.electrics.pinouts import Device, device_of, pin_name

Item = Pad | Track | Via | Pour


@dataclass(frozen=True, eq=False)
class Fitted:
    part: Part
    device: Device
    items: Mapping[str, int]
    """Which of the PCB's items is the pad of each pin, by the pin's name."""


class Traced:
    def __init__(self, pcb: Copper) -> None:
        self.copper = pcb
        self.items: list[Item] = []
        self.parts = [self._fit(part) for part in pcb.parts]
        self.items += [*pcb.tracks, *pcb.vias, *pcb.pours]
        self.shapes = [_drawn(item) if isinstance(item, Track | Via) else item.shape for item in self.items]
        self.touching = list(self._touching())
        self.islands = graphs.groups(len(self.items), self.touching)
        """For each item, a number that it shares with all the copper that it is joined to."""

    def of(self, device: Device) -> list[Fitted]:
        return [fitted for fitted in self.parts if fitted.device is device]

    def island(self, fitted: Fitted, pin: str) -> int:
        return self.islands[fitted.items[pin]]

    def on(self, island: int) -> list[int]:
        return [index for index, each in enumerate(self.islands) if each == island]

    def _fit(self, part: Part) -> Fitted:
        device = device_of(part.kind.mpn)
        items: dict[str, int] = {}
        # A pad with no number is a bare hole for a peg.
        for pad in (pad for pad in part.pads if pad.number):
            if pad.number.isdigit():
                items.setdefault(pin_name(device, pad.number), len(self.items))
            self.items.append(pad)
        return Fitted(part, device, items)

    def _touching(self) -> Iterator[tuple[int, int]]:
        for side in SIDES:
            here = [index for index, item in enumerate(self.items) if side in item.sides]
            shapes = [self.shapes[index] for index in here]
            shapely.prepare(shapes)
            later, earlier = shapely.STRtree(shapes).query(shapes)
            # Pours come last, and testing one is quick only when it is the first of the pair.
            pairs = [(one, other) for one, other in zip(later, earlier, strict=True) if one > other]
            firsts, seconds = ([shapes[pair[end]] for pair in pairs] for end in (0, 1))
            for (one, other), touch in zip(pairs, shapely.intersects(firsts, seconds), strict=True):
                if touch:
                    yield here[one], here[other]


@cache
def _drawn(item: Track | Via) -> BaseGeometry:
    return item.shape


@dataclass(frozen=True)
class Pcbs:
    hub: Traced
    tile: Traced


@cache
def read(hardware: Path) -> Pcbs:
    return Pcbs(*(Traced(copper.read(copper.board_file(hardware, name))) for name in ("hub", "tile")))
