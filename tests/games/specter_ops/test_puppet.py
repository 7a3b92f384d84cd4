import pytest

from .evening import FullEvening, dice_showing
from .set_ups import blue_is


def test_the_puppet_drives_the_empty_vehicle_from_anywhere_instead_of_moving():
    game = blue_is("puppet", "L2", orange="M2")
    game.drive("blue", "B7")
    assert game.log()[-1] == "Blue sends the vehicle to B7."
    assert (game.table["vehicle"], game.hunter("blue")["square"]) == ({"square": "B7", "steps_left": 4}, "L2")
    assert game.table["shown"] is None
    with game.refused("already acted"):
        game.walk("blue", "L3")


def test_a_passenger_whom_he_sends_along_looks_out():
    game = blue_is("puppet", "L2")
    game.drive("blue", "B7")
    assert "The agent is spotted on B3! Orange sees it along column B." in game.log()


def test_he_uses_the_sensor_from_anywhere_and_it_answers_from_the_vehicle():
    game = FullEvening(blue="A1", orange="M2")
    game.sneak("C3 D3 E3")
    assert game.sense("blue") == "north-west"


def test_driving_and_sensing_from_afar_exclude_each_other_too():
    game = blue_is("puppet", "L2")
    game.drive("blue", "G8")
    with game.refused("sensor is off"):
        game.sense("orange")
    game.hunters_wait()
    game.sneak()
    game.sense("orange")
    with game.refused("sensor was used"):
        game.drive("blue", "H8")


@pytest.mark.parametrize(("to", "get_out"), [("G8", "G9"), ("H8", None)])
def test_from_afar_he_cannot_get_out_or_leave_it_standing(to, get_out):
    game = blue_is("puppet", "L2")
    with game.refused("Blue is not in the vehicle"):
        game.drive("blue", to, get_out)


def test_after_working_the_vehicle_he_may_attack_from_where_he_stands():
    game = blue_is("puppet", "E3")
    with dice_showing(3):
        game.drive("blue", "G8")
    assert game.table["damage"] == 1


@pytest.mark.parametrize("character", ["beast", "gun", "prophet"])
def test_nobody_else_works_it_from_afar(character):
    game = blue_is(character, "L2")
    with game.refused("Blue is on foot"):
        game.drive("blue", "G8")
    with game.refused("Blue is on foot"):
        game.sense("blue")
