"""Lists from spreadsheets: a player's own, and the samples."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import cast, get_args

from hushboard.engine.game_files import files_by_name
from hushboard.files import Fault
from hushboard.files.sheet_row import Row, folded
from hushboard.files.spreadsheet import Column, Spreadsheet
from hushboard.games.hunger_games.lists import limits
from hushboard.games.hunger_games.lists.profile import ArmyList, OrderType, Profile
from hushboard.games.hunger_games.map_table import Scenario

SAMPLES = Path(__file__).parents[1] / "data" / "lists"
COLUMNS = (
    Column("name", ("unit", "einheit")),
    Column("points", ("pts", "cost", "c", "punkte")),
    Column("swc", ("uwk",)),
    Column("arm", ("armour", "armor", "rüstung")),
    Column("wounds", ("w", "str", "wunden")),
    Column("order", ("order type", "befehl"), required=False),
    Column("skills", ("special skills", "fertigkeiten"), required=False),
    Column("availability", ("ava", "verfügbarkeit"), required=False),
)
_ORDERS = {order: order for order in get_args(OrderType)} | {"regulär": "regular", "irregulär": "irregular"}
_ANY_NUMBER = ("", "t", "total")


def read_list(text: str, file_name: str, scenario: Scenario) -> ArmyList:
    """From a file's bytes in base64. Raises FileError with every fault, of the file and of the list."""
    sheet = Spreadsheet.from_base64(text, file_name, COLUMNS)
    units = tuple(map(_profile, sheet.rows))
    for place, fault in limits.faults(units, scenario):
        sheet.faults.append(Fault(fault, None if place is None else sheet.rows[place].line))
    sheet.check()
    return units


def _profile(row: Row) -> Profile:
    is_unlimited = folded(row.text("availability", "")) in _ANY_NUMBER
    return Profile(
        name=row.text("name", ""),
        points=row.whole("points"),
        swc=row.number("swc", 0),
        arm=row.whole("arm", 0),
        wounds=row.whole("wounds", 1),
        order=cast(OrderType, row.choice("order", _ORDERS, "regular")),
        skills=tuple(row.tags("skills")),
        availability=None if is_unlimited else row.whole("availability", limits.MOST_LINES),
    )


@cache
def samples(scenario: Scenario) -> Mapping[str, ArmyList]:
    """By title, those that the scenario allows. Where that is none, one that any scenario does."""
    allowed = {}
    for name, path in files_by_name(SAMPLES, ".csv").items():
        sheet = Spreadsheet(path.read_bytes(), path.name, COLUMNS)
        units = tuple(map(_profile, sheet.rows))
        sheet.check()
        if not any(limits.faults(units, scenario)):
            allowed[name.replace("-", " ").capitalize()] = units
    return allowed or {"Volunteer": (Profile("Volunteer", points=1),)}
