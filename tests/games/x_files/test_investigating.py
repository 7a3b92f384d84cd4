"""Progress, face-down cards, rewards, and what the words on cards do."""

import pytest

from hushboard.games.x_files import events
from tests.games.x_files.evening import Game


def guarded(*laid, card="Investigate 4"):
    """Mulder has played that card on N1, where those cards lie. The Syndicate has 2 influence."""
    game = Game("mulder", "skinner", cards=[card], schemes=laid)
    return game.begin(*((each, "N1") for each in laid)).play(card, "N1")


@pytest.mark.parametrize(("wounds", "progress"), [(0, 2), (1, 1), (2, 0), (5, 0)])
def test_progress_is_the_cards_number_less_one_per_wound_and_never_below_nought(wounds, progress):
    assert Game("mulder").begin().hurt("blue", wounds).play("Investigate 2", "N1").progress("N1") == progress


def test_the_case_must_be_unsolved_and_in_the_agents_region():
    game = Game("mulder", "skinner", cards=["Investigate 4"]).begin().do("stay")
    assert "S1 is in the South" in game.why_not("play", card="Investigate 4", case="S1")
    assert "Say which case" in game.why_not("play", card="Investigate 4")
    game.play("Investigate 4", "N1").do("buy", pieces=0).do("stay")
    assert "no unsolved case in the Northeast" in game.why_not("play", card="Investigate 2", case="N1")


def test_in_the_south_the_agent_picks_a_case():
    game = Game("mulder", "skinner", cases=["S1", "S2"]).begin().do("move", region="south")
    assert (game.play("Investigate 2", "S2").progress("S1"), game.progress("S2")) == (0, 2)


@pytest.mark.parametrize("card", ["Bluff", "Stall 1", "Dear"])
def test_the_syndicate_is_asked_whenever_the_case_has_face_down_cards_whatever_they_are(card):
    assert (guarded(card).awaited, guarded(card).step) == ("syndicate", "trigger")


def test_the_syndicate_is_not_asked_about_a_bare_case():
    assert Game("mulder", "skinner").begin(("Bluff", "S1")).play("Investigate 2", "N1").awaited == "orange"


@pytest.mark.parametrize(("slots", "left"), [([], [1, 2]), ([2], [1]), ([2, 1], [])])
def test_the_syndicate_pays_for_and_triggers_any_of_them_and_those_are_discarded(slots, left):
    game = guarded("Stall 1", "Wound 1", card="Investigate 2").do("trigger", slots=slots)
    assert list(game.public.cases["N1"].face_down) == left
    assert game.public.influence["syndicate"] == 2 - len(slots)
    assert len(game.public.discards["syndicate"]) == len(slots)
    assert (game.progress("N1"), game.wounds("blue")) == (2 - (1 in slots), 2 in slots)


def test_a_card_is_triggered_only_once_and_only_if_it_is_paid_for():
    game = guarded("Dear", "Stall 1")
    assert "costs 9 influence, and you have 2" in game.why_not("trigger", slots=[1])
    assert "only once" in game.why_not("trigger", slots=[2, 2])
    assert "No card lies in slot 3" in game.why_not("trigger", slots=[3])


def test_only_after_that_is_a_case_solved_at_its_difficulty_and_turned_over():
    assert not guarded("Stall 1").public.cases["N1"].solved
    assert not guarded("Stall 1").do("trigger", slots=[1]).public.cases["N1"].solved
    assert guarded("Stall 1").do("trigger", slots=[]).public.cases["N1"].solved
    assert guarded("Wound 1").do("trigger", slots=[1]).public.cases["N1"].solved


def test_the_reward_is_drawn_from_the_bag_evidence_to_the_pool_and_cigarettes_to_the_syndicate():
    game = (
        Game("mulder", cards=["Investigate 4"]).begin().pool(39).bag_cigarettes(1).play("Investigate 4", "N1")
    )
    assert (game.public.pool, game.public.bag, game.truth.cigarettes) == (40, 0, (20, 0))


