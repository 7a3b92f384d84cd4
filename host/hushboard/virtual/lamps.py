"""From the words that the firmware gives its LED lanes to the bytes on the wire, and to what an eye sees."""

import sys
from operator import itemgetter

from hushboard.grid.square_set import SquareSet
from hushboard.virtual.build import Build
from hushboard.wiring import BoardFile

# Where a 32-bit word keeps the three bytes that the PIO sends, in the order that it sends them.
_SENT_BYTES = (3, 2, 1) if sys.byteorder == "little" else (0, 1, 2)
_LEDS_NEED_MV = 3500
_DARK_AND_LIT = b"\x00\xff"


def on_the_wire(words: bytes) -> bytes:
    """Three bytes for each LED, lane after lane."""
    sent = bytearray(len(words) // 4 * 3)
    for place, in_word in enumerate(_SENT_BYTES):
        sent[place::3] = words[in_word::4]
    return bytes(sent)


class Lamps:
    """What a build's LEDs make of the words that a firmware with that wiring sends down its lanes."""

    def __init__(self, build: Build, flashed: BoardFile) -> None:
        wiring = build.wiring
        self._size = 4 * len(flashed.led_pins) * flashed.leds_per_lane
        zero, one = (0xFF * (high >= build.one_from_ns) for high in flashed.settings.led_timing_ns[:2])
        self._as_read = bytes(byte & one | ~byte & zero for byte in range(256))
        starts = {pin: lane * flashed.leds_per_lane for lane, pin in enumerate(flashed.led_pins)}
        reached = [min(count, flashed.leds_per_lane) for count in _leds_reached(build)]
        places = []
        for square in SquareSet.rectangle(wiring.width, wiring.height):
            lane, led = divmod(wiring.leds[square.column, square.row], wiring.leds_per_lane)
            start = starts.get(wiring.led_pins[lane])
            for channel in map(wiring.settings.colour_order.index, "RGB"):
                if square in build.lit_leds:
                    places.append(self._size + 1)
                elif start is None or led >= reached[lane] or square in build.dark_leds:
                    places.append(self._size)
                else:
                    places.append(4 * (start + led) + _SENT_BYTES[channel])
        self._by_square = itemgetter(*places)

    def see(self, words: bytes) -> bytes:
        """Red, green and blue for each square in reading order. With no words, all is dark."""
        return bytes(self._by_square(words.translate(self._as_read).ljust(self._size, b"\0") + _DARK_AND_LIT))


def _leds_reached(build: Build) -> list[int]:
    wiring = build.wiring
    per_tile = wiring.leds_per_lane // max(wiring.chains, default=1)
    reached = [per_tile * tiles * (build.supply_mv >= _LEDS_NEED_MV) for tiles in build.chains or [1]]
    for square in build.led_breaks:
        lane, led = divmod(wiring.leds[square.column, square.row], wiring.leds_per_lane)
        reached[lane] = min(reached[lane], led)
    return reached
