"""The committed PCBs, and faults to plant in their copper. Only here are net names used, to aim a fault."""

from dataclasses import replace

import pytest
import shapely
from shapely import affinity

from hushboard.wiring import preset
from hushboard_hardware import HARDWARE
from hushboard_hardware.copper import Track
from hushboard_hardware.electrics import traced
from hushboard_hardware.electrics.pinouts import Device, device_of

_BOARDS = {name: preset(name) for name in ("tile", "quad", "full")}
_BOARDS["a lane of four, turned"] = preset("quad").changed(
    tiles=(("1.1", "1.2"), ("1.4", "1.3")), tile_turn=((0, 90), (270, 180))
)
on_every_board = pytest.mark.parametrize("board", _BOARDS.values(), ids=_BOARDS)


def real():
    return traced.read(HARDWARE)


def missed(checks):
    return {name for name, check in checks.items() if not check.is_met}


def planted(pcb, *faults):
    """Both PCBs, with the faults in the "hub" or the "tile"."""
    copper = before = getattr(real(), pcb).copper
    for fault in faults:
        copper = fault(copper)
    assert copper != before, "the fault changed nothing"
    return replace(real(), **{pcb: traced.Traced(copper)})


def cut(net):
    return lambda copper: replace(copper, tracks=tuple(track for track in copper.tracks if track.net != net))


def narrowed(net, width):
    def plant(copper):
        tracks = (replace(track, width=width) if track.net == net else track for track in copper.tracks)
        return replace(copper, tracks=tuple(tracks))

    return plant


def without_vias(net):
    return lambda copper: replace(copper, vias=tuple(via for via in copper.vias if via.net != net))


def bridged(device, one, other, on=None):
    """Solder between two neighbouring pads, by their numbers."""

    def plant(copper):
        part = _find(copper, device, on)
        start, end = (next(pad.at for pad in part.pads if pad.number == str(each)) for each in (one, other))
        return replace(copper, tracks=(*copper.tracks, Track("", part.side, start, end, 0.2)))

    return plant


def swapped(device, *pairs, on=None):
    """Each pair of pins has the other's pad."""
    numbers = {str(one): str(other) for pair in pairs for one, other in (pair, pair[::-1])}

    def change(part):
        pads = (replace(pad, number=numbers.get(pad.number, pad.number)) for pad in part.pads)
        return replace(part, pads=tuple(pads))

    return _changing(device, on, change)


def lifted(device, number, on=None):
    """A pin that reaches no copper."""

    def change(part):
        nowhere = shapely.box(-2, -2, -1, -1)
        pads = (replace(pad, shape=nowhere) if pad.number == str(number) else pad for pad in part.pads)
        return replace(part, pads=tuple(pads))

    return _changing(device, on, change)


def shifted(device, east, on=None):
    def change(part):
        pads = (
            replace(pad, at=(pad.at[0] + east, pad.at[1]), shape=affinity.translate(pad.shape, east))
            for pad in part.pads
        )
        return replace(part, pads=tuple(pads))

    return _changing(device, on, change)


def refitted(device, mpn, on):
    return _changing(device, on, lambda part: replace(part, kind=replace(part.kind, mpn=mpn)))


def resistor(code, on):
    return refitted(Device.RESISTOR, f"RC0805FR-07{code}L", on)


def removed(device, on):
    return _changing(device, on, lambda part: None)


def _changing(device, on, change):
    def plant(copper):
        target = _find(copper, device, on)
        parts = (change(part) if part is target else part for part in copper.parts)
        return replace(copper, parts=tuple(filter(None, parts)))

    return plant


def _find(copper, device, on):
    """The part that has pads on all the nets that `on` names."""
    (part,) = (
        part
        for part in copper.parts
        if device_of(part.kind.mpn) is device and {pad.net for pad in part.pads} >= set((on or "").split())
    )
    return part
