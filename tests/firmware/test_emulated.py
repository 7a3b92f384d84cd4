"""The firmware's real machine code, PIO programs and DMA on an emulated RP2040. Times are simulated."""

import pytest

from hushboard.board import Button, Changed, Connected, Lost, Pressed
from hushboard.board.session import Session
from hushboard.grid.scene import RED, WHITE, Colour, Effect, Light, Scene
from hushboard.grid.square_set import NOWHERE, SquareSet
from hushboard.wiring import preset
from tests.rigs.emulator import EmulatedBoard
from tests.rigs.squares import at, scene, squares

pytestmark = pytest.mark.uf2

# Squares with the lane and place of their LEDs, worked out from docs/board.md and not from the host's maps.
LEDS = {
    "starter": {"A1": (0, 0), "B2": (0, 14), "H7": (0, 55), "A8": (0, 63)},
    "full": {"A1": (0, 0), "J10": (1, 78), "K17": (2, 66), "Q32": (3, 191), "X32": (3, 184)},
}
WITH_THE_HEAP_LOCKED = b"""
import micropython, time
from hushboard_firmware.board import Board
from hushboard_firmware.usb import UsbPort
board = Board(open("hushboard.json", "rb").read(), UsbPort(), time)
board.start()
micropython.heap_lock()
board.serve()
"""


class Table:
    """The emulated board with the host's real session on its USB port."""

    def __init__(self, board, files=None):
        self.pico = EmulatedBoard(board, files)
        self.said = b""
        self.wait_for_boot()

    def wait_for_boot(self):
        scans, deadline = self.pico.reeds.scans, self.pico.now_ms + 3000
        while self.pico.reeds.scans < scans + 3:
            self.pico.run(10)
            self.said += self.pico.usb.read()
            assert self.pico.now_ms < deadline, f"the firmware did not start: {self.said}"

    def connect(self):
        self.session = Session(None)
        events = self.hear(1)
        return events + self.talk(15)  # The first scene goes out meanwhile.

    def hear(self, count):
        """Runs until there have been that many events, or it is clear that there will not be."""
        events = []
        for _ in range(300):
            if len(events) < count:
                events += self.talk(1)
        return events

    def talk(self, ms):
        events = []
        for _ in range(ms):
            self.pico.usb.write(self.session.outgoing())
            self.pico.run(1)
            data = self.pico.usb.read()
            self.said += data
            events += self.session.receive(data)
        assert [fault for lane in self.pico.lanes for fault in lane.faults] == []
        return events


@pytest.fixture(scope="module", params=["starter", "full"])
def booted(request):
    return Table(preset(request.param))


@pytest.fixture
def table(booted):
    booted.pico.magnets.clear()
    booted.pico.run(30)
    booted.pico.usb.read()
    assert booted.connect() == [Connected(NOWHERE)]
    return booted


def test_it_boots_dark_and_names_its_preset(table):
    board = table.pico.board
    assert table.session.board == board
    assert [lane.frames[0][1] for lane in table.pico.lanes] == [bytes(3 * board.leds_per_lane)] * len(
        board.led_pins
    )


def test_a_closed_reed_is_reported_and_the_right_led_lights(table):
    for name, led in LEDS[table.pico.board.preset].items():
        table.pico.magnets.add(at(name))
        assert table.talk(10) == [Changed(at(name), True)]
        table.session.show(scene(**{name: Light(Colour(255, 128, 3))}))
        table.talk(18)
        assert table.pico.lit() == {led: bytes.fromhex("3aff01")}


def test_every_reed_is_reported_as_its_own_square(table):
    board = table.pico.board
    everywhere = list(SquareSet.rectangle(board.width, board.height))
    # Each square is covered in its own subset of these rounds, so no two can be mistaken for each other.
    # The numbers are scrambled so that no round covers a whole tile, which would read as a missing one.
    numbers = {square: place * 37 % (len(everywhere) + 1) for place, square in enumerate(everywhere, 1)}
    magnets = table.pico.magnets
    for bit in range(len(everywhere).bit_length()):
        covered = {square for square in everywhere if numbers[square] >> bit & 1}
        expected = {Changed(square, square in covered) for square in covered ^ magnets}
        magnets ^= covered ^ magnets
        assert set(table.hear(len(expected))) == expected


