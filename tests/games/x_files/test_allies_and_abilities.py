"""Standing bonuses, and what each of the four agents can do."""

import pytest

from hushboard.games.x_files import events
from tests.games.x_files.evening import Game


def with_ally(card):
    """Round 2 has begun, with that ally in play."""
    if card.startswith("Foe"):
        return Game("mulder", schemes=[card, "Stall 1"]).begin().idle_until("syndicate").play(card).do("done")
    return Game("mulder", cards=[card], schemes=["Foe cards"]).begin().play(card).do("done")


def test_one_ally_is_in_play_at_a_time_and_a_new_one_discards_the_old():
    game = with_ally("Ally progress").idle_until("syndicate").play("Foe cards").do("done")
    assert (game.public.ally, game.public.discards["agents"]) == (
        ("syndicate", "Foe cards"),
        ("Ally progress",),
    )
    assert game.play("Investigate 2", "N1").progress("N1") == 2


@pytest.mark.parametrize(("ally", "progress"), [("Ally progress", 3), ("Foe progress", 1)])
def test_an_ally_can_change_progress(ally, progress):
    assert with_ally(ally).play("Investigate 2", "N1").progress("N1") == progress


@pytest.mark.parametrize(("ally", "gains"), [("Ally influence", [1, 5]), ("Foe influence", [3, 3])])
def test_an_ally_can_give_its_side_more_influence(ally, gains):
    game = with_ally(ally)
    before, after = game.public.influence, game.idle_until("syndicate").public.influence
    assert [after[seat] - before[seat] for seat in ("syndicate", "blue")] == gains


def test_an_ally_can_make_its_sides_cards_cheaper():
    assert with_ally("Ally discount").view("blue")["agents"]["blue"]["hand"][0]["cost"] == 0
    view = with_ally("Foe discount").view("syndicate")
    assert [card["cost"] for card in view["syndicate"]["hand"]] == [0, 0, 0, 0]
    assert with_ally("Foe discount").view("blue")["agents"]["blue"]["hand"][0]["cost"] == 1


def test_an_ally_can_give_its_side_more_cards():
    assert len(with_ally("Ally cards").hand("blue")) == 6
    assert len(with_ally("Foe cards").idle_until("syndicate").hand("syndicate")) == 7


@pytest.fixture
def mulder():
    return Game("mulder", "scully", schemes=["Dear"]).begin(("Dear", "S1"), ("Bluff", "N1"))


def seen(game, seat):
    return game.match.known(seat).cases["S1"].face_down[1]


def test_mulder_may_pay_one_to_look_at_one_face_down_card(mulder):
    mulder.do("peek", case="S1", slot=1)
    assert (seen(mulder, "blue"), seen(mulder, "orange"), mulder.public.influence["blue"]) == ("Dear", "", 2)
    assert "looks at one card" in mulder.why_not("peek", case="N1", slot=1)


def test_mulder_looks_only_at_the_start_of_his_turn_and_nobody_else_does(mulder):
    mulder.do("offer", to="orange", card="Investigate 2").do("answer")
    assert "very start" in mulder.why_not("peek", case="S1", slot=1)
    assert "Not now" in mulder.do("stay").why_not("peek", case="S1", slot=1)
    assert "Only Mulder" in mulder.do("take").why_not("peek", case="S1", slot=1)


def test_mulder_needs_an_unsolved_case_and_the_influence(mulder):
    mulder.suppose(events.Solved("orange", "N1"), events.InfluenceChanged("blue", -3))
    assert "N1 is solved" in mulder.why_not("peek", case="N1", slot=1)
    assert "you have 0" in mulder.why_not("peek", case="S1", slot=1)


def test_mulder_may_tell_the_others(mulder):
    assert "not seen" in mulder.why_not("tell", case="S1", slot=1)
    mulder.do("peek", case="S1", slot=1).idle_until("orange").do("tell", by="blue", case="S1", slot=1)
    assert seen(mulder, "orange") == "Dear"
    assert mulder.choices("tell", "blue") == []


def test_what_mulder_saw_is_forgotten_when_the_card_is_replaced(mulder):
    mulder.do("peek", case="S1", slot=1).do("tell", case="S1", slot=1).idle_until("syndicate")
    mulder.do("replace", card="Bluff", case="S1", slot=1)
    assert seen(mulder, "blue") == seen(mulder, None) == ""


def scully(evidence, cigarettes):
    """She has solved a case of reward 2, with only those tokens in the bag."""
    game = Game("scully", cards=["Investigate 4"]).begin().pool(40 - evidence).bag_cigarettes(cigarettes)
    return game.play("Investigate 4", "N1")


@pytest.mark.parametrize(
    ("token", "bag", "cigarettes"), [("cigarette", 0, (19, 1)), ("evidence", 1, (20, 0))]
)
def test_scully_draws_one_extra_token_then_returns_one_of_her_choice(token, bag, cigarettes):
    game = scully(evidence=2, cigarettes=1)
    assert (game.view("blue")["drawn"], game.view()["drawn"]) == ({"evidence": 2, "cigarettes": 1}, None)
    game.do("put-back", token=token)
    assert (game.public.bag, game.truth.cigarettes) == (bag, cigarettes)


def test_scully_is_asked_even_when_her_tokens_are_all_alike():
    game = scully(evidence=9, cigarettes=0)
    assert "You drew no cigarette" in game.why_not("put-back", token="cigarette")
    assert "one must go back" in game.why_not("put-back", token="nothing")


def test_scully_returns_nothing_if_the_bag_had_no_extra_token():
    game = scully(evidence=2, cigarettes=0)
    assert game.choices("put-back") == [{"type": "put-back", "token": "nothing"}]
    assert game.do("put-back", token="nothing").public.pool == 40


def test_skinner_takes_an_influence_at_the_start_of_his_turn():
    game = Game("skinner").begin()
    assert (game.public.influence["blue"], game.step) == (4, "move")


@pytest.mark.parametrize(("heal", "influence", "wounds"), [(True, 3, 1), (False, 4, 2)])
def test_skinner_may_heal_a_wound_instead(heal, influence, wounds):
    game = Game("mulder", "skinner").begin().hurt("orange", 2).idle_until("orange").do("perk", heal=heal)
    assert (game.public.influence["orange"], game.wounds("orange"), game.step) == (influence, wounds, "move")


def test_krycek_may_wound_another_agent_for_two_more_progress_once_a_turn():
    game = Game("krycek", "scully").begin().hurt("blue", 3).play("Investigate 2", "N1", wound="orange")
    assert (game.progress("N1"), game.wounds("orange"), game.awaited) == (2, 1, "orange")


def test_only_krycek_wounds_and_only_another_agent_who_can_take_it_when_investigating():
    game = Game("krycek", "scully", cards=["Mend"]).begin().do("stay")
    investigation = {"card": "Investigate 2", "case": "N1"}
    assert "only when he investigates" in game.why_not("play", card="Mend", wound="orange")
    assert "not another agent" in game.why_not("play", **investigation, wound="blue")
    assert "no more" in game.hurt("orange", 5).why_not("play", **investigation, wound="orange")
    assert "Only Krycek" in game.do("take").do("stay").why_not("play", **investigation, wound="blue")
