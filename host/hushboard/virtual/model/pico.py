"""Runs the firmware, as its port and its clock. Timers fire while it waits for the port, as on a Pico."""

import json
import sys
import time

from hushboard_firmware.compat import TICKS_MASK

from . import machine, pipe, rp2
from .circuit import CIRCUIT
from .hands import Hands

# Ticks come a millisecond after anything happens, and then ever more rarely down to this. That keeps an
# idle board cheap, and the firmware cannot tell, since it goes by the clock.
_SLOWEST_TICK_MS = 40
# When the machine is too busy to run the model, its time stands still, or a short press could become a hold.
_LONGEST_STEP_US = 50_000
_WRAPS_AFTER_MS = 1000  # A Pico's clock wraps after 12 days. This one does so in every run.


class Clock:
    def __init__(self) -> None:
        self._us = (TICKS_MASK + 1 - _WRAPS_AFTER_MS) * 1000
        self._real_us = time.time_ns() // 1000

    def advance(self) -> int:
        """Catches up with real time, and returns the milliseconds without their wrap."""
        real_us = time.time_ns() // 1000
        self._us += min(max(real_us - self._real_us, 0), _LONGEST_STEP_US)
        self._real_us = real_us
        return self._us // 1000

    def ticks_ms(self) -> int:
        return self._us // 1000 & TICKS_MASK

    def ticks_us(self) -> int:
        return self._us & TICKS_MASK

    def sleep_us(self, duration: int) -> None:
        """Modelled lines settle at once."""


class Port:
    def __init__(self, inbox: "pipe.PolledInbox | pipe.ThreadedInbox", clock: Clock) -> None:
        self._inbox = inbox
        self._clock = clock
        self._hands = Hands()
        self._received = b""
        self._running = False
        self._tick_at = 0
        self._gap_ms = 1

    def fill(self, buffer: bytearray) -> None:
        while len(self._received) < len(buffer):
            self._wait()
        buffer[:] = self._received[: len(buffer)]
        self._received = self._received[len(buffer) :]

    def send(self, data: bytearray, start: int, end: int) -> int:
        pipe.write_packet(pipe.SERIAL, bytes(data[start:end]))
        return end

    def _wait(self) -> None:
        now = self._clock.advance()
        if now >= self._tick_at:
            self._tick(now)
        received = self._inbox.get(self._tick_at - now)
        now = self._clock.advance()
        if received is None:
            return
        kind, payload = received
        if kind == pipe.SERIAL:
            self._received += payload
        else:
            self._hands.ask(kind, payload)
        self._gap_ms = 1
        self._tick_at = now

    def _tick(self, now: int) -> None:
        machine.fire_timers()
        if CIRCUIT.lit_anew:
            CIRCUIT.lit_anew = False
            lanes = [CIRCUIT.lanes[pin] for pin in CIRCUIT.config["leds"]["pins"]]
            pipe.write_packet(pipe.LIGHTS, b"".join(lanes))
        if not self._running:
            self._running = True
            pipe.write_packet(pipe.RUNNING, b"")
        self._tick_at = now + min(self._gap_ms, self._hands.after_tick(now) or _SLOWEST_TICK_MS)
        self._gap_ms = min(3 * self._gap_ms, _SLOWEST_TICK_MS)


def main() -> None:
    sys.modules["machine"] = machine
    sys.modules["rp2"] = rp2
    from hushboard_firmware.board import run

    inbox = pipe.PolledInbox() if sys.implementation.name == "micropython" else pipe.ThreadedInbox()
    try:
        first = None
        while first is None:
            first = inbox.get(1000)
        start = json.loads(first[1])
        CIRCUIT.wire(json.loads(start["wiring"]))
        CIRCUIT.closed.update(start["closed"])
        CIRCUIT.chains = start["chains"]
        clock = Clock()
        run(start["wiring"].encode(), Port(inbox, clock), clock)
    except (EOFError, OSError):
        return  # The virtual board has gone, and its pipes with it.
