"""`Game` and `new_game` with arguments that a program might well pass."""

import pytest

import hushboard
from tests.table.room import YARD


def test_an_action_may_hold_squares_instead_of_their_names():
    game = hushboard.new_game("specter-ops", map=YARD)
    game.play("agent", {"type": "sneak", "route": [hushboard.Square.parse("A2")]})
    assert game.view("agent")["agent"]["square"] == "A2"


def test_odd_arguments_get_our_own_errors():
    with pytest.raises(hushboard.IllegalAction, match="no seat"):
        hushboard.new_game("specter-ops").play(["agent"], {"type": "sneak", "route": []})
    with pytest.raises(hushboard.UserError, match="has no map"):
        hushboard.new_game("specter-ops", map="x" * 5000)
