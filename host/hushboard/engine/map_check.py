"""Everything that is wrong with a map file, for all the games that it has a table for."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from hushboard.engine.catalogue import AnyRules, games, map_faults, map_paths
from hushboard.engine.codec import decode_squares, from_json
from hushboard.errors import UserError
from hushboard.files import Fault, FileError, TomlFile, did_you_mean, means_a_file
from hushboard.grid.maps import Draft, Map, MapFile, read_draft
from hushboard.grid.routes import regions
from hushboard.grid.terrain import Terrain


def map_path(name_or_path: str) -> Path:
    """A map that comes with any game, or else a file. `./NAME` is always the file."""
    shipped = {name: path for rules in games().values() for name, path in map_paths(rules).items()}
    if name_or_path in shipped:
        return shipped[name_or_path]
    path = Path(name_or_path)
    if not means_a_file(path):
        raise UserError(f"There is no map or file {name_or_path!r}. {did_you_mean(name_or_path, shipped)}")
    return path


def checked_map(path: Path) -> Map:
    """Raises FileError with every fault that can be found before the others are mended."""
    draft = read_draft(path)
    faults = list(draft.faults)
    if draft.toml:
        for name in draft.tables:
            faults += _table_faults(draft, draft.toml, name)
    # A game judges what can be reached from its own start.
    if draft.rows and not draft.tables.keys() & games().keys():
        faults += _grid_faults(Terrain(draft.rows))
    if faults or draft.rows is None:
        raise FileError(path, *faults)
    return Map(draft.name, draft.rows, draft.tables)


def _grid_faults(terrain: Terrain) -> Iterator[Fault]:
    if not terrain.open:
        yield Fault("every square is a structure. Write . for floor and = for road.")
        return
    for site in terrain.sites - regions(terrain.open)[0].grown():
        yield Fault(f"nobody can get next to the site on {site}. Open a way to it.")


def _table_faults(draft: Draft, toml: TomlFile, name: str) -> Iterator[Fault]:
    if name not in games():
        yield Fault(f"[{name}] is not an installed game. {did_you_mean(name, games())}", toml.line_of(name))
        return
    rules, table = games()[name], draft.tables[name]
    try:
        toml.convert(table, rules.map_table, name, decode_squares)
    except FileError as error:
        yield from error.faults
    # The keys that are sound can still be held against the grid.
    fields = msgspec.structs.fields(rules.map_table)
    sound = _sound_keys(rules, table)
    if draft.rows and all(field.encode_name in sound for field in fields if field.required):
        lines_at_fault = {toml.line_of(key, name) for key in table if key not in sound}
        faults = map_faults(rules, MapFile(Map(draft.name, draft.rows, {name: sound}), toml))
        yield from (fault for fault in faults if fault.line not in lines_at_fault)


def _sound_keys(rules: AnyRules, table: dict[str, Any]) -> dict[str, Any]:
    sound = {}
    for field in msgspec.structs.fields(rules.map_table):
        try:
            from_json(table[field.encode_name], field.type)
        except (KeyError, msgspec.ValidationError):
            continue
        sound[field.encode_name] = table[field.encode_name]
    return sound
