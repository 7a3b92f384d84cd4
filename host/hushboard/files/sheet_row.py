"""One row of a spreadsheet, and its cells as numbers, ticks and words."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from hushboard.files.faults import Fault, did_you_mean

_DIGITS = r"(?:[0-9]{1,9}(?:[.,][0-9]{0,20})?|[.,][0-9]{1,20})"
_EXPONENT = r"(?:[Ee][+-]?0{0,2}[0-9])?"
# A sign, a unit (8") and a spreadsheet's guard against formulas ('+1) are allowed round it.
_NUMBER = re.compile(rf"""'?([+-]?{_DIGITS}{_EXPONENT})\s*(?:"|'')?""")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}[.,]000")
"""One or a thousand, by the owner's language."""
_NOTHING = ("", "-", "\N{EN DASH}", "\N{EM DASH}")
# Spreadsheets save TRUE and FALSE in their owner's language.
_YES = "yes y x 1 true ja j wahr oui vrai si vero verdadero verdadeiro sim sand sant waar \u2713 \u2714"
_NO = "no n 0 false nein falsch non faux falso nao nej falsk falskt nee onwaar"


def folded(words: str) -> str:
    """Without case, accents, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", words).casefold()))


@dataclass(frozen=True)
class Row:
    """A blank cell gives `default`. Without one it is a fault, as is a cell that cannot be read."""

    line: int
    cells: Mapping[str, str]
    """By column name."""
    faults: list[Fault]
    """Those of the whole sheet."""
    perhaps_split: frozenset[str] = frozenset()
    """Columns whose cell and the next may be the halves of one number, typed as 1,5 among commas."""

    def fault(self, message: str) -> None:
        self.faults.append(Fault(message, self.line))

    def text(self, column: str, default: str | None = None) -> str:
        text = " ".join(self.cells.get(column, "").split())
        if not text and default is None:
            self.fault(f"{column} is blank. Fill it in.")
        return text or default or ""

    def number(self, column: str, default: float | None = None) -> float:
        """`1,5` and `1.5` alike."""
        found = self._fraction(column, default is None)
        if column in self.perhaps_split:
            whole = self.cells[column]
            self.fault(f"{column} may be {whole} or {whole},5. Write {whole}.0 or {whole}.5.")
        return float(default or 0) if found is None else float(found)

    def whole(self, column: str, default: int | None = None) -> int:
        found = self._fraction(column, default is None)
        if found is not None and (found.denominator != 1 or _THOUSANDS.fullmatch(self.cells[column])):
            self.fault(f"{column} is {self.cells[column]!r}. Write a whole number, in digits alone.")
        return (default or 0) if found is None else int(found)

    def tick(self, column: str) -> bool:
        """A blank cell means no."""
        text = self.text(column, "")
        word = folded(text) or text
        if text not in _NOTHING and word not in f"{_YES} {_NO}".split():
            self.fault(f"{column} is {text!r}. Write yes or no.")
        return word in _YES.split()

    def choice(
        self, column: str, values: Iterable[str] | Mapping[str, str], default: str | None = None
    ) -> str:
        """One of `values`, however it is capitalised or spaced. A mapping leads from spellings to values."""
        meanings = values if isinstance(values, Mapping) else {value: value for value in values}
        text = self.text(column, default)
        for spelling, value in meanings.items():
            if folded(spelling) == folded(text):
                return value
        if text and text != default and (default is None or text not in _NOTHING):
            cure = did_you_mean(text, dict.fromkeys(meanings.values()))
            self.fault(f"{column} cannot be {text!r}. {cure}")
        return next(iter(meanings.values())) if default is None else default

    def tags(self, column: str) -> list[str]:
        """Words set apart by commas, semicolons, bars or line breaks, except within brackets."""
        parts = re.split(r"[,;|\n](?![^()]*\))", self.cells.get(column, ""))
        tags = [tag for part in parts if (tag := " ".join(part.split())) not in _NOTHING]
        if len(tags) == 1 and tags[0].isdecimal():
            self.fault(f"{column} is the number {tags[0]}, so a cell has slipped. Write any 1,5 as 1.5.")
        return tags

    def _fraction(self, column: str, is_needed: bool) -> Fraction | None:
        text = self.text(column, None if is_needed else "")
        if found := _NUMBER.fullmatch(text.replace("\N{MINUS SIGN}", "-")):
            return Fraction(found[1].replace(",", "."))
        if text and (is_needed or text not in _NOTHING):
            self.fault(f"{column} is {text!r}, which is not a number. Write it in digits.")
        return None
