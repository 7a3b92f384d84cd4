"""Map files: a name, a grid, and a table for each game that can be played on it."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from hushboard.files import Fault, FileError, TomlFile, read_text
from hushboard.grid.grid_text import parse_grid

FORMAT = 1


class Map(msgspec.Struct, frozen=True):
    """Plain data, so that a saved game can hold its own copy."""

    name: str
    rows: tuple[str, ...]
    tables: dict[str, dict[str, Any]] = {}

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)


@dataclass(frozen=True)
class MapFile:
    map: Map
    toml: TomlFile | None
    """None for a bare grid."""


@dataclass(frozen=True)
class Draft:
    """As much of a map file as could be read, and what is wrong with the rest."""

    name: str
    rows: tuple[str, ...] | None
    tables: dict[str, dict[str, Any]]
    toml: TomlFile | None
    faults: tuple[Fault, ...] = ()


class _Heading(msgspec.Struct):
    name: str
    grid: str


def read_map(path: Path) -> MapFile:
    """A TOML map, or a bare grid as text or CSV. What a game's table means is that game's to check."""
    draft = read_draft(path)
    if draft.faults or draft.rows is None:
        raise FileError(path, *draft.faults)
    return MapFile(Map(draft.name, draft.rows, draft.tables), draft.toml)


def read_draft(path: Path) -> Draft:
    """Raises FileError only for faults that leave nothing else to check."""
    text = read_text(path)
    if path.suffix.lower() != ".toml" and not re.search(r"^\s*(format|grid)\s*=", text, re.MULTILINE):
        return Draft(path.stem, parse_grid(text, path), {}, None)
    toml = TomlFile(path, text, FORMAT)
    tables = {key: value for key, value in toml.data.items() if isinstance(value, dict)}
    heading = {key: value for key, value in toml.data.items() if key not in tables}
    name, rows = path.stem, None
    faults: list[Fault] = []
    try:
        name = toml.convert(heading, _Heading).name
    except FileError as error:
        faults += error.faults
    if isinstance(heading.get("grid"), str):
        try:
            rows = parse_grid(heading["grid"], path, _first_grid_line(toml))
        except FileError as error:
            faults += error.faults
    return Draft(name, rows, tables, toml, tuple(faults))


def _first_grid_line(toml: TomlFile) -> int:
    line = toml.line_of("grid") or 1
    # TOML drops a line break that directly follows the opening quotes.
    return line + 1 if toml.lines[line - 1].endswith(('"""', "'''")) else line
