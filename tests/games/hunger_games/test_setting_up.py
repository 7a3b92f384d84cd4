from math import dist

import pytest

from hushboard import UserError, new_game
from hushboard.games.hunger_games import scene
from hushboard.games.hunger_games.seats import COLOURS
from hushboard.grid.scene import Light
from tests.games.hunger_games.fight import AIRBORNE, PAIR, near_an_edge, put, squares, unit

FORWARD = [("Infiltration", "model"), ("Mechanized Deployment", "model"), ("Impersonation", "marker")]


def test_two_to_eight_play_each_for_himself():
    assert len(new_game("hunger-games", players=8).seats) == 8
    for players in (1, 9):
        with pytest.raises(UserError, match="2 to 8 players"):
            new_game("hunger-games", players=players)


def test_tied_players_roll_among_themselves_and_all_goes_from_highest_to_lowest(new, dice):
    dice["initiative"] = [7, 12, 7, 7, *(20, 3, 20), *(1, 2)]
    fight = new(players=4).enlist()
    assert (
        fight.log()[-1]
        == "Initiative: Green 12, Yellow 7 then 20 then 2, Blue 7 then 20 then 1, Pink 7 then 3."
    )
    asked = []
    while fight.view()["round"] < 2:
        (seat,) = fight.waiting_for
        asked.append((fight.view()["phase"], seat))
        fight.match.play(seat, fight.match.choices(seat)[0])
    order = ["green", "yellow", "blue", "pink"]
    assert asked == [(phase, seat) for phase in ("markers", "deploy", "turn") for seat in order]


def test_nobody_goes_out_of_order(new):
    fight = new()
    assert "must have a list" in fight.refusal("blue", "place-marker", square="A1")
    fight.enlist()
    assert "Blue's go" in fight.refusal("green", "place-marker", square="A1")
    assert "markers are being placed" in fight.refusal("blue", "deploy", units=[])


def test_a_marker_lies_within_6_inches_of_an_edge_and_12_from_the_others(new):
    fight = new(walls=["X24"]).enlist()
    assert 'over 6" from every edge' in fight.refusal("blue", "place-marker", square="D4")
    assert "structure" in fight.refusal("blue", "place-marker", square="X24")
    assert "off the map" in fight.refusal("blue", "place-marker", square="Y1")
    fight.act("blue", "place-marker", square="C4")
    legal = near_an_edge(6) & squares(lambda x, y: dist((x, y), (5, 7)) >= 12) - {"X24"}
    assert fight.lit(Light(COLOURS["green"].dimmed(scene.NEAR))) == legal
    assert "10\" from Blue's marker" in fight.refusal("green", "place-marker", square="C9")
    fight.act("green", "place-marker", square="C10")


def test_with_no_square_far_enough_a_marker_takes_the_farthest(new):
    fight = new(marker_gap=99).enlist()
    fight.act("blue", "place-marker", square="A1")
    assert fight.choices("green") == [{"type": "place-marker", "square": "X24"}]


def test_units_go_within_3_inches_of_their_marker_in_one_action(new):
    fight = new().enlist().mark()
    assert 'within 3" of your marker, and D2 is 4" away' in fight.refusal(
        "blue", "deploy", units=[put("B2"), put("D2")]
    )
    assert "all 2 of your units at once" in fight.refusal("blue", "deploy", units=[put("B2")])
    assert "taken" in fight.refusal("blue", "deploy", units=[put("B2"), put("B2")])
    assert "has no square" in fight.refusal("blue", "deploy", units=[put("B2"), put()])
    fight.act("blue", "deploy", units=[put("C3"), put("B2")])
    assert fight.view()["markers"] == {"green": "W23"}


@pytest.mark.parametrize(("skill", "way"), FORWARD)
def test_forward_units_go_within_6_inches_and_8_from_enemies(new, skill, way):
    army = [unit("Scout", skill)]
    fight = new().enlist(blue=army, green=army).mark(blue="B2", green="H2")
    assert 'within 6"' in fight.refusal("blue", "deploy", units=[put("E3", way)])
    fight.act("blue", "deploy", units=[put("E2", way)])
    assert 'must be 8" from every enemy' in fight.refusal("green", "deploy", units=[put("H2", way)])
    fight.act("green", "deploy", units=[put("I2", way)])


def test_a_hidden_enemy_keeps_nobody_away_and_ordinary_units_mind_no_enemy(new):
    spy = unit("Spy", "Infiltration", "Hidden Deployment")
    fight = new().enlist(blue=[spy, spy], green=[spy, unit()]).mark(blue="B2", green="H2")
    fight.act("blue", "deploy", units=[put("E2", "hidden"), put("D4")])
    fight.act("green", "deploy", units=[put("G1"), put("G3")])
    assert fight.view()["round"] == 1


def test_the_board_lights_both_radii_whatever_the_list(new):
    fight = new().enlist(blue=PAIR).mark(blue="C8")
    within = lambda inches: squares(lambda x, y: dist((x, y), (5, 15)) <= inches)  # noqa: E731
    assert fight.lit(Light(COLOURS["blue"].dimmed(scene.NEAR))) == within(3) - {"C8"}
    assert fight.lit(Light(COLOURS["blue"].dimmed(scene.FORWARD))) == within(6) - within(3)


def test_a_cramped_marker_is_given_the_nearest_squares_that_its_list_needs(new):
    fight = new(walls=["B1", "A2"]).enlist(blue=[unit()] * 3).mark(blue="A1")
    assert fight.view("blue")["army"][0]["room"] == ["A1", "C1", "B2"]


def test_an_impersonator_starts_in_state_2_and_never_reaches_state_1(new):
    fight = new().enlist(blue=[unit("Mimic", "Impersonation Plus")]).mark()
    assert "cannot start as a model" in fight.refusal("blue", "deploy", units=[put("B2")])
    fight.act("blue", "deploy", units=[put("B2", "marker")])
    fight.act("green", "deploy", units=[put("W23"), put("X23")])
    assert fight.units["blue-1"]["guise"] == "impersonation-2"
    assert "a marker already" in fight.refusal("blue", "mask", piece="blue-1")
    fight.act("blue", "unmask", piece="blue-1")
    assert fight.units["blue-1"]["profile"]["name"] == "Mimic"
    fight.act("blue", "mask", piece="blue-1")
    assert fight.units["blue-1"]["guise"] == "impersonation-2"


def test_an_ai_beacon_lands_without_a_roll_within_3_inches_of_the_marker(new):
    fight = new().enlist(blue=[unit("Post", "AI Beacon", "Airborne Deployment", "Infiltration")]).mark()
    assert "cannot start airborne" in fight.refusal("blue", "deploy", units=[AIRBORNE])
    assert 'within 3"' in fight.refusal("blue", "deploy", units=[put("D2")])
    fight.act("blue", "deploy", units=[put("C3")])
    assert list(fight.match.steps[-1].rolls) == ["initiative"]


@pytest.mark.parametrize("placement", [put("B2", "hidden"), put("B2", "marker"), AIRBORNE])
def test_only_a_unit_with_the_skill_is_held_back_or_disguised(new, placement):
    assert "Deploy it as a model" in new().enlist(blue=[unit()]).mark().refusal(
        "blue", "deploy", units=[placement]
    )


def test_no_unit_deploys_on_the_marker_of_a_player_who_has_yet_to_deploy(new):
    fight = new(marker_gap=2).enlist().mark(blue="B2", green="C2")
    assert "on the marker on C2" in fight.refusal("blue", "deploy", units=[put("B2"), put("C2")])
