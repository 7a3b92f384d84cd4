"""Scans a hand-wired diode matrix straight from the GPIO pins, a word of switches to each driven line."""

from machine import Pin

from hushboard_firmware.compat import TYPE_CHECKING, micropython, words
from hushboard_firmware.messages import FIRST_REED_WORD

if TYPE_CHECKING:
    from hushboard_firmware.parts import Clock, MatrixConfig


class MatrixScanner:
    def __init__(self, config: "MatrixConfig", clock: "Clock") -> None:
        # Open drain, so that a missing diode cannot short two outputs. Active low, because a Pico 2's
        # inputs stick high against its pull-downs.
        self._drives = [Pin(pin, Pin.OPEN_DRAIN, Pin.PULL_UP, value=1) for pin in config["drive_pins"]]
        self._senses = [Pin(pin, Pin.IN, Pin.PULL_UP) for pin in config["sense_pins"]]
        self._settle_us = config["settle_us"]
        self._sleep_us = clock.sleep_us
        self.switches = words(FIRST_REED_WORD + len(self._drives))

    @micropython.viper
    def scan(self) -> bool:
        word = int(FIRST_REED_WORD)
        for drive in self._drives:
            drive(0)
            self._sleep_us(self._settle_us)
            closed = 0
            mask = 1
            for sense in self._senses:
                if not sense():
                    closed |= mask
                mask <<= 1
            drive(1)
            self.switches[word] = closed
            word += 1
        return True

    def close(self) -> None:
        for drive in self._drives:
            drive(1)
