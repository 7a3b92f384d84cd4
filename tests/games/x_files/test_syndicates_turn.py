"""The five steps of the Syndicate's turn, and the ends of the game."""

import pytest

from hushboard.games.x_files import events
from tests.games.x_files.evening import PLAIN, Game


def test_one_evidence_is_concealed_for_each_unsolved_case():
    game = Game("mulder", "skinner", "krycek", cards=["Investigate 4"]).begin()
    state = game.play("Investigate 4", "N1").idle_until("syndicate").public
    assert (state.concealed, state.bag) == (2, 36)


def test_cigarettes_that_are_drawn_go_back_and_one_more_goes_in():
    game = Game("mulder", "scully").begin().pool(1).bag_cigarettes(19).idle_until("syndicate")
    assert (game.public.concealed, game.truth.cigarettes) == (2, (0, 20))


def test_no_cigarette_goes_in_if_no_evidence_was_drawn():
    game = Game("mulder", cards=["Investigate 4"]).begin().play("Investigate 4", "N1").idle_until("syndicate")
    assert (game.public.concealed, game.truth.cigarettes) == (0, (20, 0))


def test_solved_cases_and_their_cards_are_discarded_before_new_ones_are_dealt():
    game = Game("mulder", cases=["N1", "N2"], cards=["Investigate 4"], schemes=["Dear"]).begin(("Dear", "N1"))
    game.play("Investigate 4", "N1").do("trigger", slots=[]).idle_until("syndicate")
    assert list(game.public.cases) == ["N2"]
    assert (game.truth.discards["cases"], game.truth.discards["syndicate"]) == (("N1",), ("Dear",))
    assert game.public.discards["syndicate"] == ("",)


def test_cases_are_dealt_until_one_is_unsolved_per_agent_and_those_set_aside_go_under_the_deck():
    game = Game("mulder", "skinner", cases=["N1", "S1", "N2", "Nasty", "W1"], cards=["Investigate 4"]).begin()
    game.do("move", region="south").play("Investigate 4", "S1").idle_until("syndicate")
    assert list(game.public.cases) == ["N1", "W1"]
    assert game.truth.piles["cases"][-2:] == ("N2", "Nasty")


@pytest.fixture
def eastern(tmp_path):
    """A deck whose only cases are N1 and N2."""
    lines = PLAIN.read_text().splitlines()
    kept = [line for line in lines if "region" not in line or '"N1"' in line or '"N2"' in line]
    (tmp_path / "eastern.toml").write_text("\n".join(kept))
    return tmp_path / "eastern.toml"


def test_dealing_stops_after_one_pass(eastern):
    game = Game("mulder", "skinner", cases=["N1"], deck=eastern).begin().idle_until("syndicate")
    assert (list(game.public.cases), game.truth.piles["cases"]) == (["N1"], ("N2",))


def test_the_hand_is_refilled_to_five_and_an_influence_is_taken_per_agent():
    game = Game("mulder", "scully").begin(("Bluff", "N1"), ("Bluff", "S1"))
    assert len(game.hand("syndicate")) == 3
    assert len(game.idle_until("syndicate").hand("syndicate")) == 5
    assert game.public.influence["syndicate"] == 4
    assert len(game.idle_until("syndicate").hand("syndicate")) == 5


def test_any_number_of_cards_are_laid_face_down_for_nothing():
    game = Game("mulder", "scully", schemes=["Dear"]).begin().idle_until("syndicate")
    for card, case in (("Dear", "N1"), ("Bluff", "N1"), ("Bluff", "S1")):
        game.do("lay", card=card, case=case)
    assert game.public.influence["syndicate"] == 4
    assert game.match.known("syndicate").cases["N1"].face_down == {1: "Dear", 2: "Bluff"}
    assert game.match.known("blue").cases["N1"].face_down == {1: "", 2: ""}


