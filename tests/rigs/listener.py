"""Waiting for what happens on other threads. Only a failing test comes near the time limit."""

import queue
import time

PATIENCE_S = 30


class Listener:
    def __init__(self):
        self._events = queue.Queue()

    def __call__(self, event):
        self._events.put(event)

    def next(self):
        return self._events.get(timeout=PATIENCE_S)


def eventually(condition):
    """What it gave when it first held, which may be for a moment only, as with a blinking light."""
    deadline = time.monotonic() + PATIENCE_S
    while not (found := condition()) and time.monotonic() < deadline:
        time.sleep(0.005)
    return found
