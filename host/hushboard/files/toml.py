"""TOML files to typed values, with every fault reported at once and by line."""

import re
import tomllib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Self, TypeVar

import msgspec

from hushboard.files.faults import Fault, FileError, did_you_mean
from hushboard.files.text import read_text

Shape = TypeVar("Shape", bound=msgspec.Struct)
Hook = Callable[[type, Any], Any]

_PLAIN_WORDS = {
    "`int`": "a whole number",
    "`float`": "a number with a decimal point",
    "`str`": "text in quotes",
    "`bool`": "true or false",
    "`array`": "a list in [ ]",
    "`object`": "a table",
}


class TomlFile:
    """A parsed file whose `format` this version understands. `data` holds its other keys."""

    def __init__(self, path: Path, text: str, newest_format: int) -> None:
        self.path = path
        self.lines = text.split("\n")
        try:
            self.data: dict[str, Any] = tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            raise FileError(path, self._syntax_fault(str(error))) from None
        except (RecursionError, ValueError):
            fault = Fault(
                "not valid TOML: a number is too long, or brackets go too deep. Look for a stuck key."
            )
            raise FileError(path, fault) from None
        self.format = self._checked_format(self.data.pop("format", None), newest_format)

    @classmethod
    def read(cls, path: Path, newest_format: int) -> Self:
        return cls(path, read_text(path), newest_format)

    def line_of(self, key: str, table: str = "") -> int | None:
        """The line that sets `key` in `[table]`, or else the line of that table's heading."""
        current, heading_line = "", None
        for number, line in enumerate(self.lines, start=1):
            if heading := re.match(r"""\s*\[+\s*["']?([\w.-]+)["']?\s*\]+\s*(#.*)?$""", line):
                current = heading[1]
                if current == table or (not table and current == key):
                    heading_line = heading_line or number
            elif current == table and re.match(rf"""\s*["']?{re.escape(key)}["']?\s*=""", line):
                return number
        return heading_line

    def convert(
        self, data: Mapping[str, Any], shape: type[Shape], table: str = "", hook: Hook | None = None
    ) -> Shape:
        """`data`, which stands under `[table]`, as a `shape`. Raises FileError with all its faults."""
        # msgspec stops at the first fault, so each key is converted alone.
        fields = {field.encode_name: field for field in msgspec.structs.fields(shape)}
        where = f" in [{table}]" if table else ""
        faults = [
            Fault(f"{key!r} is missing{where}. Add a line `{key} = ...`.", self.line_of(key, table))
            for key, field in fields.items()
            if field.required and key not in data
        ]
        values = {}
        for key, value in data.items():
            line = self.line_of(key, table)
            if key not in fields:
                faults.append(Fault(f"unknown key {key!r}{where}. {did_you_mean(key, fields)}", line))
                continue
            try:
                values[fields[key].name] = msgspec.convert(value, fields[key].type, dec_hook=hook)
            except msgspec.ValidationError as error:
                faults.append(Fault(f"{key}{where}: {_in_plain_words(str(error))}", line))
        if faults:
            raise FileError(self.path, *faults)
        return shape(**values)

    def _checked_format(self, found: object, newest: int) -> int:
        if type(found) is int and 1 <= found <= newest:
            return found
        if type(found) is int and found > newest:
            message = f"is in format {found}, but this Hushboard reads up to {newest}. Update Hushboard."
        elif found is None:
            message = f"has no format number. Add `format = {newest}` as its first line."
        else:
            message = f"{found!r} is not a format number. Write `format = {newest}`."
        raise FileError(self.path, Fault(message, self.line_of("format")))

    def _syntax_fault(self, message: str) -> Fault:
        place = re.search(r" \(at line (\d+), column \d+\)", message)
        line = int(place[1]) if place else None
        cure = 'Write settings as `key = value`, with text in "straight quotes".'
        if line and "\N{NO-BREAK SPACE}" in self.lines[line - 1]:
            cure = (
                "The line holds a no-break space, as text copied from a page often does. Retype its spaces."
            )
        return Fault(f"not valid TOML: {message.replace(place[0], '') if place else message}. {cure}", line)


def _in_plain_words(message: str) -> str:
    message = re.sub(r" - at `\$\[(\d+)\].*`", lambda at: f" (item {int(at[1]) + 1})", message)
    message = message.replace(" | null`", "`")
    for jargon, words in _PLAIN_WORDS.items():
        message = message.replace(jargon, words)
    return message.replace("Expected", "expected").replace("Invalid enum", "unknown").rstrip(".") + "."
