"""`hushboard map sight`."""

from typing import Annotated

import typer

from hushboard.cli.data import maps_folder
from hushboard.cli.map.check import game_titles
from hushboard.cli.map.options import LegendOption, MapArgument
from hushboard.cli.options import DataOption
from hushboard.engine.map_catalogue import map_path
from hushboard.engine.map_check import has_road_sight
from hushboard.engine.map_import import games_legend
from hushboard.errors import UserError
from hushboard.grid.maps import read_draft
from hushboard.grid.sight import Sight
from hushboard.grid.square import Square
from hushboard.grid.terrain import Terrain


def sight(
    file: MapArgument,
    squares: Annotated[list[str], typer.Argument(metavar="SQUARE", help="Such as K17.")],
    legend: LegendOption = None,
    data: DataOption = None,
) -> None:
    """List the squares that are seen from a square."""
    game_map = read_draft(map_path(file, maps_folder(data)), games_legend(legend)).finished()
    if not has_road_sight(game_map.tables):
        why = f"is for {game_titles(game_map.tables)}, where sight does not run along rows, columns and roads"
        raise UserError(f"{file} {why}. Name a map for another game, or a bare grid.")
    terrain = Terrain(game_map.rows)
    if faults := [f"{file}: {fault}" for name in squares if (fault := _why_nobody_stands(name, terrain))]:
        raise UserError("\n".join(faults))
    seen = Sight(terrain).from_square
    for square in map(Square.parse, squares):
        print(f"{square}:", *seen(square))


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
