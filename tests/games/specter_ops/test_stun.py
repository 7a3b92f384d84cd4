import pytest

from hushboard.games.specter_ops import events

from .evening import FullEvening, dice_showing


def punched(character="puppet", **more):
    """Orangutan, shown on B3, has stunned Blue on D3 and has yet to move."""
    game = FullEvening(agent="orangutan", cards=["power-fists"], hunters=[character], blue="D3", **more)
    game.card("power-fists")
    return game


def test_a_stunned_hunter_cannot_attack():
    game = punched()
    game.sneak()
    assert game.preview("blue", "walk", to="C3").text == "Blue moves to C3, too stunned to attack."
    game.walk("blue", "C3")
    assert game.last(events.Rolled) is None


@pytest.mark.parametrize("character", ["puppet", "beast"])
def test_he_moves_at_most_two(character):
    game = punched(character)
    game.sneak()
    with game.refused("more than 2 steps from D3, and Blue is stunned"):
        game.walk("blue", "G3")
    game.walk("blue", "F3")
    assert game.hunter("blue")["square"] == "F3"


def test_he_still_sees():
    game = punched()
    game.sneak("B4 B5")
    assert game.table["shown"] is None
    game.walk("blue", "D5")
    assert game.table["shown"] == "B5"


def test_it_wears_off_at_the_end_of_his_turn():
    game = punched()
    game.sneak()
    game.drive("orange", "H8")
    assert game.hunter("blue")["stunned"]
    game.walk("blue", "D3")
    assert not game.hunter("blue")["stunned"]
    game.sneak()
    with dice_showing(5):
        game.walk("blue", "G3")
    assert game.table["damage"] == 1


def test_a_stun_taken_in_his_own_turn_lasts_through_his_next():
    game = FullEvening(agent="cobra", blue="D3")
    game.sneak()
    game.walk("blue", "B3")
    game.hunters_wait()
    game.sneak()
    game.walk("blue", "D3")
    assert game.last(events.Rolled) is None
    assert not game.hunter("blue")["stunned"]


def test_nobody_is_stunned_inside_the_vehicle():
    game = FullEvening(agent="orangutan", cards=["power-fists"], start="G6", blue="F6")
    game.card("power-fists")
    assert [game.hunter(each)["stunned"] for each in ("blue", "orange")] == [True, False]


def test_a_stunned_beast_does_not_scent():
    game = punched("beast")
    game.sneak("B4 B5")
    game.walk("blue", "D3")
    assert game.last(events.Scented) is None


def test_a_stunned_gun_neither_draws_nor_faces():
    game = punched("gun")
    game.sneak("B2 C3 B4")
    assert (game.marker, game.last(events.Rolled)) == ("C3", None)
    with game.refused("not while she is stunned"):
        game.walk("blue", "D3", face="west")


def test_a_stunned_prophet_needs_no_announcement_and_has_no_vision():
    game = FullEvening(agent="orangutan", cards=["power-fists"], hunters=["prophet"], blue="D3")
    game.round()
    game.round()
    game.card("power-fists")
    game.sneak(complete="C2")
    assert game.last(events.ObjectiveDone)
    with game.refused("not while he is stunned"):
        game.act("blue", "divine")


@pytest.mark.parametrize("action", [{"type": "sense"}, {"type": "drive", "to": "G8"}])
def test_a_stunned_puppet_cannot_work_the_vehicle(action):
    game = punched("puppet")
    game.sneak()
    with game.refused("stunned, and cannot work the vehicle"):
        game.send("blue", action)
