"""What is offered is promised for good, so adding to it has to be a decision."""

from contextlib import closing

import pytest

import hushboard
import hushboard.testing
from hushboard.testing.rigs import open_rig
from tests.table.room import YARD


def test_the_public_names():
    assert " ".join(sorted(hushboard.__all__)) == (
        "Audience Colour Dice EVERYONE Effect Game IllegalAction Light Line NOBODY Option Result Rules "
        "Scene Seat Setup Square UserError new_game"
    )


def test_the_public_names_for_testing():
    assert sorted(hushboard.testing.__all__) == ["Board", "gamma"]


def test_the_fixtures_members(tmp_path):
    with closing(open_rig("virtual", None, operator=None)) as rig:
        members = {name for name in dir(hushboard.testing.Board(rig, tmp_path)) if not name.startswith("_")}
    declared_internal = {"rig", "host", "connect", "close"}
    assert " ".join(sorted(members - declared_internal)) == (
        "catch_up events height hint lift lights occupied place plug press preview reset show slide "
        "start_game unplug wait width"
    )


def test_an_action_may_hold_squares_instead_of_their_names():
    game = hushboard.new_game("specter-ops", map=YARD)
    game.play("agent", {"type": "sneak", "route": [hushboard.Square.parse("A2")]})
    assert game.view("agent")["agent"]["square"] == "A2"


def test_odd_arguments_get_our_own_errors():
    with pytest.raises(hushboard.IllegalAction, match="no seat"):
        hushboard.new_game("specter-ops").play(["agent"], {"type": "sneak", "route": []})
    with pytest.raises(hushboard.UserError, match="has no map"):
        hushboard.new_game("specter-ops", map="x" * 5000)
