"""Bits of sentences, for any game's log and previews."""

from collections.abc import Sequence
from fractions import Fraction


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def percent(chance: Fraction) -> str:
    """Only what is certain is called 0 or 100."""
    rounded = round(100 * chance)
    return f"{min(max(rounded, 1), 99) if 0 < chance < 1 else rounded}%"


def inches(length: float) -> str:
    return f'{round(length, 1):g}"'
