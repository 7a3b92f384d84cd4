"""Slowing down whoever tries to guess a code."""

from collections import deque

from hushboard.table.basics import Clock, Refused

MOST_FROM_AN_ADDRESS = 10
# One machine can take many addresses. At this rate, trying half of all join codes takes over three years.
MOST_IN_ALL = 100
WITHIN_SECONDS = 60


class Guesses:
    """The wrong ones at one code. A try that is refused unheard does not count, so no wait grows longer."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._wrong: deque[tuple[float, str]] = deque()

    def allow(self, address: str) -> None:
        """Raises Refused."""
        while self._wrong and self._clock.time() - self._wrong[0][0] >= WITHIN_SECONDS:
            self._wrong.popleft()
        own = sum(guesser == address for _, guesser in self._wrong)
        if own >= MOST_FROM_AN_ADDRESS or len(self._wrong) >= MOST_IN_ALL:
            raise Refused("Too many wrong codes. Wait a minute and try again.")

    def count(self, address: str) -> None:
        self._wrong.append((self._clock.time(), address))