def test_the_bag_gives_each_token_the_same_chance():
    def evidence(seed):
        game = Game("mulder", cards=["Investigate 4"], seed=seed).begin().pool(10).bag_cigarettes(10)
        return game.play("Investigate 4", "N1").public.pool - 10

    # Three tokens in four are evidence, so 120 draws give 90, with a deviation under 5.
    assert 76 <= sum(map(evidence, range(60))) <= 104


def test_an_agent_has_at_most_five_wounds():
    game = guarded("Dear").suppose(events.InfluenceChanged("syndicate", 7)).do("trigger", slots=[1])
    assert (game.wounds("blue"), game.wounds("orange")) == (5, 5)


def test_a_cases_effect_befalls_whoever_solves_it():
    game = Game("mulder", cases=["Nasty"]).begin().play("Investigate 2", "Nasty")
    assert (game.wounds("blue"), game.public.agents["blue"].region) == (2, "west")


def test_a_bluff_does_nothing():
    bluffed, spared = (guarded("Bluff").do("trigger", slots=slots).public for slots in ([1], []))
    assert (bluffed.agents, bluffed.influence, bluffed.pool) == (spared.agents, spared.influence, 2)


def test_the_syndicates_cancel_takes_back_only_this_investigation():
    game = guarded("Cancel", card="Investigate 2").do("trigger", slots=[])
    assert game.play("Investigate 2", "N1").do("trigger", slots=[1]).progress("N1") == 2


def test_cards_can_take_influence_discard_and_move_an_agent():
    game = guarded("Rob", card="Investigate 2").do("trigger", slots=[1])
    assert (game.public.influence["blue"], len(game.hand("blue"))) == (0, 3)
    assert game.public.agents["blue"].region == "south"


def test_cards_can_heal_give_influence_and_draw():
    game = Game("mulder", "scully", cards=["Mend"]).begin().hurt("blue", 2).hurt("orange", 1).play("Mend")
    assert (game.wounds("blue"), game.wounds("orange")) == (1, 0)
    assert (game.public.influence["blue"], len(game.hand("blue"))) == (4, 7)


def test_cards_can_be_aimed_at_the_syndicate():
    game = Game("mulder", "scully", cards=["Leak"]).begin().play("Leak")
    assert (game.public.influence["syndicate"], len(game.hand("syndicate"))) == (0, 4)


def test_a_card_that_moves_does_so_before_it_investigates():
    game = Game("mulder", "scully", cases=["N1", "W1"], cards=["Fly"]).begin().do("stay")
    assert "Say where" in game.why_not("play", card="Fly", case="W1")
    assert game.play("Fly", "W1", region="west").progress("W1") == 2


def test_an_agents_cancel_is_played_on_his_own_turn_and_discards_a_face_down_card():
    game = Game("mulder", "scully", cards=["Cancel"], schemes=["Dear"]).begin(("Bluff", "N1"), ("Dear", "N1"))
    assert "Say which face-down card" in game.do("stay").why_not("play", card="Cancel", case="N1")
    game.play("Cancel", "N1", slot=2)
    assert (game.public.discards["syndicate"], game.awaited) == (("Dear",), "orange")
    assert game.truth.cases["N1"].face_down == {1: "Bluff"}


def test_a_cancel_needs_a_card_to_cancel_unless_it_also_investigates():
    game = Game("mulder", cards=["Cancel", "Cancel and investigate"]).begin().do("stay")
    assert "no face-down card to cancel" in game.why_not("play", card="Cancel", case="N1")
    assert game.play("Cancel and investigate", "N1").progress("N1") == 1


def test_a_cancelled_card_is_gone_before_the_syndicate_would_be_asked():
    game = Game("mulder", "scully", cards=["Cancel and investigate"]).begin(("Bluff", "N1"))
    assert game.play("Cancel and investigate", "N1", slot=1).awaited == "orange"
