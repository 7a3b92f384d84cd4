"""A scene as the board keeps it: a palette, an entry's number for each LED, and when its cue was given."""

from hushboard_firmware.compat import TICKS_MASK, const, halfwords, micropython, ptr8, ptr16
from hushboard_firmware.messages import COUNT_AT, CUE_AT, ENTRY_SIZE, MAX_ENTRIES, PALETTE_AT

_LONG_AGO_MS = const(1 << 28)


@micropython.viper
def _fits(message: ptr8, length: int, leds: int) -> bool:
    # Viper checks no bounds, so nothing is loaded before this has passed.
    if length < int(PALETTE_AT):
        return False
    most = int(MAX_ENTRIES)
    entries = message[int(COUNT_AT)]
    at = int(PALETTE_AT) + entries * int(ENTRY_SIZE)
    if entries > most or at > length:
        return False
    while at < length:
        code = message[at]
        at += 1
        if code > most:
            leds -= code - most
        elif code > entries:
            return False
        else:
            leds -= 1
    return leds >= 0


@micropython.viper
def _copy(source: ptr8, start: int, length: int, target: ptr8) -> bool:
    """Whether that changed the target."""
    changed = False
    for index in range(length):
        if target[index] != source[start + index]:
            target[index] = source[start + index]
            changed = True
    return changed


@micropython.viper
def _unpack(message: ptr8, at: int, length: int, pixels: ptr8, leds: int) -> int:
    for led in range(leds):
        pixels[led] = 0
    most = int(MAX_ENTRIES)
    led = 0
    while at < length:
        code = message[at]
        at += 1
        if code > most:
            led += code - most
        else:
            pixels[led] = code
            led += 1
    return 0


@micropython.viper
def _count_uses(pixels: ptr8, uses: ptr16, entries: int, lanes: int, per_lane: int) -> int:
    for index in range((entries + 1) * lanes):
        uses[index] = 0
    for lane in range(lanes):
        for led in range(lane * per_lane, (lane + 1) * per_lane):
            if pixels[led]:
                index = pixels[led] * lanes + lane
                uses[index] = uses[index] + 1
    return 0


class Scene:
    """Entries are numbered from 1, and 0 is dark."""

    def __init__(self, lanes: int, per_lane: int, message: bytearray) -> None:
        """`message` is the buffer in which SCENE messages arrive."""
        self._lanes = lanes
        self._per_lane = per_lane
        self._message = message
        self._cue = bytearray(COUNT_AT - CUE_AT)
        self._cued = False
        self._cued_at = 0
        self.entries = 0
        self.palette = bytearray(MAX_ENTRIES * ENTRY_SIZE)
        self.pixels = bytearray(lanes * per_lane)
        self.uses = halfwords((MAX_ENTRIES + 1) * lanes)
        """At entry * lanes + lane: how many LEDs show it. The current cap need not visit every LED."""

    @micropython.viper
    def load(self, length: int, now: int) -> bool:
        """False, and nothing changed, if the message is not a scene for this board."""
        message = self._message
        if not _fits(message, length, len(self.pixels)):
            return False
        if _copy(message, CUE_AT, len(self._cue), self._cue) or not self._cued:
            self._cued = True
            self._cued_at = now
        self.entries = message[COUNT_AT]
        palette_size = int(self.entries) * int(ENTRY_SIZE)
        _copy(message, PALETTE_AT, palette_size, self.palette)
        _unpack(message, int(PALETTE_AT) + palette_size, length, self.pixels, len(self.pixels))
        _count_uses(self.pixels, self.uses, self.entries, self._lanes, self._per_lane)
        return True

    @micropython.viper
    def age(self, now: int) -> int:
        """Milliseconds since the cue, kept short of the clock's wrap so that no flash ever comes again."""
        age = (now - int(self._cued_at)) & int(TICKS_MASK)
        if age >= 2 * _LONG_AGO_MS:
            age = _LONG_AGO_MS
            self._cued_at = (now - age) & int(TICKS_MASK)
        return age
