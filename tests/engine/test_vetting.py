"""An author's slips are named with their cure, before anything is saved or shown."""

from dataclasses import replace
from importlib.metadata import EntryPoint
from runpy import run_path
from types import MappingProxyType, SimpleNamespace

import pytest
from msgspec import Struct

import hushboard
from hushboard.engine import catalogue
from tests.manual.pages import EXAMPLE_GAME

NAMES = run_path(EXAMPLE_GAME / "treasure" / "__init__.py")
PIRATE, DIGGER = NAMES["SEATS"]
E2 = hushboard.Square.parse("E2")


class Untagged(Struct):
    pass


class Namesake(Struct, tag="dig"):
    pass


class WithList(NAMES["State"], frozen=True):
    holes: list = []  # noqa: RUF012


def in_place(state, event):
    state.holes.append(NAMES["Dug"](E2, 1))
    return state


def resolve_in_place(truth, *_):
    yield hushboard.EVERYONE, NAMES["Buried"]()
    in_place(truth, None)


@pytest.fixture
def bury(monkeypatch):
    """Makes the first move of the manual's example game, with some of its fields changed."""

    def play(**changes):
        monkeypatch.setattr(EntryPoint, "load", lambda _point: replace(NAMES["TREASURE"], **changes))
        monkeypatch.setattr(catalogue, "entry_points", lambda group: [EntryPoint("treasure", "x:Y", group)])
        monkeypatch.setattr(catalogue, "_installed", catalogue._installed.__wrapped__)
        game = hushboard.new_game("treasure")
        game.play("pirate", {"type": "bury", "square": "E2"})
        return game

    return play


@pytest.mark.parametrize(
    ("changes", "cure"),
    [
        ({"players": 2}, r"such as range\(2, 3\)"),
        ({"players": range(2, 2)}, r"such as range\(2, 3\)"),
        ({"events": NAMES["Event"] | Untagged}, "each of its events must be a msgspec.Struct with a tag"),
        ({"actions": NAMES["Action"] | Namesake}, "each of its actions .* a tag of its own"),
        ({"sides": ("pirate", "diggers")}, "seats digger on the side 'digger'. Add it to `sides`"),
    ],
)
def test_a_game_that_is_wrongly_described_does_not_start(bury, changes, cure):
    with pytest.raises(hushboard.UserError, match=cure):
        bury(**changes)


@pytest.mark.parametrize(
    ("changes", "cure"),
    [
        ({"events": NAMES["Buried"] | NAMES["Dug"]}, "never load its event ChestAt again"),
        ({"resolve": lambda *_: [("pirate", NAMES["Buried"]())]}, r"such as \(seat,\)"),
        ({"resolve": lambda *_: [(("parrot",), NAMES["Buried"]())]}, "to .*parrot"),
        ({"resolve": lambda *_: [(("pirate",), NAMES["Dug"](E2, 1.5))]}, "never load this Dug again"),
        ({"start": lambda _setup: WithList(), "apply": in_place}, "apply changed the state"),
        ({"start": lambda _setup: WithList(), "resolve": resolve_in_place}, "resolve changed the state"),
        ({"seats": lambda _state: [PIRATE._replace(secretive=False), DIGGER]}, "Set secretive=True"),
    ],
)
def test_an_event_that_could_not_be_loaded_or_kept_secret_never_happens(bury, changes, cure):
    with pytest.raises(RuntimeError, match=cure) as slip:
        bury(**changes)
    assert "E2" not in str(slip.value)


@pytest.mark.parametrize(
    "holes",
    [[], [SimpleNamespace(steps=1, square=hushboard.Square(0, 0), mark=object())], MappingProxyType({})],
    ids=["a list", "no equal copy", "no copy"],
)
def test_a_state_that_is_left_alone_may_hold_anything(bury, holes):
    assert bury(start=lambda _setup: WithList(holes=holes)).view("pirate")["chest"] == "E2"


def test_an_ended_game_stays_ended_even_if_its_check_allows_everything(bury):
    game = bury(check=lambda *_: None)
    game.play("digger", {"type": "dig", "square": "E2"})
    with pytest.raises(hushboard.IllegalAction, match="is over"):
        game.play("digger", {"type": "dig", "square": "A1"})
