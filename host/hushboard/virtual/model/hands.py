"""Moves magnets and presses buttons in the order asked, each until the firmware must believe it."""

from hushboard_firmware.messages import HOLD_MS

from . import pipe
from .circuit import CIRCUIT

# A change is seen by the second scan after it, as a scan of the tiles is read one tick after it began.
_TICKS_TO_BE_SEEN = 2


class Hands:
    def __init__(self) -> None:
        self._steps: list[tuple[int, bytes | int, int]] = []
        self._ticks_left = 0
        self._dwell_ms = 0
        self._free_at = 0

    def ask(self, kind: int, payload: bytes) -> None:
        close_ms, open_ms = CIRCUIT.config["close_ms"], CIRCUIT.config["open_ms"]
        if kind == pipe.CHAINS:
            self._steps.append((kind, payload, open_ms))
            return
        switch = int(payload.decode())
        if kind in (pipe.CLOSE, pipe.OPEN):
            self._steps.append((kind, switch, close_ms if kind == pipe.CLOSE else open_ms))
            return
        self._steps.append((pipe.CLOSE, switch, close_ms))
        if kind == pipe.HOLD:
            # The firmware times the hold, and then debounces it like any other switch.
            self._steps += [(pipe.CLOSE, switch, HOLD_MS), (pipe.CLOSE, switch, close_ms)]
        self._steps.append((pipe.OPEN, switch, open_ms))

    def after_tick(self, now: int) -> int | None:
        """Takes the next step if it is due. Returns in how many ms it needs a tick, if it does."""
        if self._ticks_left:
            self._ticks_left -= 1
            self._free_at = now + self._dwell_ms
            return 1 if self._ticks_left else self._dwell_ms
        if now < self._free_at:
            return self._free_at - now
        if not self._steps:
            return None
        kind, what, self._dwell_ms = self._steps.pop(0)
        if isinstance(what, bytes):
            CIRCUIT.chains = list(what)
        elif kind == pipe.CLOSE:
            CIRCUIT.closed.add(what)
        else:
            CIRCUIT.closed.discard(what)
        self._ticks_left = _TICKS_TO_BE_SEEN
        return 1
