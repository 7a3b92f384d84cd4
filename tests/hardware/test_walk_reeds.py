"""The firmware's PIO program scans the PCBs' copper, and gets the bits that the virtual board gives."""

import json
from random import Random

import pytest

from hushboard.grid.square import Square
from hushboard.virtual.build import Build
from hushboard.virtual.model.circuit import Circuit
from hushboard.wiring import preset
from hushboard_hardware.electrics.assembly import Assembly
from hushboard_hardware.electrics.pinouts import Device
from tests.hardware.pcb_faults import (
    bridged,
    cut,
    lifted,
    on_every_board,
    planted,
    real,
    refitted,
    removed,
    swapped,
)
from tests.hardware.pcb_logic import Miswired, Scanned


def crowds(board, count):
    random = Random(1)
    return [random.sample(list(board.reeds), random.randrange(len(board.reeds))) for _ in range(count)]


def tables(board):
    """Crowds, an empty board, a full one, and one magnet on each square."""
    return [*crowds(board, 40), [], list(board.reeds), *([cell] for cell in board.reeds)]


def modelled(board, laid, missing=()):
    build, circuit = Build(board, missing_tiles=missing), Circuit()
    circuit.wire(json.loads(board.pico_json), build.for_the_model())
    circuit.chains = build.chains
    scans = []
    for cells in laid:
        circuit.closed = {board.reeds[cell] for cell in cells}
        scans.append(circuit.shift_tiles_out(max(board.chains)))
    return scans


def differences(pcbs, board, missing=()):
    """The tables on which copper and model disagree."""
    laid = tables(board)
    scans = Scanned(Assembly(pcbs, board, missing=missing)).words(laid)
    expected = modelled(board, laid, missing)
    return [cells for cells, scan, model in zip(laid, scans, expected, strict=True) if scan != model]


@on_every_board
def test_copper_and_model_agree_on_every_square_and_on_crowds(board):
    assert differences(real(), board) == []


@on_every_board
def test_the_firmware_finds_a_crowd_where_it_stands(board):
    (cells,) = crowds(board, 1)
    assert Scanned(Assembly(real(), board)).found(cells) == {Square(*cell) for cell in cells}


@pytest.mark.parametrize(
    ("name", "missing", "lost"),
    [("tile", "1.1", {"1.1"}), ("quad", "2.1", {"2.1", "2.2"}), ("full", "3.2", {"3.2", "3.3"})],
)
def test_a_missing_tile_reads_as_in_the_model_and_the_firmware_names_it(name, missing, lost):
    assert differences(real(), preset(name), (missing,)) == []
    assert Scanned(Assembly(real(), preset(name), missing=(missing,))).found([]) == lost


def test_one_reed_that_is_not_soldered_shows_on_its_own_square_alone():
    pcbs = planted("tile", lifted(Device.REED, 1, on="SQ11"))
    assert [cells for cells in differences(pcbs, preset("tile")) if len(cells) == 1] == [[(5, 1)]]


MISREAD = {
    "two address pins swapped": ("hub", swapped(Device.PICO, (4, 5))),
    "two lanes' DATA swapped": ("hub", swapped(Device.PICO, (11, 12))),
    "CLK and /LOAD swapped on lane 2": ("hub", swapped(Device.RIBBON_HEADER, (3, 5), on="DATA2")),
    "two rows swapped": ("tile", swapped(Device.DECODER, (7, 9))),
    "two columns swapped": ("tile", swapped(Device.REGISTER, (3, 14))),
    "two columns bridged": ("tile", bridged(Device.REGISTER, 12, 13)),
    "the inverted output": ("tile", swapped(Device.REGISTER, (7, 9))),
    "the decoder disabled": ("tile", swapped(Device.DECODER, (5, 6))),
    "the address swapped on the way out": ("tile", swapped(Device.RIBBON_HEADER, (7, 8), on="DATA_FAR")),
}


@pytest.mark.parametrize("fault", MISREAD.values(), ids=MISREAD)
def test_a_planted_fault_gives_other_bits(fault):
    assert differences(planted(*fault), preset("quad"))


MISWIRED = {
    "a diode reversed": ("two rows fight", "tile", swapped(Device.DIODE, (1, 2), on="SQ20")),
    "a link for a diode": ("two rows fight", "tile", refitted(Device.DIODE, "RC0805FR-070RL", on="SQ20")),
    "no pull-up": ("floats", "tile", removed(Device.RESISTOR, on="COL4")),
    "no pull-down on a tile": ("floats", "tile", removed(Device.RESISTOR, on="DATA_FAR")),
    "no pull-down on an empty lane": ("floats", "hub", removed(Device.RESISTOR, on="DATA4")),
    "the clock not passed on": ("floats", "tile", cut("CLK_OUT")),
    "two rows bridged": ("/Y. of the DECODER .* fights /Y.", "tile", bridged(Device.DECODER, 10, 11)),
    "a buffer with no ground": ("has no power", "tile", lifted(Device.BUFFER, 2)),
}


@pytest.mark.parametrize("case", MISWIRED.values(), ids=MISWIRED)
def test_a_planted_fault_leaves_a_level_undefined(case):
    complaint, *fault = case
    with pytest.raises(Miswired, match=complaint):
        differences(planted(*fault), preset("quad"))
