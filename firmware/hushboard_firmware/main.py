"""Copied to the root of the Pico's file system, where MicroPython runs it at power-up."""

import time

from hushboard_firmware.board import run
from hushboard_firmware.usb import UsbPort

with open("hushboard.json", "rb") as file:
    wiring = file.read()
run(wiring, UsbPort(), time)  # type: ignore[arg-type]  # The stubs hide that ticks are ints.
