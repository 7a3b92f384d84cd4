"""Runs the modelled Pico in real time, for people to play on."""

import os
import sys
import time

from . import machine, pipe
from .hands import Hands
from .pico import Pico

# Ticks come a millisecond after anything happens, and then ever more rarely down to this. That keeps an
# idle board cheap, and the firmware cannot tell, since it goes by the clock.
_SLOWEST_TICK_MS = 40
# When the machine is too busy to run the model, its time stands still, or a short press could become a hold.
_LONGEST_STEP_US = 50_000


class Live:
    def __init__(self, inbox: "pipe.PolledInbox | pipe.ThreadedInbox", power_up: bytes) -> None:
        self.pico = Pico(power_up, self._wait)
        self._inbox = inbox
        self._hands = Hands()
        self._running = False
        self._tick_at = 0
        self._gap_ms = 1
        self._real_us = time.time_ns() // 1000

    def _catch_up(self) -> int:
        """Returns the milliseconds without their wrap."""
        real_us = time.time_ns() // 1000
        self.pico.now_us += min(max(real_us - self._real_us, 0), _LONGEST_STEP_US)
        self._real_us = real_us
        return self.pico.now_us // 1000

    def _wait(self) -> None:
        now = self._catch_up()
        if now >= self._tick_at:
            self._tick(now)
        received = self._inbox.get(self._tick_at - now)
        now = self._catch_up()
        if received is None:
            return
        kind, payload = received
        if kind == pipe.SERIAL:
            self.pico.receive(payload)
        else:
            self._hands.ask(kind, payload)
        self._gap_ms = 1
        self._tick_at = now

    def _tick(self, now: int) -> None:
        machine.fire_timers()
        self.pico.tell_lights()
        if not self._running:
            self._running = True
            pipe.write_packet(pipe.RUNNING, b"")
        self._tick_at = now + min(self._gap_ms, self._hands.after_tick(now) or _SLOWEST_TICK_MS)
        self._gap_ms = min(3 * self._gap_ms, _SLOWEST_TICK_MS)


def main() -> None:
    inbox = pipe.PolledInbox() if sys.implementation.name == "micropython" else pipe.ThreadedInbox()
    try:
        first = None
        while first is None:
            first = inbox.get(1000)
        Live(inbox, first[1]).pico.run()
    except (EOFError, OSError):
        # The virtual board has gone, and its pipes with it. CPython would complain of what it cannot flush.
        if sys.implementation.name != "micropython":
            os._exit(0)
