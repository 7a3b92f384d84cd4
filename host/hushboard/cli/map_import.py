"""`hushboard map import`: a typed grid as a map file."""

import os
import shlex
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from hushboard.cli.arguments import key_values
from hushboard.cli.data import maps_folder
from hushboard.cli.map_options import LegendOption, MapsDataOption
from hushboard.engine.catalogue import map_path, own_map_path
from hushboard.engine.map_check import likely_slips
from hushboard.engine.map_fields import MapField
from hushboard.engine.map_import import as_map_file, games_legend, with_places
from hushboard.errors import UserError, as_text
from hushboard.files import FileError, save_text
from hushboard.grid.maps import read_draft
from hushboard.grid.sight import Sight
from hushboard.grid.terrain import Terrain


def import_grid(
    file: Annotated[str, typer.Argument(metavar="GRID", help="A grid as text, or a spreadsheet's CSV.")],
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="MAP.toml", help="By default among your own maps, in the lobby.", readable=False
        ),
    ] = None,
    name: Annotated[
        str | None, typer.Option(help="What the screens call it. By default as the file.")
    ] = None,
    legend: LegendOption = None,
    settings: Annotated[
        list[str] | None,
        typer.Option(
            "--set", metavar="KEY=VALUE", help="A place or a number, like exits=A3,W3. May be repeated."
        ),
    ] = None,
    game: Annotated[str | None, typer.Option(metavar="NAME", help="Whose places these are.")] = None,
    data: MapsDataOption = None,
) -> None:
    """Turn a grid that was typed into a spreadsheet or a text file into a map file."""
    folder = maps_folder(data)
    draft = read_draft(map_path(file, folder), games_legend(legend, game))
    draft = replace(draft, name=_printable((name or "").strip() or draft.name))
    imported = as_map_file(with_places(draft, game, key_values("--set", settings)), _missing)
    if imported.faults:
        raise FileError(draft.path, *imported.faults)
    target = out or own_map_path(draft.name, folder)
    if target.suffix.lower() != ".toml":
        raise UserError(f"{target}: a map file is TOML. Give --out a name that ends in .toml.")
    if out and not os.path.isdir(out.parent):
        raise UserError(f"{out}: there is no folder {out.parent}. Make it, or name another with --out.")
    kept = save_text(target, imported.text, keep_old=True)
    game_map = imported.map
    print(f"Wrote {target}: {game_map.name}, {game_map.width} wide and {game_map.height} high.")
    if kept:
        print(f"The file that was there is now {kept}.")
    for line in draft.grid.left_out:
        print(f"Left out as a title or a note: {as_text(line)}")
    terrain = Terrain(game_map.rows)
    for note in likely_slips(terrain, Sight(terrain), game_map.tables):
        print(f"Note: {note}")
    named = shlex.join([str(out)] if out else [target.stem, *(["--data", str(data)] if data else [])])
    if game_map.tables:
        print(f"To play: hushboard play {next(iter(game_map.tables))} --map {named}")
    else:
        print(f"It has no game's places yet. To add them: hushboard map edit {named}")


def _printable(name: str) -> str:
    """A file's name may hold bytes that are no text."""
    return name.encode(errors="replace").decode()


def _missing(field: MapField) -> str:
    if not field.is_place:
        return f"{field.key} is missing. Give --set {field.key}=VALUE."
    cure = f"Give --set {field.key}=SQUARE, or mark it and give --legend SYMBOL={field.key}."
    return f"{field.key} is missing. {cure}"
