"""Bits of sentences."""

from collections.abc import Sequence

from hushboard.engine.phrases import listed
from hushboard.games.night_raid.events import Ending
from hushboard.games.night_raid.seats import number_of

LONGEST_RUN = 4
REASONS: dict[Ending, str] = {
    "reached": "Enough figures reached the goal.",
    "out-of-time": "The last turn ended before enough figures reached the goal.",
    "too-few": "Too few of the attacker's figures are left to take the goal.",
}


def markers(names: Sequence[str]) -> str:
    """They must be in order."""
    numbers = [number_of(name) for name in names]
    if numbers[-1] - numbers[0] + 1 == len(numbers) > LONGEST_RUN:
        return f"markers {numbers[0]} to {numbers[-1]}"
    return f"marker{'' if len(names) == 1 else 's'} {listed([str(number) for number in numbers])}"
