"""Bits of sentences."""

from collections.abc import Sequence
from fractions import Fraction

from hushboard.games.night_raid.events import Ending
from hushboard.games.night_raid.seats import number_of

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
    return f"marker{'' if len(names) == 1 else 's'} {listed([str(number_of(name)) for name in names])}"


def percent(chance: Fraction) -> str:
    """Only what is certain is called 0 or 100."""
    rounded = round(100 * chance)
    return f"{min(max(rounded, 1), 99) if 0 < chance < 1 else rounded}%"


def inches(length: float) -> str:
    return f'{round(length, 1):g}"'
