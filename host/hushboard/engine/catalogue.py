"""Finding games, their maps and their options by name."""

import os
import re
from collections.abc import Mapping
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Any

from hushboard.engine.codec import decode_squares
from hushboard.engine.contract import MapFault, Rules, Setup
from hushboard.engine.game_files import files_by_name, find_file, own_or_file, read_file
from hushboard.engine.vetting import description_fault, vet_seats, watched
from hushboard.errors import UserError
from hushboard.files import Fault, FileError, did_you_mean
from hushboard.grid.maps import Draft, Map, read_draft

AnyRules = Rules[Any, Any, Any]
OWN_MAPS = "maps"
"""Within the data folder."""
_GROUP = "hushboard.games"
_LONGEST_NAME = 48
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


@cache
def _installed() -> dict[str, AnyRules | str]:
    return {point.name: _loaded(point) for point in entry_points(group=_GROUP)}


def game_names() -> list[str]:
    """Without loading any game, which `--help` should not wait for."""
    return sorted(entry_points(group=_GROUP).names)


def _loaded(point: EntryPoint) -> AnyRules | str:
    """Or else why not. One broken package must not keep the other games from being played."""
    try:
        rules = point.load()
        if not (isinstance(rules, Rules) and rules.name == point.name):
            cause = f"it is not a hushboard.Rules with the name {point.name!r}"
        elif fault := description_fault(rules):
            cause = fault
        else:
            return rules if point.value.startswith("hushboard.") else watched(rules)
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
    return f"The game {point.name} cannot be loaded from {point.value} ({cause}). Mend or uninstall it."


def games() -> dict[str, AnyRules]:
    found = [rules for rules in _installed().values() if isinstance(rules, Rules)]
    return {rules.name: rules for rules in sorted(found, key=lambda rules: (not rules.featured, rules.name))}


def broken_games() -> list[str]:
    return sorted(why for why in _installed().values() if isinstance(why, str))


def games_with_maps() -> dict[str, AnyRules]:
    return {name: rules for name, rules in games().items() if rules.maps}


def find_game(name: str) -> AnyRules:
    found = _installed().get(name) or f"There is no game {name!r}. {did_you_mean(name, games())}"
    if isinstance(found, str):
        raise UserError(found)
    return found


def map_paths(rules: AnyRules) -> dict[str, Path]:
    return files_by_name(rules.maps, ".toml")


def shipped_maps(rules: AnyRules) -> dict[str, Map]:
    """By name, the largest first."""
    if rules.maps is None:
        return {"board": Map("the board", rules.grid, {rules.name: {}})}
    maps = [(name, _shipped_map(path)) for name, path in map_paths(rules).items()]
    return dict(sorted(maps, key=lambda named: -named[1].width * named[1].height))


@cache
def _shipped_map(path: Path) -> Map:
    return read_draft(path).finished()


def shipped_map_paths() -> dict[str, Path]:
    return {name: path for rules in games().values() for name, path in map_paths(rules).items()}


def own_map_paths(folder: Path | None) -> dict[str, Path]:
    """The maps that the editor and `map import` have saved, and any that were put beside them."""
    return files_by_name(folder, ".toml")


def own_map_path(title: str, folder: Path) -> Path:
    """Where a map of that title is saved. Its name there is one that every system and shell allows."""
    name = "-".join(re.findall(r"[^\W_]+", title.lower()))[:_LONGEST_NAME].rstrip("-") or "map"
    is_taken = name in shipped_map_paths() or _WINDOWS_DEVICE.fullmatch(name)
    return folder / (f"my-{name}.toml" if is_taken else f"{name}.toml")


def map_path(name_or_path: str, folder: Path | None = None) -> Path:
    """A map that comes with any game, a file, or a map in `folder`. `./NAME` is always the file."""
    shipped, own = shipped_map_paths(), own_map_paths(folder)
    if path := shipped.get(name_or_path) or own_or_file(name_or_path, own):
        return path
    raise UserError(f"There is no map or file {name_or_path!r}. {did_you_mean(name_or_path, shipped | own)}")