def test_a_press_names_what_stood_on_the_board(table):
    table.pico.magnets.add(at("C3"))
    table.talk(10)
    for button in Button:
        table.pico.set_button(button, down=True)
        table.talk(10)
        table.pico.set_button(button, down=False)
        assert table.talk(32) == [Pressed(button, False, squares("C3"))]


def test_it_scans_1000_times_a_second_while_it_animates_under_the_cap(table):
    board = table.pico.board
    pulse = Light(WHITE, Effect.PULSE, rest=RED, period_ms=200)
    table.session.show(Scene(dict.fromkeys(SquareSet.rectangle(board.width, board.height), pulse)))
    table.talk(40)
    scans, frames = table.pico.reeds.scans, len(table.pico.lanes[0].frames)
    table.talk(100)
    assert table.pico.reeds.scans - scans >= 99
    for lane in table.pico.lanes:
        assert len({data for _, data in lane.frames[frames:]}) >= 5
        for _, data in lane.frames[frames:]:
            assert 0.9 * board.settings.cap_ma < len(data) / 3 + sum(data) * 17 / 255 <= board.settings.cap_ma


def test_junk_and_half_a_frame_stall_nothing(table):
    table.pico.usb.write(b"AT+GCAP\r\n\x1es\x00\x00")
    table.pico.magnets.add(at("D4"))
    assert table.talk(10) == [Changed(at("D4"), True)]
    table.session.show(scene(A1=Light(RED)))
    table.talk(18)
    assert table.pico.lit() == {(0, 0): bytes.fromhex("00ff00")}


@pytest.mark.parametrize("booted", ["full"], indirect=True)
def test_a_missing_tile_is_named_and_is_not_64_pieces(table):
    tile = table.pico.reeds.chains[1].pop()
    (lost,) = table.talk(40)
    table.pico.reeds.chains[1].append(tile)
    assert isinstance(lost, Lost)
    assert "Tile 2.3 (squares Q9 to X16)" in lost.reason
    assert table.talk(40) == [Connected(NOWHERE)]


def test_mpremote_gets_in_during_an_animation_and_leaves_the_board_dark(table):
    table.session.show(scene(A1=Light(RED, Effect.PULSE, period_ms=100)))
    table.talk(30)
    table.pico.usb.write(b"AT+GCAP\r")
    table.pico.run(5)
    table.pico.usb.write(b"\r\x03\r\x01")  # Ctrl-C and Ctrl-A, with no pause between them.
    table.pico.run(50)
    assert table.pico.usb.read().endswith(b"raw REPL; CTRL-B to exit\r\n>")
    assert table.pico.lit() == {}
    table.pico.usb.write(b"\x02\x04")  # Back to the prompt, and a soft reset.
    table.wait_for_boot()
    assert table.connect() == [Connected(NOWHERE)]


@pytest.mark.parametrize("name", ["starter", "full"])
def test_the_running_firmware_allocates_nothing(name):
    table = Table(preset(name), {"main.py": WITH_THE_HEAP_LOCKED})
    assert table.connect() == [Connected(NOWHERE)]
    table.pico.magnets.add(at("H8"))
    assert table.hear(1) == [Changed(at("H8"), True)]
    table.pico.set_button(Button.NEXT, down=True)
    lights = {
        square: Light(WHITE, effect)
        for square, effect in zip(squares("A1", "B1", "C1", "D1"), Effect, strict=True)
    }
    table.session.show(Scene(lights, cue=0xFFFFFFFF))
    table.session.beat()
    assert table.talk(720) == [Pressed(Button.NEXT, True, squares("H8"))]
    assert (0, 0) in table.pico.lit()
    assert b"Error" not in table.said
