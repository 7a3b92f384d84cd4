import pytest

from tests.games.night_raid.raid import EVERY_DIE_A_GOAL, raid


def in_the_open(defenders="X3", **how):
    """Ash and Birch stand on D20 and H20, and their markers, 1 and 2, are off the table."""
    game = raid(defenders=defenders, **{"hide_again": True} | how)
    game.reveal("a1")
    game.reveal("a2")
    return game


def why_not(game, to=None, figure="a1"):
    return game.refusal("attacker", "activate", figure=figure, to=to, special="hide")


def test_the_scenario_says_whether_figures_may_hide_again():
    assert "no figure can hide again" in why_not(in_the_open(hide_again=False))


def test_hiding_needs_twelve_inches_from_every_enemy():
    game = in_the_open("X3 D9")
    assert 'Guard 2 is 11.0" away. Hiding needs 12"' in why_not(game)
    game.activate("a1", "D21", "hide")
    assert game.view()["phase"] == "slip-away"


def test_a_scenario_may_change_that_distance():
    assert 'needs 20"' in why_not(in_the_open("D3", hide_distance=20))


def test_nobody_hides_in_the_light():
    assert "too bright" in why_not(in_the_open(lit=["D19"]), "D19")


def test_nobody_hides_in_the_goal():
    assert "is in the goal" in why_not(in_the_open(goal=["D19"]), "D19")


def test_hiding_is_the_figures_special_action_and_ends_its_activation():
    game = in_the_open()
    game.activate("a1", "D18", "hide")
    assert "which returning marker" in game.refusal("attacker", "pass")
    game.act("attacker", "slip-away", real="D18", beside=["E18"])
    assert game.active == "defender"
    game.activate("d1")
    assert "had its go" in game.refusal("attacker", "move-markers", to={"m2": "E17"})
    game.reveal("a1")
    assert "had its go" in game.refusal("attacker", "activate", figure="a1")


@pytest.mark.parametrize(("prowess", "phase"), [(2, "activate"), (3, "slip-away")])
def test_a_target_number_is_goals_on_prowess_dice(prowess, phase):
    game = in_the_open(ash={"prowess": prowess}, hide_target=3, die_goals=EVERY_DIE_A_GOAL)
    game.activate("a1", None, "hide")
    assert len(game.news()[1]["dice"]) == prowess
    assert game.view()["phase"] == phase
    assert game.view()["figures"]["a1"]["gone"]


def test_the_chance_of_making_the_target_is_shown():
    game = in_the_open(ash={"prowess": 2}, hide_target=2)
    # Of 36 throws, 11 hold a six and 4 more are both four or five.
    assert (
        f"({round(100 * 15 / 36)}%)" in game.preview("attacker", "activate", figure="a1", special="hide").text
    )


@pytest.mark.parametrize(("real", "marker"), [("D20", "m1"), ("C19", "m2")])
def test_two_removed_markers_come_back_and_the_attacker_secretly_says_which_is_real(real, marker):
    game = in_the_open()
    game.activate("a1", None, "hide")
    game.act("attacker", "slip-away", real=real, beside=["C19"])
    assert game.news()[0] == {"type": "hid-again", "figure": "a1", "places": {"m1": "D20", "m2": "C19"}}
    assert "a1" not in game.places
    assert game.view("attacker")["under"] == {"a1": marker}
    assert game.view("defender")["under"] == {}
    game.reveal("a1")
    assert game.places["a1"] == real


@pytest.mark.parametrize(
    ("slip", "why"),
    [
        ({"real": "D20"}, "Pick 1 square"),
        ({"real": "D20", "beside": ["F20"]}, "free, dark square beside"),
        ({"real": "D20", "beside": ["D19"]}, "free, dark square beside"),
        ({"real": "E20", "beside": ["C20"]}, "No marker comes back on E20"),
    ],
)
def test_the_second_marker_comes_back_beside_it_in_the_dark(slip, why):
    game = in_the_open(lit=["D19"])
    game.activate("a1", None, "hide")
    assert why in game.refusal("attacker", "slip-away", **slip)


def test_with_only_one_removed_marker_no_second_comes_back():
    game = raid(hide_again=True)
    game.reveal("a1")
    game.activate("a1", None, "hide")
    game.act("attacker", "slip-away", real="D20")
    assert game.news()[0]["places"] == {"m1": "D20"}


def test_with_no_free_dark_square_beside_it_no_second_comes_back():
    game = in_the_open(walls="C19 D19 E19 C20 E20", lit=["C21:E21"])
    game.activate("a1", None, "hide")
    game.act("attacker", "slip-away", real="D20")
    assert game.news()[0]["places"] == {"m1": "D20"}


def test_with_no_removed_marker_nobody_can_hide():
    game = in_the_open()
    game.activate("a1", None, "hide")
    game.act("attacker", "slip-away", real="D20", beside=["C20"])
    game.wait()
    assert "none to hide under" in why_not(game, figure="a2")


def test_a_scenario_may_bring_back_no_decoy():
    game = in_the_open(hide_decoys=0)
    game.activate("a1", None, "hide")
    assert "Pick 0 squares" in game.refusal("attacker", "slip-away", real="D20", beside=["C20"])
