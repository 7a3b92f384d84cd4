"""Bits of sentences."""

from collections.abc import Sequence
from fractions import Fraction

from hushboard.games.night_raid.events import Ending
from hushboard.games.night_raid.seats import number_of

LONGEST_RUN = 4
REASONS: dict[Ending, str] = {
    "reached": "Enough figures reached the goal.",
    "out-of-time": "The last turn ended before enough figures reached the goal.",
    "too-few": "Too few of the attacker's figures are left to take the goal.",
}


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def markers(names: Sequence[str]) -> str:
    """They must be in order."""
    numbers = [number_of(name) for name in names]
    if numbers[-1] - numbers[0] + 1 == len(numbers) > LONGEST_RUN:
        return f"markers {numbers[0]} to {numbers[-1]}"
    return f"marker{'' if len(names) == 1 else 's'} {listed([str(number) for number in numbers])}"


def percent(chance: Fraction) -> str:
    """Only what is certain is called 0 or 100."""
    rounded = round(100 * chance)
    return f"{min(max(rounded, 1), 99) if 0 < chance < 1 else rounded}%"


def inches(length: float) -> str:
    return f'{round(length, 1):g}"'
