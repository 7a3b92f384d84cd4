from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb, sqrt

import pytest

from hushboard.engine.dice import Dice, new_key
from hushboard.games.night_raid import NIGHT_RAID, actions, events, spotting
from tests.games.night_raid.raid import EVERY_DIE_A_GOAL, raid

WORTH = {1: 0, 2: 0, 3: 0, 4: 1, 5: 1, 6: 2}
USUAL = tuple(WORTH.values())


def pools(rolls, whose):
    return {marker: len(roll[f"{whose}_dice"]) for marker, roll in rolls.items()}


def near(**how):
    """The guard is 5 inches from Ash's marker and from marker 3, a decoy. Birch is far away."""
    return raid(markers="E15 A24 O15", defenders="J15", **how)


def test_a_defender_spots_as_his_special_action_after_his_move():
    game = raid(defenders="D10 X3")
    game.wait()
    assert 'No marker is within 6" of D10' in game.refusal(
        "defender", "activate", figure="d1", special="spot"
    )
    assert list(game.spot(to="D14")) == ["m1"]
    game.wait()
    assert "had its go" in game.refusal("defender", "activate", figure="d1", special="spot")


def test_an_attacker_cannot_spot():
    game = raid()
    game.reveal("a1")
    assert "Only a defender" in game.refusal("attacker", "activate", figure="a1", special="spot")


def test_one_attempt_is_made_against_each_marker_within_six_inches_in_a_straight_line():
    # 6, 7, 5.7, 6.4 and 6.1 inches away. The wall hides nothing.
    game = raid(markers="J9 J22 N19 E11 D16", defenders="J15", walls="I12 J12 K12")
    assert list(game.spot()) == ["m1", "m3"]


def test_the_spotter_rolls_mind_and_one_more_within_three_inches():
    game = raid(markers="J12 L17 K18", defenders="J15", guard={"mind": 4})
    assert pools(game.spot(), "spotter") == {"m1": 5, "m2": 5, "m3": 4}


def test_a_perceptive_figure_rolls_one_more():
    assert pools(near(guard={"perceptive": True}).spot(), "spotter") == {"m1": 4, "m3": 4}


def test_a_marker_has_prowess_three():
    assert pools(near().spot(), "marker") == {"m1": 3, "m3": 3}


def test_cover_and_thick_night_give_one_die_each():
    assert pools(near(cover=["O15"]).spot(), "marker") == {"m1": 3, "m3": 4}
    assert pools(near(cover=["O15"], thick_night=True).spot(), "marker") == {"m1": 4, "m3": 5}


def test_a_marker_that_hides_a_figure_uses_its_prowess_and_bonuses():
    game = near(ash={"prowess": 5, "stealth": 1}, cover=["E15", "O15"])
    assert pools(game.spot(), "marker") == {"m1": 7, "m3": 4}


def test_a_clumsy_figure_keeps_the_markers_dice_and_wastes_no_fate():
    game = near(ash={"prowess": 2, "fate": 2})
    game.act("attacker", "order", figure="a1", fate=1)
    assert pools(game.spot(), "marker")["m1"] == 3
    assert game.view("attacker")["fate"]["a1"]["left"] == 2


def test_a_fate_point_buys_one_die_by_standing_order_while_any_is_left():
    game = near(ash={"fate": 3}, die_goals=EVERY_DIE_A_GOAL)
    sizes = [pools(game.spot(), "marker")["m1"]]
    game.act("attacker", "order", figure="a1", fate=2)
    for _ in range(3):
        game.end_turn()
        sizes.append(pools(game.spot(), "marker")["m1"])
    assert sizes == [3, 5, 4, 3]
    assert game.view("attacker")["fate"]["a1"] == {"left": 0, "order": 2}


def test_fate_spent_in_a_fight_is_noted_in_secret():
    game = near(ash={"fate": 2})
    game.act("attacker", "order", figure="a1", fate=2)
    game.act("attacker", "note-fate", figure="a1", left=1)
    assert game.news("defender") == []
    assert pools(game.spot(), "marker")["m1"] == 4


@pytest.mark.parametrize("points", [-1, 3])
def test_an_order_stays_within_the_figures_fate(points):
    game = near(ash={"fate": 2})
    assert "Give 0 to 2" in game.refusal("attacker", "order", figure="a1", fate=points)
    assert "only the attacker's" in game.refusal("defender", "order", figure="a1", fate=1)