def find_map(rules: AnyRules, name_or_path: str | os.PathLike[str] | None, folder: Path | None = None) -> Map:
    """A checked map that this game can be played on; by default its largest."""
    shipped, own = shipped_maps(rules), own_map_paths(folder)
    if name_or_path is None:
        return next(iter(shipped.values()))
    if isinstance(name_or_path, str) and name_or_path in shipped:
        return shipped[name_or_path]
    if rules.maps is None:
        raise UserError(f"{rules.title} has no maps to choose from. Leave the map out.")
    name = os.fspath(name_or_path)
    path = own_or_file(name, own)
    if path is None:
        cure = did_you_mean(name, [*shipped, *own])
        raise UserError(f"{rules.title} has no map {name!r}, and no file has that name. {cure}")
    return playable_map(rules, read_draft(path))


def playable_map(rules: AnyRules, draft: Draft) -> Map:
    """Raises FileError. Other games' tables are not looked at."""
    game_map = draft.finished()
    if draft.toml is None:
        cure = f"Give it a [{rules.name}] table with `hushboard map import` or `hushboard map edit`."
        raise FileError(draft.path, Fault(f"a bare grid cannot be played. {cure}"))
    if rules.name not in game_map.tables:
        cure = "Add one with `hushboard map edit`, or play a game that the map was made for."
        raise FileError(draft.path, Fault(f"has no [{rules.name}] table. {cure}"))
    draft.toml.convert(game_map.tables[rules.name], rules.map_table, rules.name, decode_squares)
    if faults := [placed_fault(fault, rules, draft) for fault in rules.check_map(game_map)]:
        raise FileError(draft.path, *faults)
    return game_map


def placed_fault(fault: MapFault, rules: AnyRules, draft: Draft) -> Fault:
    """At the line of its key or, in the grid, of its square."""
    square, toml = fault.square, draft.toml
    if fault.key == "grid" and square and square.row < len(draft.grid.lines):
        return Fault(fault.message, draft.grid.lines[square.row], square.name)
    line = toml.line_of(fault.key, "" if fault.key == "grid" else rules.name) if toml else None
    return Fault(fault.message, line, square.name if square else None)


def make_setup(
    rules: AnyRules, players: int | None, game_map: Map, options: Mapping[str, str], data: Path | None = None
) -> Setup:
    """An option that chooses a file takes a path, or a name: a shipped file's, or one's in `data`."""
    if players is None:
        players = rules.players[0]
    if type(players) is not int or players not in rules.players:
        fewest, most = rules.players[0], rules.players[-1]
        allowed = f"{fewest} to {most}" if fewest < most else fewest
        raise UserError(f"{rules.title} is for {allowed} players, not {players!r}.")
    _check_options(rules, options)
    chosen = {key: options.get(key, option.values[0]) for key, option in rules.options.items()}
    paths = {key: find_file(rules, key, options.get(key), data) for key in rules.files}
    files = {key: read_file(rules.files[key], path) for key, path in paths.items()}
    # Other games' tables were not checked, so they stay out of the save.
    own_map = Map(game_map.name, game_map.rows, {rules.name: game_map.tables[rules.name]})
    setup = Setup(players, own_map, chosen | {key: path.stem for key, path in paths.items()}, files)
    rules.check_setup(setup)
    vet_seats(rules, list(rules.seats(rules.start(setup))))
    return setup


def seated_sides(rules: AnyRules, setup: Setup) -> list[str]:
    seated = {seat.side for seat in rules.seats(rules.start(setup))}
    return [side for side in rules.sides if side in seated]


def _check_options(rules: AnyRules, options: Mapping[str, str]) -> None:
    known = [*rules.options, *rules.files]
    for key, value in options.items():
        if key not in known:
            cure = did_you_mean(key, known) if known else "It has none, so leave it out."
            raise UserError(f"{rules.title} has no option {key!r}. {cure}")
        if key in rules.options and value not in rules.options[key].values:
            cure = did_you_mean(str(value), rules.options[key].values)
            raise UserError(f"The option {key} cannot be {value!r}. {cure}")
