"""`hushboard map check`."""

from collections.abc import Iterable

from hushboard.cli.data import maps_folder
from hushboard.cli.map.options import GameOption, LegendOption, MapArgument
from hushboard.cli.options import DataOption
from hushboard.engine.catalogue import games
from hushboard.engine.map_catalogue import map_path
from hushboard.engine.map_check import all_faults, has_road_sight, likely_slips
from hushboard.engine.map_import import as_map_file, games_legend, with_places
from hushboard.files import FileError
from hushboard.grid.maps import read_draft
from hushboard.grid.sight import Sight
from hushboard.grid.terrain import Terrain


def check(
    file: MapArgument,
    legend: LegendOption = None,
    game: GameOption = None,
    data: DataOption = None,
) -> None:
    """List a map's faults, or say what a sound one holds."""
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
    print(f"Games: {game_titles(draft.tables) or no_game}")
    for note in likely_slips(terrain, sight, draft.tables):
        print(f"Note: {note}")


def game_titles(tables: Iterable[str]) -> str:
    return ", ".join(games()[name].title for name in tables if name in games())
