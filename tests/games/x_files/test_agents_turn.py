"""The four steps of an agent's turn."""

import pytest

from hushboard.games.x_files import events
from tests.games.x_files.evening import Game

HANDS = ["Fly", *["Investigate 2"] * 4, "Mend"]
"""Blue holds Fly, and Orange holds Mend."""


@pytest.fixture
def pair():
    return Game("mulder", "scully", cards=HANDS).begin()


def test_an_agent_moves_to_a_neighbouring_region_once(pair):
    assert "does not touch the West" in pair.why_not("move", region="west")
    assert "already" in pair.why_not("move", region="northeast")
    assert pair.do("move", region="south").public.agents["blue"].region == "south"
    assert "Not now" in pair.why_not("move", region="west")


def test_an_agent_may_stay(pair):
    assert (pair.do("stay").step, pair.public.agents["blue"].region) == ("act", "northeast")


def test_an_agent_may_swap_one_card_instead_of_moving(pair):
    pair.do("offer", to="orange", card="Fly")
    assert pair.view("orange")["offer"]["card"]["name"] == "Fly"
    assert pair.view("syndicate")["offer"]["card"] is None
    assert "You do not hold 'Fly'" in pair.why_not("answer", card="Fly")
    pair.do("answer", by="orange", card="Mend")
    assert pair.hand("blue") == ["Investigate 2"] * 4 + ["Mend"]
    assert pair.hand("orange") == ["Investigate 2"] * 4 + ["Fly"]
    assert (pair.awaited, pair.step) == ("blue", "act")


def test_a_swap_needs_an_agent_in_the_same_region(pair):
    assert "not another agent's seat" in pair.why_not("offer", to="syndicate", card="Fly")
    pair.suppose(events.Moved("orange", "south"))
    assert "in another region" in pair.why_not("offer", to="orange", card="Fly")


def test_a_swap_needs_a_willing_agent_and_there_is_one_offer_a_turn(pair):
    pair.do("offer", to="orange", card="Fly").do("answer")
    assert "Fly" in pair.hand("blue")
    assert "this turn's offer" in pair.why_not("offer", to="orange", card="Fly")
    assert pair.do("move", region="south").step == "act"


def test_a_hand_may_be_shown_but_then_the_syndicate_sees_it_too(pair):
    def seen():
        return [card["name"] for card in pair.view("syndicate")["agents"]["orange"]["hand"]]

    assert seen() == []
    pair.do("show", by="orange")
    assert seen() == ["Investigate 2"] * 4 + ["Mend"]
    assert "already" in pair.why_not("show", by="orange")
    pair.idle_until("syndicate")
    assert (len(seen()), len(pair.hand("orange"))) == (5, 6)


def test_what_was_shown_is_forgotten_after_a_swap(pair):
    pair.do("show").do("offer", to="orange", card="Fly").do("answer", card="Mend")
    assert pair.view("syndicate")["agents"]["blue"]["hand"] == []


def test_an_agent_takes_three_influence_or_plays_a_card_but_not_both(pair):
    pair.do("stay").do("take")
    assert pair.public.influence["blue"] == 6
    assert "it is for Scully" in pair.why_not("play", by="blue", card="Investigate 2", case="N1")


@pytest.mark.parametrize(("heal", "influence", "wounds"), [(0, 6, 4), (1, 5, 3), (3, 3, 1)])
def test_each_influence_given_up_heals_a_wound(pair, heal, influence, wounds):
    pair.hurt("blue", 4).do("stay")
    assert "from 0 to 3 wounds" in pair.why_not("take", heal=4)
    pair.do("take", heal=heal)
    assert (pair.public.influence["blue"], pair.wounds("blue")) == (influence, wounds)


@pytest.mark.parametrize(
    ("character", "costs"),
    [
        ("mulder", [0, 0, 2, 1, 1]),
        ("scully", [0, 2, 1, 0, 1]),
        ("skinner", [0, 1, 0, 2, 1]),
        ("krycek", [1, 0, 0, 2, 1]),
    ],
)
def test_a_card_costs_one_or_none_in_a_strong_skill_or_two_in_the_weak_one(character, costs):
    skills = ["Conflict", "Paranormal", "Political", "Science", "Investigate 2"]
    for card, cost in zip(skills, costs, strict=True):
        game = Game(character, cards=[card]).begin()
        assert game.view("blue")["agents"]["blue"]["hand"][0]["cost"] == cost
        assert game.public.influence["blue"] - cost == game.play(card, "N1").public.influence["blue"]


def test_a_card_must_be_held_and_paid_for(pair):
    pair.suppose(events.InfluenceChanged("blue", -3)).do("stay")
    assert "You do not hold 'Mend'" in pair.why_not("play", card="Mend")
    reason = "Investigate 2 costs 1 influence, and you have 0."
    assert pair.why_not("play", card="Investigate 2", case="N1") == reason
    assert pair.view("blue")["agents"]["blue"]["hand"][1]["unplayable"] == reason


def test_an_agent_then_draws_a_card(pair):
    pair.play("Investigate 2", "N1").do("stay").do("take")
    assert (len(pair.hand("blue")), len(pair.hand("orange"))) == (5, 6)


def test_poster_pieces_cost_an_evidence_per_agent_which_returns_to_the_bag(pair):
    pair.pool(5).do("stay").do("take")
    assert "from 0 to 2 pieces" in pair.why_not("buy", pieces=3)
    state = pair.do("buy", pieces=2).public
    assert (state.poster, state.pool, state.bag, pair.awaited) == (2, 1, 39, "orange")


def test_the_agents_need_not_buy_and_are_not_asked_when_they_cannot(pair):
    assert pair.pool(1).do("stay").do("take").awaited == "orange"
    state = pair.pool(1).do("stay").do("take").do("buy", pieces=0).public
    assert (state.poster, state.pool) == (0, 2)
