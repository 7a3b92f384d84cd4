"""The owner's maps and other files as the lobby lists them. A file is read again only when it has changed."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

from hushboard.engine.catalogue import AnyRules, games_with_maps
from hushboard.engine.contract import FileKind
from hushboard.engine.game_files import files_by_name, read_file
from hushboard.engine.map_catalogue import own_map_paths, playable_map
from hushboard.files import FileError
from hushboard.grid.maps import Map, read_draft

Reading = TypeVar("Reading")
_ByGame = dict[str, Map | None]
"""None for a game that the map is meant for, but cannot be played in yet."""


class _Readings(Generic[Reading]):
    def __init__(self, read: Callable[[Path], Reading]) -> None:
        self._read = read
        self._known: dict[Path, tuple[object, Reading]] = {}

    def of(self, paths: Mapping[str, Path]) -> dict[str, Reading]:
        readings = {}
        for name, path in paths.items():
            try:
                status = path.stat()
            except OSError:
                continue
            stamp = (status.st_ino, status.st_mtime_ns, status.st_size)
            if path not in self._known or self._known[path][0] != stamp:
                self._known[path] = stamp, self._read(path)
            readings[name] = self._known[path][1]
        return readings


class OwnMaps:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._readings = _Readings(_by_game)

    def playable(self, rules: AnyRules) -> dict[str, Map]:
        return {name: game_map for name, maps in self._all().items() if (game_map := maps.get(rules.name))}

    def unplayable(self, rules: AnyRules) -> list[str]:
        return [name for name, maps in self._all().items() if rules.name in maps and not maps[rules.name]]

    def _all(self) -> dict[str, _ByGame]:
        return self._readings.of(own_map_paths(self._folder))


class OwnFiles:
    """Those of one kind, such as one game's decks."""

    def __init__(self, folder: Path, kind: FileKind) -> None:
        self.folder = folder
        self._suffix = kind.suffix
        self._readings = _Readings(partial(_faults, kind))

    def sound(self) -> dict[str, Path]:
        paths = files_by_name(self.folder, self._suffix)
        return {name: paths[name] for name, faults in self._readings.of(paths).items() if not faults}

    def faulty(self) -> dict[str, list[str]]:
        readings = self._readings.of(files_by_name(self.folder, self._suffix))
        return {name + self._suffix: faults for name, faults in readings.items() if faults}


def _by_game(path: Path) -> _ByGame:
    games = games_with_maps()
    try:
        draft = read_draft(path)
    except FileError:
        return dict.fromkeys(games)
    maps: _ByGame = dict.fromkeys(draft.tables.keys() & games.keys() or games)
    for name in maps:
        try:
            maps[name] = playable_map(games[name], draft)
        except FileError:
            continue
    return maps


def _faults(kind: FileKind, path: Path) -> list[str]:
    try:
        read_file(kind, path)
    except FileError as error:
        return str(FileError(path.name, *error.faults)).split("\n")
    return []
