"""Which line of a TOML text each key and each item stands on. tomllib gives only the values."""

import re
import tomllib
from collections import Counter

Place = tuple[str, ...]
"""Keys from the outside in. An array's items are numbered from 0, in digits."""

_TOKEN = re.compile(
    "|".join(
        (
            r'"""(?:\\.|[^\\])*?"{3,5}',
            r"'''.*?'{3,5}",
            r'"(?:\\.|[^\\"])*"',
            r"'[^']*'",
            r"#[^\n]*",
            r"[\n\[\]{}=,]",
            r"""[^\s\[\]{}=,#"']+""",
        )
    ),
    re.DOTALL,
)


def lines_by_place(text: str) -> dict[Place, int]:
    """The text must be valid TOML. A table stands where it is first named."""
    return _Scan(text).lines


class _Scan:
    def __init__(self, text: str) -> None:
        self.lines: dict[Place, int] = {}
        self._tokens = (found[0] for found in _TOKEN.finditer(text) if not found[0].startswith("#"))
        self._line, self._token = 1, ""
        self._headed: Counter[Place] = Counter()
        table: Place = ()
        self._advance()
        while self._skip("\n"):
            if self._token == "[":
                table = self._heading()
            else:
                self._setting(table)

    def _advance(self) -> None:
        self._line += self._token.count("\n")
        self._token = next(self._tokens, "")

    def _skip(self, *tokens: str) -> str:
        while self._token in tokens:
            self._advance()
        return self._token

    def _note(self, place: Place) -> None:
        for length in range(1, len(place) + 1):
            self.lines.setdefault(place[:length], self._line)

    def _keys(self) -> Place:
        typed = ""
        while self._token not in ("=", "]"):
            typed += self._token
            self._advance()
        keys, rest = [], tomllib.loads(f"{typed} = 0")
        while rest:
            ((key, rest),) = rest.items()
            keys.append(key)
        return tuple(keys)

    def _heading(self) -> Place:
        self._advance()
        is_an_item = self._token == "["
        self._skip("[")
        keys = self._keys()
        place: Place = ()
        for depth, key in enumerate(keys, start=1):
            place += (key,)
            self._headed[place] += is_an_item and depth == len(keys)
            if self._headed[place]:
                place += (str(self._headed[place] - 1),)
        self._note(place)
        self._skip("]")
        return place

    def _setting(self, table: Place) -> None:
        place = table + self._keys()
        self._advance()
        self._value(place)

    def _value(self, place: Place) -> None:
        self._note(place)
        closing = {"[": "]", "{": "}"}.get(self._token)
        self._advance()
        if closing is None:
            # A date and its time may stand apart.
            while self._token not in ("", "\n", ",", "]", "}"):
                self._advance()
            return
        index = 0
        while self._skip("\n", ",") != closing:
            if closing == "]":
                self._value((*place, str(index)))
            else:
                self._setting(place)
            index += 1
        self._advance()
