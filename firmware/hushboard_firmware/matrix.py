"""Scans a hand-wired diode matrix straight from the GPIO pins, a word of switches to each driven line."""

from machine import Pin, mem32

from hushboard_firmware.compat import TYPE_CHECKING, micropython, ptr8, ptr32, words
from hushboard_firmware.messages import FIRST_REED_WORD

if TYPE_CHECKING:
    from hushboard_firmware.parts import Clock, MatrixConfig

# Every pin's level in one read, at the same address on a Pico and a Pico 2. Asking each pin in turn would
# leave too little time for receiving scenes.
_GPIO_IN = 0xD0000004


@micropython.viper
def _interpret(levels: ptr32, lines: int, sense_pins: ptr8, senses: int, switches: ptr32) -> int:
    first_reed = int(FIRST_REED_WORD)
    for line in range(lines):
        closed = 0
        for sense in range(senses):
            if (levels[line] >> sense_pins[sense]) & 1 == 0:
                closed |= 1 << sense
        switches[first_reed + line] = closed
    return 0


class MatrixScanner:
    def __init__(self, config: "MatrixConfig", clock: "Clock") -> None:
        # Open drain, so that a missing diode cannot short two outputs. Active low, because a Pico 2's
        # inputs stick high against its pull-downs.
        self._drives = [Pin(pin, Pin.OPEN_DRAIN, Pin.PULL_UP, value=1) for pin in config["drive_pins"]]
        self._sense_pins = bytearray(config["sense_pins"])
        for pin in self._sense_pins:
            Pin(pin, Pin.IN, Pin.PULL_UP)
        self._levels = words(len(self._drives))
        self._settle_us = config["settle_us"]
        self._sleep_us = clock.sleep_us
        self.switches = words(FIRST_REED_WORD + len(self._drives))

    @micropython.viper
    def scan(self) -> bool:
        levels = self._levels
        line = 0
        for drive in self._drives:
            drive(0)
            self._sleep_us(self._settle_us)
            levels[line] = mem32[_GPIO_IN]
            drive(1)
            line += 1
        _interpret(levels, line, self._sense_pins, len(self._sense_pins), self.switches)
        return True

    def close(self) -> None:
        for drive in self._drives:
            drive(1)