def test_a_scenario_may_change_every_number_of_spotting():
    numbers = {"spot_range": 10, "close_range": 5, "close_dice": 2, "perceptive_dice": 3, "marker_prowess": 1}
    numbers |= {"cover": ["O15"], "cover_dice": 2, "thick_night": True, "night_dice": 3, "fate_dice": 2}
    game = raid("E15 J24 O15", "J15", ash={"fate": 1}, guard={"perceptive": True}, **numbers)
    game.act("attacker", "order", figure="a1", fate=1)
    rolls = game.spot()
    assert pools(rolls, "spotter") == {"m1": 8, "m2": 6, "m3": 8}
    assert pools(rolls, "marker") == {"m1": 8, "m2": 6, "m3": 6}


def test_four_and_five_are_one_goal_and_six_two_and_the_spotter_needs_more():
    margins = set()
    for seed in range(30):
        game = near(seed=seed)
        for marker, roll in game.spot().items():
            mine, its = (sum(map(WORTH.get, roll[dice])) for dice in ("spotter_dice", "marker_dice"))
            assert (marker not in game.places) == (mine > its)
            margins.add(mine - its)
    assert {-1, 0, 1} <= margins


def test_on_success_the_marker_leaves_and_its_figure_if_any_takes_its_place():
    game = near(guard={"mind": 4}, die_goals=EVERY_DIE_A_GOAL)
    game.spot()
    assert game.places == {"d1": "J15", "m2": "A24", "a1": "E15"}


def test_on_failure_the_table_learns_only_that_it_failed():
    game = near(ash={"prowess": 6}, die_goals=EVERY_DIE_A_GOAL)
    game.spot()
    assert game.news("defender") == [
        {"type": "activated", "figure": "d1", "route": []},
        {"type": "searched", "figure": "d1", "missed": ["m1", "m3"], "found": []},
        {"type": "handed", "side": "attacker"},
    ]


def by_every_throw(dice, against):
    """Each face of each die, with nothing of the game's own arithmetic."""
    mine, its = (Counter(map(sum, product(USUAL, repeat=count))) for count in (dice, against))
    wins = sum(
        ways * others for goals, ways in mine.items() for fewer, others in its.items() if goals > fewer
    )
    return Fraction(wins, 6 ** (dice + against))


def by_formula(dice, against):
    """Multinomial: so many sixes, and so many fours and fives."""

    def chances(count):
        for twos, ones in product(range(count + 1), repeat=2):
            if twos + ones <= count:
                ways = comb(count, twos) * comb(count - twos, ones) * 2**ones * 3 ** (count - twos - ones)
                yield 2 * twos + ones, Fraction(ways, 6**count)

    return sum(p * q for (mine, p), (its, q) in product(chances(dice), chances(against)) if mine > its)


def test_the_odds_match_an_exact_calculation():
    for dice, against in product(range(1, 7), repeat=2):
        assert spotting.chance_of_more(USUAL, dice, against) == by_every_throw(dice, against)
    for dice, against in ((14, 3), (4, 12), (9, 9)):
        assert spotting.chance_of_more(USUAL, dice, against) == by_formula(dice, against)


class EveryThrow:
    """Dice that are told which number to give for each label."""

    def __init__(self, **numbers):
        self.numbers = numbers

    def roll(self, label, sides):
        return self.numbers[label] + 1


def found_by(game, dice):
    spot = actions.Activate("d1", None, "spot")
    told = NIGHT_RAID.resolve(game.match.known("attacker"), "defender", spot, dice)
    return next(event.found for _, event in told if isinstance(event, events.Searched))


def test_the_referee_spots_in_exactly_that_share_of_all_throws():
    game = raid("E15 A24", "J15", ash={"prowess": 2}, guard={"mind": 2}, marker_prowess=1)
    game.wait()
    throws = [EveryThrow(spotter=mine, marker=its) for mine, its in product(range(6**2), repeat=2)]
    assert Fraction(sum(bool(found_by(game, dice)) for dice in throws), 6**4) == by_every_throw(2, 2)


def test_real_dice_spot_as_often_as_the_odds_say():
    game, tries = near(ash={"prowess": 5}, guard={"mind": 4}), 2000
    game.wait()
    dice = Dice(new_key(1), {})
    found = Counter(marker for _ in range(tries) for marker in found_by(game, dice))
    for marker, against in (("m1", 5), ("m3", 3)):
        chance = by_every_throw(4, against)
        assert abs(found[marker] - tries * chance) < 3.5 * sqrt(tries * chance * (1 - chance))


def test_a_spotter_is_shown_his_odds_against_a_decoy_whatever_is_beneath():
    game = near(ash={"prowess": 9}, guard={"mind": 4}, cover=["O15"])
    game.wait()
    open_ground, in_cover = (round(100 * by_every_throw(4, against)) for against in (3, 4))
    text = game.preview("defender", "activate", figure="d1", special="spot").text
    assert f"marker 1 ({open_ground}%) and 3 ({in_cover}%)" in text