def test_for_one_influence_a_card_is_taken_back_and_another_laid():
    game = Game("mulder", schemes=["Dear"]).begin(("Dear", "N1")).idle_until("syndicate")
    assert "No card lies in slot 2" in game.why_not("replace", card="Bluff", case="N1", slot=2)
    game.do("replace", card="Bluff", case="N1", slot=1)
    assert game.truth.cases["N1"].face_down == {1: "Bluff"}
    assert (game.hand("syndicate"), game.public.influence["syndicate"]) == (["Bluff"] * 4 + ["Dear"], 1)
    game.do("replace", card="Dear", case="N1", slot=1)
    assert "you have 0" in game.why_not("replace", card="Bluff", case="N1", slot=1)


def test_a_syndicate_ally_is_played_openly_at_its_cost():
    game = Game("mulder", schemes=["Foe cards"]).begin().idle_until("syndicate")
    assert "is an ally" in game.why_not("lay", card="Foe cards", case="N1")
    assert "is not an ally" in game.why_not("play", card="Bluff")
    game.play("Foe cards")
    assert (game.view()["ally"]["name"], game.public.influence["syndicate"]) == ("Foe cards", 1)


def test_the_agents_win_with_all_nine_poster_pieces():
    game = Game("mulder").begin().pool(12).do("stay").do("take").do("buy", pieces=8)
    assert game.match.result is None
    game.idle_until("blue").do("stay").do("take")
    assert "from 0 to 1 piece" in game.why_not("buy", pieces=2)
    assert game.do("buy", pieces=1).match.result.winners == ("agents",)
    assert game.match.waiting_for == game.match.choices("blue") == []
    assert game.why_not("show", by="blue") == "The game is over."


def test_the_syndicate_wins_with_twenty_five_evidence_concealed():
    game = Game("mulder").begin().suppose(events.Concealed(23)).idle_until("syndicate")
    assert (game.public.concealed, game.match.result) == (24, None)
    assert game.idle_until("syndicate").match.result.winners == ("syndicate",)


def test_an_empty_deck_is_reshuffled_from_its_discards():
    game = Game("mulder", cards=["Conflict"]).begin().play("Conflict", "N1").idle_until("blue")
    game.suppose(events.Stacked("agents", ())).do("stay").do("take")
    assert (game.hand("blue")[-1], game.truth.discards["agents"]) == ("Conflict", ())
    assert len(game.idle_until("syndicate").hand("blue")) == 6


def test_an_empty_case_deck_is_reshuffled_too():
    game = Game("mulder", cards=["Investigate 4"]).begin().suppose(events.Stacked("cases", ()))
    game.play("Investigate 4", "N1").idle_until("syndicate")
    assert [(case.name, case.progress) for case in game.public.unsolved] == [("N1", 0)]


def test_an_empty_bag_or_supply_gives_what_it_has():
    game = Game("mulder", "skinner").begin().pool(39).bag_cigarettes(20).idle_until("syndicate")
    assert (game.public.concealed, game.public.bag, game.truth.cigarettes) == (1, 0, (0, 20))
    game = Game("mulder", cards=["Investigate 4"]).begin().pool(39).play("Investigate 4", "N1")
    assert (game.public.pool, game.public.bag) == (40, 0)


def test_a_deck_may_set_the_cases_and_the_syndicates_influence_by_player_count(tmp_path):
    text = PLAIN.read_text().replace('name = "Plain"', 'name = "Uneven"\nsyndicate_influence = [3, 3, 3, 3]')
    (tmp_path / "uneven.toml").write_text(text.replace('"N1",', '"N1", agents = [2],'))
    alone = Game("mulder", cases=["S1"], deck=tmp_path / "uneven.toml")
    assert "N1" not in alone.truth.piles["cases"]
    assert alone.public.influence["syndicate"] == 3
    assert "N1" in Game("mulder", "scully", deck=tmp_path / "uneven.toml").public.cases
    assert (alone.view()["poster"]["price"], alone.view()["evidence"]["of"]) == (1, 25)
