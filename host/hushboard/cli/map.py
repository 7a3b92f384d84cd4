"""`hushboard map`: make a map, check it, see what can be seen on it, and print it."""

from collections.abc import Iterable
from typing import Annotated

import typer

from hushboard.cli.data import maps_folder
from hushboard.cli.map_edit import edit
from hushboard.cli.map_import import import_grid
from hushboard.cli.map_options import LegendOption, MapsDataOption
from hushboard.cli.map_print import print_overlay
from hushboard.engine.catalogue import games, map_path
from hushboard.engine.map_check import all_faults, has_road_sight, likely_slips
from hushboard.engine.map_import import as_map_file, games_legend, with_places
from hushboard.errors import UserError
from hushboard.files import FileError
from hushboard.grid.maps import read_draft
from hushboard.grid.sight import Sight
from hushboard.grid.square import Square
from hushboard.grid.terrain import Terrain

app = typer.Typer(
    help="Make a map, check it, see what can be seen on it, and print it.", no_args_is_help=True
)

MapArgument = Annotated[
    str, typer.Argument(metavar="FILE", help="A TOML map, a bare grid as text or CSV, or a map's name.")
]

app.command()(edit)
app.command("import")(import_grid)


@app.command()
def check(
    file: MapArgument,
    legend: LegendOption = None,
    game: Annotated[str | None, typer.Option(metavar="NAME", help="Whose places the legend names.")] = None,
    data: MapsDataOption = None,
) -> None:
    """List every fault in a map, or say what a sound one holds."""
    draft = read_draft(map_path(file, maps_folder(data)), games_legend(legend, game))
    if draft.grid.places:
        # The other places can be given when it is imported.
        faults = as_map_file(with_places(draft, game, {}), missing=lambda _: None).faults
    else:
        faults = all_faults(draft)
    if faults:
        raise FileError(draft.path, *faults)
    terrain = Terrain(draft.finished().rows)
    sight = Sight(terrain)
    print(f"{file} is sound.")
    print(f"Squares: {terrain.width} wide and {terrain.height} high, {terrain.extent}")
    if has_road_sight(draft.tables):
        print(f"Floor: {len(terrain.open - terrain.roads)}")
        print(f"Road: {len(terrain.roads)}, straight stretches: {len(sight.stretches)}")
        print(f"Structures: {len(terrain.structures)}")
        print(f"Sites by section: {', '.join(str(len(sites)) for sites in terrain.sections)}")
    else:
        print(f"Open: {len(terrain.open)}")
        print(f"Structures: {len(terrain.structures)}")
    no_game = "none. To play on it, give it places with `map import` or `map edit`."
    print(f"Games: {_titles(draft.tables) or no_game}")
    for note in likely_slips(terrain, sight, draft.tables):
        print(f"Note: {note}")


@app.command()
def sight(
    file: MapArgument,
    squares: Annotated[list[str], typer.Argument(metavar="SQUARE...", help="Such as K17.")],
    legend: LegendOption = None,
    data: MapsDataOption = None,
) -> None:
    """List all that is seen from each square, that square included."""
    game_map = read_draft(map_path(file, maps_folder(data)), games_legend(legend)).finished()
    if not has_road_sight(game_map.tables):
        why = f"is for {_titles(game_map.tables)}, where sight does not run along rows, columns and roads"
        raise UserError(f"{file} {why}. Name a map for another game, or a bare grid.")
    terrain = Terrain(game_map.rows)
    if faults := [f"{file}: {fault}" for name in squares if (fault := _why_nobody_stands(name, terrain))]:
        raise UserError("\n".join(faults))
    seen = Sight(terrain).from_square
    for square in map(Square.parse, squares):
        print(f"{square}:", *seen(square))


app.command("print")(print_overlay)


def _titles(tables: Iterable[str]) -> str:
    return ", ".join(games()[name].title for name in tables if name in games())


def _why_nobody_stands(name: str, terrain: Terrain) -> str | None:
    try:
        square = Square.parse(name)
    except ValueError:
        return f"{name!r} is not a square of this map. Write a column letter and a row, {terrain.extent}."
    if square not in terrain.squares:
        return f"{square} is off the map. Name a square from {terrain.extent}."
    if square in terrain.structures:
        return f"{square} is a structure, so nobody can stand there. Name a floor or road square."
    return None
