"""Map files: a name, a grid, and a table for each game that can be played on it."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from hushboard.files import TomlFile, read_text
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


class _Heading(msgspec.Struct):
    name: str
    grid: str


def read_map(path: Path) -> MapFile:
    """A TOML map, or a bare grid as text or CSV. What a game's table means is that game's to check."""
    text = read_text(path)
    if path.suffix.lower() != ".toml" and not re.search(r"^\s*(format|grid)\s*=", text, re.MULTILINE):
        return MapFile(Map(path.stem, parse_grid(text, path)), None)
    toml = TomlFile(path, text, FORMAT)
    tables = {key: value for key, value in toml.data.items() if isinstance(value, dict)}
    heading = toml.convert({key: value for key, value in toml.data.items() if key not in tables}, _Heading)
    return MapFile(Map(heading.name, parse_grid(heading.grid, path, _first_grid_line(toml)), tables), toml)


def _first_grid_line(toml: TomlFile) -> int:
    line = toml.line_of("grid") or 1
    # TOML drops a line break that directly follows the opening quotes.
    return line + 1 if toml.lines[line - 1].endswith(('"""', "'''")) else line
