"""Setting up under the full rules."""

import pytest

from .evening import Evening, FullEvening

HAND = ["adrenal-surge", "flash-bang", "smoke-grenade"]


def hunters_have_picked(players=2):
    game = Evening(players, options={"rules": "full"})
    for hunter, character in zip(game.match.waiting_for, ("gun", "beast", "prophet", "puppet"), strict=False):
        game.act(hunter, "pick", character=character)
    return game


def test_hunters_choose_first_openly_and_in_any_order():
    game = Evening(options={"rules": "full"})
    with game.refused("for Blue and Orange to choose"):
        game.act("agent", "equip", character="cobra", cards=HAND)
    game.act("orange", "pick", character="gun")
    assert game.match.waiting_for == ["blue"]
    game.act("blue", "pick", character="beast")
    assert [game.hunter(each)["character"] for each in ("blue", "orange")] == ["beast", "gun"]
    assert game.log()[-2:] == ["Orange is the Gun.", "Blue is the Beast."]
    assert game.match.waiting_for == ["agent"]


@pytest.mark.parametrize(
    ("action", "because"),
    [
        ({"type": "pick", "character": "gun"}, "Someone else is the Gun"),
        ({"type": "pick", "character": "cobra"}, "no hunter 'cobra'"),
        ({"type": "pick", "character": "beest"}, "beast"),
        ({"type": "sense"}, "First choose"),
    ],
)
def test_a_hunter_picks_a_free_hunters_character_before_anything_else(action, because):
    game = Evening(options={"rules": "full"})
    game.act("orange", "pick", character="gun")
    with game.refused(because):
        game.send("blue", action)


def test_the_agent_then_chooses_in_secret_and_the_first_round_begins():
    game = hunters_have_picked()
    with game.refused("First choose"):
        game.sneak()
    game.act("agent", "equip", character="spider", cards=["tangle-line", "flash-bang", "flash-bang"])
    assert game.view("agent")["character"] == "spider"
    assert game.cards == {"flash-bang": 2, "tangle-line": 2}
    assert game.table["character"] is game.view("blue")["character"] is game.view("blue")["agent"] is None
    assert game.log()[-2:] == ["The agent has chosen in secret, and starts on B3.", "Round 1"]
    with game.refused("chosen already"):
        game.act("agent", "equip", character="cobra", cards=HAND)


@pytest.mark.parametrize(
    ("players", "hunters", "vehicle", "objectives", "hit_points", "cards", "exits"),
    [
        (2, 2, "H8", 4, 4, 3, ["A1"]),
        (3, 2, "H8", 4, 4, 3, ["A1"]),
        (4, 3, "J8", 0, 6, 5, ["A1", "E1"]),
        (5, 4, "J8", 0, 4, 3, ["A1", "E1"]),
    ],
)
def test_the_set_up_for_each_number_of_players(
    players, hunters, vehicle, objectives, hit_points, cards, exits
):
    game = FullEvening(players)
    assert [hunter["inside"] for hunter in game.table["hunters"].values()] == [True] * hunters
    assert (game.table["vehicle"]["square"], game.table["map"]["exits"]) == (vehicle, exits)
    assert (len(game.table["objectives"]), len(game.view("agent")["objectives"])) == (objectives, 4)
    assert (game.view("agent")["hit_points"], sum(game.cards.values())) == (hit_points, cards)
    assert (game.table["treason"] is not None) == (players == 5)


@pytest.mark.parametrize(
    ("players", "choice", "because"),
    [
        (2, {"cards": HAND[:2]}, "chosen 2 of the cards. Take 3"),
        (2, {"cards": [*HAND, "stealth-field"]}, "chosen 4 of the cards. Take 3"),
        (4, {}, "chosen 3 of the cards. Take 5"),
        (2, {"cards": ["flash-bang"] * 3}, "There are two of Flash Bang"),
        (2, {"cards": ["velocity-blade", "velocity-blade", "flash-bang"]}, "There is one of Velocity Blade"),
        (2, {"cards": ["holo-decoy", *HAND[:2]]}, "Only Blue Jay may take Holo Decoy"),
        (2, {"cards": ["power-fists", *HAND[:2]]}, "Only Orangutan"),
        (2, {"cards": ["tangle-line", *HAND[:2]]}, "Only Spider"),
        (2, {"cards": ["velocity-blade", *HAND[:2]], "character": "spider"}, "Only Cobra"),
        (2, {"cards": ["flashbang", *HAND[:2]]}, "no card 'flashbang'.*flash-bang"),
        (2, {"character": "gun"}, "no agent 'gun'"),
        (2, {"character": None}, "no agent"),
        (2, {"square": "A1"}, "Begin on B3"),
        (2, {"traitor": "blue"}, "Only a game of 5 players"),
        (5, {}, "Name the traitor"),
        (5, {"traitor": "agent"}, "one of blue, orange, green, red"),
    ],
)
def test_what_the_agent_may_not_choose(players, choice, because):
    game = hunters_have_picked(players)
    with game.refused(because):
        game.send("agent", {"type": "equip", "character": "cobra", "cards": HAND} | choice)


def test_the_basic_rules_have_no_characters_cards_orders_or_votes():
    game = Evening()
    with game.refused("Only the full rules"):
        game.act("blue", "pick", character="gun")
    with game.refused("no Flash Bang"):
        game.card("flash-bang", "B2")
    with game.refused("Only an agent with a character"):
        game.sneak(orders={"ambush": False})
    game.sneak()
    with game.refused("only while a traitor is undercover"):
        game.vote("orange", "blue")
    with game.refused("Only the Prophet"):
        game.act("blue", "divine")


def test_being_shown_discloses_the_character_and_a_marker_does_not():
    game = FullEvening(agent="spider", blue="D6")
    game.round("C3 D3 E3")
    assert (game.marker, game.table["character"]) == ("D3", None)
    game.sneak("D3")
    assert game.table["character"] == "spider"
    assert game.log()[-1] == "The agent is Spider, with 4 hit points in all."
