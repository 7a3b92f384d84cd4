import pytest

from .evening import FullEvening, dice_showing
from .set_ups import blue_is


@pytest.mark.parametrize(
    ("square", "faces", "damage"), [("G3", [3], 1), ("G3", [2], 0), ("C3", [1], 0), ("K3", [6, 1], 1)]
)
def test_the_prophet_adds_two_but_a_one_still_misses(square, faces, damage):
    game = blue_is("prophet", square)
    with dice_showing(*faces):
        game.walk("blue", square)
    assert game.table["damage"] == damage


def test_the_agent_announces_a_round_ahead_that_it_will_complete_an_objective_but_not_which():
    game = FullEvening(hunters=["prophet"])
    with game.refused("Prophet must be told a round ahead"):
        game.sneak(complete="C4")
    game.sneak(announce=True)
    assert game.table["announced"]
    assert game.log()[-1] == "The Prophet foresees that the agent will complete an objective next round."
    game.hunters_wait()
    game.round(complete="C4")
    assert [each["square"] for each in game.table["objectives"] if each["done"]] == ["C4"]
    with game.refused("Prophet must be told"):
        game.sneak(complete="C2")


def test_an_announcement_is_true_and_binding():
    game = FullEvening(hunters=["prophet"], agent="cobra")
    with game.refused("No open objective is in reach of E3"):
        game.sneak("C3 D3 E3", announce=True)
    game.round("B2", announce=True)
    game.sneak()
    assert game.log()[-1] == "The agent completed the objective on C2."


def test_the_objective_done_this_turn_cannot_be_announced_again():
    game = FullEvening(hunters=["prophet"], agent="cobra")
    game.round("B2", announce=True)
    with game.refused("No open objective"):
        game.sneak(announce=True)


def test_without_him_nothing_is_announced():
    game = FullEvening()
    with game.refused("only while the Prophet hunts"):
        game.sneak(announce=True)


def test_instead_of_moving_he_learns_where_the_agent_ended_two_rounds_ago():
    game = FullEvening(hunters=["prophet"], blue="L10")
    game.round("C3 D3")
    game.sneak("E3")
    with game.refused("Wait for round 3"):
        game.act("blue", "divine")
    game.hunters_wait()
    for route, vision in [("F3", "round 1 on D3"), ("G3", "round 2 on E3")]:
        game.sneak(route)
        game.act("blue", "divine")
        assert game.log()[-1] == f"Blue (the Prophet) has a vision: the agent ended {vision}."
        with game.refused("already acted"):
            game.walk("blue", "L9")
        game.hunters_wait()


def test_he_has_a_vision_after_riding_but_not_after_driving():
    game = FullEvening(hunters=["prophet"])
    game.round()
    game.round()
    game.sneak()
    game.drive("orange", "M8")
    game.act("blue", "divine")
    assert game.table["vision"] == {"square": "B3", "round": 1}
    game.sneak()
    game.drive("blue", "L8")
    with game.refused("already acted"):
        game.act("blue", "divine")


def test_after_a_vision_he_may_attack():
    game = FullEvening(hunters=["prophet"], blue="G3")
    game.round()
    game.round()
    game.sneak()
    with dice_showing(3):
        game.act("blue", "divine")
    assert game.table["damage"] == 1
