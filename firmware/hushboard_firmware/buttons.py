"""The three buttons, each from its pin to ground, read as switches."""

from machine import Pin

from hushboard_firmware.compat import TICKS_MASK, micropython, ptr32
from hushboard_firmware.messages import BUTTON_WORD, HELD_BIT, HOLD_MS


class Buttons:
    def __init__(self, pins: list[int], raw: ptr32, stable: ptr32) -> None:
        self._pins = [Pin(pin, Pin.IN, Pin.PULL_UP) for pin in pins]
        self._last_up = [0] * len(pins)
        self._raw = raw
        self._stable = stable

    @micropython.viper
    def scan(self, now: int) -> int:
        pins = self._pins
        believed_down = int(self._stable[BUTTON_WORD])
        closed = 0
        for button in range(int(len(pins))):
            mask = 1 << button
            if not pins[button]():
                closed |= mask
                if (believed_down & mask) == 0:
                    self._last_up[button] = now
                elif (now - int(self._last_up[button])) & int(TICKS_MASK) >= int(HOLD_MS):
                    closed |= mask << int(HELD_BIT)
        self._raw[BUTTON_WORD] = closed
        return closed
