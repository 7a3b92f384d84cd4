"""An emulated RP2040 that boots a stock MicroPython image and the firmware. Time passes only in `run`."""

import os
from pathlib import Path

import pytest
from littlefs import LittleFS, UserContext
from rp2040py.device.bootrom import BOOTROM_B1
from rp2040py.device.load_flash import load_uf2
from rp2040py.simulator import Simulator
from rp2040py.usb.cdc import USBCDC
from rp2040py.utils.logging import ConsoleLogger, LogLevel

from hushboard.board import Button
from hushboard.board.image import image
from tests.rigs.pins import Matrix, TileChains, Ws2812Lane

FLASH_START = 0x10000000
FILE_SYSTEM = slice(0xA0000, 0x200000)
BLOCK_SIZE = 4096
# The emulator runs one PIO instruction each time its clock moves, and while the processor sleeps the clock
# leaps to the next alarm. So an alarm repeats this often, for each PIO block, while that block has work.
LED_PACE_NS = 40
SCAN_PACE_NS = 240


def uf2():
    if not os.environ.get("UF2"):
        pytest.skip("needs a MicroPython image for the Pico from micropython.org: set UF2=FILE")
    path = Path(os.environ["UF2"])
    if not path.is_file():
        pytest.fail(f"UF2 names {path}, which is not a file.")
    return path


def _file_system(files):
    size = FILE_SYSTEM.stop - FILE_SYSTEM.start
    context = UserContext(buffsize=size)
    disk = LittleFS(
        context, block_size=BLOCK_SIZE, block_count=size // BLOCK_SIZE, prog_size=256, disk_version=0x20000
    )
    for name, content in files.items():
        if "/" in name:
            disk.makedirs(name.rpartition("/")[0], exist_ok=True)
        with disk.open(name, "wb") as file:
            file.write(content)
    return bytes(context.buffer)


class UsbHost:
    def __init__(self, controller):
        self._controller = controller
        self._to_board = bytearray()
        self._from_board = bytearray()
        self._asked = None
        USBCDC(controller).on_serial_data = self._from_board.extend
        # The emulator's own host answers every read at once with an empty packet, which floods the Pico.
        controller.on_endpoint_read = self._on_read

    def write(self, data):
        self._to_board += data
        self._answer()

    def read(self):
        data = bytes(self._from_board)
        self._from_board.clear()
        return data

    def _on_read(self, endpoint, size):
        if endpoint:
            self._asked = (endpoint, size)
            self._answer()

    def _answer(self):
        if self._asked and self._to_board:
            (endpoint, size), self._asked = self._asked, None
            self._controller.endpoint_read_done(endpoint, self._to_board[:size])
            del self._to_board[:size]


class EmulatedBoard:
    def __init__(self, board, files=None):
        """`files` are added to the firmware's, or replace them."""
        self.board = board
        self.magnets = set()
        self._simulator = Simulator()
        self._chip = chip = self._simulator.rp2040
        self._clock = self._simulator.clock
        chip.logger = ConsoleLogger(LogLevel.ERROR)
        chip.load_bootrom(BOOTROM_B1)
        load_uf2(uf2(), chip)
        chip.flash[FILE_SYSTEM] = _file_system(image(board) | (files or {}))
        chip.core.pc = FLASH_START
        self.usb = UsbHost(chip.usb_ctrl)

        settings = board.settings
        self.lanes = [Ws2812Lane(chip.gpio[pin], self._clock) for pin in board.led_pins]
        self._pace(chip.pio[0], board.led_pins, LED_PACE_NS)
        if board.tiles:
            self.reeds = TileChains(chip.gpio, board, self.magnets)
            self._pace(chip.pio[1], settings.address_pins, SCAN_PACE_NS)
        else:
            self.reeds = Matrix(chip.gpio, settings, self.magnets)
        self._buttons = dict(zip(Button, settings.button_pins, strict=True))
        self._deadline = self._clock.create_alarm(self._stop)

    @property
    def now_ms(self):
        return self._clock.nanos / 1e6

    def run(self, ms):
        self._deadline.schedule(ms * 1e6)
        self._simulator.stopped = False
        while not self._simulator.stopped:
            self._simulator._execute_batch()

    def set_button(self, button, down):
        pin = self._chip.gpio[self._buttons[button]]
        pin.set_input_value(False) if down else pin.release_input()

    def lit(self):
        """The bytes, as sent, of each LED that is not dark, by lane and place."""
        return {
            (lane, start // 3): data[start : start + 3]
            for lane, strip in enumerate(self.lanes)
            for _, data in strip.frames[-1:]
            for start in range(0, len(data), 3)
            if any(data[start : start + 3])
        }

    def _stop(self):
        self._simulator.stopped = True

    def _pace(self, block, pins, interval_ns):
        machines = list(block.machines)
        pacing = False

        def keep_going():
            nonlocal pacing
            pacing = any(machine.enabled and not machine.waiting for machine in machines)
            if pacing:
                alarm.schedule(interval_ns)

        def on_edge(*_):
            if not pacing:
                keep_going()

        alarm = self._clock.create_alarm(keep_going)
        for pin in pins:
            self._chip.gpio[pin].add_listener(on_edge)
