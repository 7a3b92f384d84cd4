"""The four cards that each belong to one character."""

import pytest

from .evening import dice_showing
from .set_ups import after, holding

# Holo Decoy


def test_the_decoy_puts_the_marker_where_she_likes_even_if_she_crossed_real_sightlines():
    game = holding("holo-decoy", blue="D6")
    game.sneak("C3 D3 E3", then=after("holo-decoy", "A6"))
    assert (game.marker, game.table["played"], game.table["character"]) == ("A6", [], None)
    assert game.log()[-2:] == [
        "The agent took its turn.",
        "The agent was last seen on A6, by Blue, along row 6.",
    ]
    assert game.log("agent")[-1] == "The sighting on A6 is your decoy."
    assert game.cards["holo-decoy"] == 0


@pytest.mark.parametrize(
    ("route", "square"),
    [
        pytest.param("", "G6", id="5 away"),
        pytest.param("", "C5", id="where no hunter sees"),
        pytest.param("C3 D3", "D5", id="when she ends in sight"),
    ],
)
def test_where_the_decoy_cannot_go(route, square):
    game = holding("holo-decoy", blue="D6")
    with game.refused("End your move hidden, and pick a square within 4 of there that a hunter sees"):
        game.sneak(route, then=after("holo-decoy", square))


@pytest.mark.parametrize(("square", "faces", "damage"), [("F6", [2], 1), ("D2", [3], 0), ("B7", [], 0)])
def test_a_decoy_in_the_guns_sight_draws_her_fire_and_its_damage(square, faces, damage):
    game = holding("holo-decoy", hunters=["gun"], blue="D6")
    with dice_showing(*faces):
        game.sneak(then=after("holo-decoy", square))
    assert (game.table["damage"], game.table["character"]) == (damage, "blue-jay" if faces else None)


# Velocity Blade


def test_the_blade_is_drawn_when_cobra_is_attacked_and_takes_three_off_until_his_next_turn():
    game = holding("velocity-blade", blue="D3", orange="B5")
    game.sneak()
    assert game.table["played"] == []
    with dice_showing(4, 5):
        game.walk("blue", "D3")
        assert game.log()[-2:] == [
            "The agent plays Velocity Blade.",
            "Blue (the Puppet) rolls 4 - 3 (Velocity Blade) against distance 2: miss.",
        ]
        game.walk("orange", "B5")
    assert (game.table["damage"], game.cards["velocity-blade"]) == (1, 1)
    game.sneak(orders={"blade": False})
    with dice_showing(2):
        game.walk("blue", "D3")
    assert (game.table["damage"], game.cards["velocity-blade"]) == (2, 1)


def test_it_is_drawn_twice_and_no_more():
    game = holding("velocity-blade", blue="D3")
    for damage in (0, 0, 1):
        game.sneak()
        with dice_showing(4):
            game.walk("blue", "D3")
        assert game.table["damage"] == damage
        game.hunters_wait()


def test_it_parries_quick_draw_and_is_not_the_turns_one_card():
    game = holding("velocity-blade", "flash-bang", hunters=["gun"], blue="D6")
    with dice_showing(5):
        game.sneak("C3 D3 E3", then=after("flash-bang", "D4"))
    assert [played["card"] for played in game.table["played"]] == ["velocity-blade", "flash-bang"]
    assert game.table["damage"] == 0


# Power Fists


def test_the_fists_stun_every_hunter_within_two_through_walls_and_give_away_his_square():
    game = holding("power-fists", players=4, start="E1", blue="G1", orange="D3", green="D4")
    assert "Orange is stunned by Power Fists" in game.preview("agent", "play", card="power-fists").text
    game.card("power-fists")
    assert [hunter["stunned"] for hunter in game.table["hunters"].values()] == [True, True, False]
    assert "The agent plays Power Fists on E1." in game.log()
    assert (game.table["shown"], game.table["character"], game.cards["power-fists"]) == ("E1", "orangutan", 1)


def test_after_the_move_they_strike_from_where_it_ends():
    game = holding("power-fists", blue="G5", orange="A2")
    game.sneak("C3 D3 E3", then=after("power-fists"))
    assert [hunter["stunned"] for hunter in game.table["hunters"].values()] == [True, False]
    assert game.table["shown"] == "E3"


# Tangle Line


@pytest.mark.parametrize(
    ("blue", "face", "stunned"),
    [
        pytest.param("F3", 4, True, id="the distance stuns"),
        pytest.param("F3", 3, False, id="one less misses, and costs no use"),
        pytest.param("C3", 1, True, id="a 1 is enough for distance 1"),
        pytest.param("H3", 6, True, id="a 6 is not rolled again"),
    ],
)
def test_the_tangle_line(blue, face, stunned):
    game = holding("tangle-line", blue=blue)
    with dice_showing(face):
        game.card("tangle-line", hunter="blue")
    assert (game.hunter("blue")["stunned"], game.cards["tangle-line"]) == (stunned, 2 - stunned)
    assert "The agent plays Tangle Line." in game.log()
    assert (game.table["shown"], game.table["damage"]) == ("B3", 0)
    with game.refused("played a card this turn"):
        game.card("tangle-line", hunter="blue")


@pytest.mark.parametrize(
    ("places", "hunter"),
    [
        pytest.param({"blue": "C5", "orange": "D3"}, "blue", id="one who does not see her"),
        pytest.param({"blue": "I3"}, "blue", id="one whom no die reaches"),
        pytest.param({"start": "H6"}, "blue", id="a passenger"),
        pytest.param({"blue": "D3"}, None, id="nobody"),
    ],
)
def test_whom_it_cannot_be_thrown_at(places, hunter):
    game = holding("tangle-line", **places)
    with game.refused("Name a hunter on foot who sees you"):
        game.card("tangle-line", hunter=hunter)


def test_it_may_be_thrown_after_the_move():
    game = holding("tangle-line", blue="D6")
    with dice_showing(3):
        game.sneak("C3 D3", then=after("tangle-line", hunter="blue"))
    assert "Tangle Line: The agent rolls 3 against distance 3 to Blue: hit." in game.log()
    assert game.hunter("blue")["stunned"]
