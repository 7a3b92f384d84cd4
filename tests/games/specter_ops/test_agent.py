"""The order of a round, and the agent's turn."""

import pytest

from hushboard.games.specter_ops import events

from .evening import Evening


def test_the_agent_acts_first_then_each_hunter_once_in_any_order():
    game = Evening()
    assert game.match.waiting_for == ["agent"]
    with game.refused("agent moves first"):
        game.drive("blue", "H7")
    game.sneak()
    assert game.match.waiting_for == ["blue", "orange"]
    with game.refused("already acted"):
        game.sneak()
    game.drive("orange", "H7")
    with game.refused("already acted"):
        game.drive("orange", "H8")
    game.drive("blue", "H8")
    assert (game.table["round"], game.match.waiting_for) == (2, ["agent"])


@pytest.mark.parametrize("square", ["D3", "E3", "F3", "D4", "F4", "D5", "E5", "F5"])
def test_a_step_goes_to_any_of_the_eight_neighbours(square):
    game = Evening(start="E4")
    game.sneak(square)
    assert game.view("agent")["agent"]["square"] == square


def test_a_step_may_slip_diagonally_between_two_structures():
    game = Evening(rows=(".#.1.2", "#.....", "==.3.4"), start="A1", vehicle="A3")
    game.sneak("B2")
    assert game.view("agent")["agent"]["square"] == "B2"


@pytest.mark.parametrize(
    ("route", "end"), [("", "B3"), ("C3", "C3"), ("C3 D3 E3 F3", "F3"), ("C3 B3 C3 B3", "B3")]
)
def test_the_agent_takes_none_to_four_steps(route, end):
    game = Evening()
    game.sneak(route)
    assert game.view("agent")["agent"] == {"start": "B3", "square": end, "routes": [route.split()]}


@pytest.mark.parametrize(
    ("route", "because"),
    [
        ("C3 D3 E3 F3 G3", "5 steps"),
        ("D3", "D3 is not next to B3"),
        ("C3 C3", "C3 is not next to C3"),
        ("C3 D3 E2 F2", "F2 is a structure"),
        ("C2 D2", "C2 is a structure"),
        ("B30", "off the map"),
    ],
)
def test_a_route_must_be_one_that_can_be_walked(route, because):
    game = Evening()
    with game.refused(because):
        game.sneak(route)


@pytest.mark.parametrize("route", ["C3 D3", "C3 D3 E3"])
def test_the_agent_never_steps_onto_or_through_a_hunter(route):
    game = Evening(blue="D3")
    with game.refused("A hunter is on D3"):
        game.sneak(route)


def test_the_vehicle_blocks_the_agent_only_while_a_hunter_is_inside():
    manned = Evening(start="G9", blue="N1")
    with manned.refused("A hunter is on H8"):
        manned.sneak("H8 I9")
    empty = Evening(start="G9", blue="N1", orange="M1")
    empty.sneak("H8")
    assert empty.view("agent")["agent"]["square"] == "H8"


def test_the_agent_may_stay_under_a_hunter_but_not_leave_and_come_back():
    game = Evening(blue="B3")
    with game.refused("A hunter is on B3"):
        game.sneak("B2 B3")
    game.sneak()
    assert game.table["shown"] == "B3"


@pytest.mark.parametrize("start", ["B2", "B3"], ids=["beside", "diagonal"])
def test_an_objective_next_to_the_start_of_the_turn_is_completed_and_announced(start):
    game = Evening(start=start)
    game.sneak("A2 A1", complete="C2")
    assert game.last(events.ObjectiveDone).square.name == "C2"
    assert [objective["done"] for objective in game.table["objectives"]] == [True, False, False, False]


def test_arriving_next_to_an_objective_does_not_complete_it_until_the_next_turn():
    game = Evening(start="A1")
    with game.refused("not an open objective next to A1"):
        game.sneak("B1", complete="C2")
    game.sneak("B1")
    game.hunters_wait()
    game.sneak(complete="C2")
    assert game.last(events.ObjectiveDone).square.name == "C2"


def test_completing_is_the_agents_choice():
    game = Evening()
    game.sneak()
    assert game.last(events.ObjectiveDone) is None


def test_an_objective_is_completed_only_once():
    game = Evening()
    game.complete("C2")
    with game.refused("not an open objective"):
        game.sneak(complete="C2")


def test_a_structure_that_is_no_objective_cannot_be_completed():
    game = Evening(start="E1")
    with game.refused("F1 is not an open objective"):
        game.sneak(complete="F1")


def test_neither_side_has_the_others_actions():
    game = Evening()
    with game.refused("move is `sneak`"):
        game.walk("agent", "B2")
    game.sneak()
    with game.refused("move is `sneak`"):
        game.act("blue", "sneak", route=[])
