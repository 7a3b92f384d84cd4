"""Blue, the traitor, once he has come into the open. All four hunters start inside on J8."""

import pytest

from hushboard.games.specter_ops import events

from .evening import dice_showing
from .set_ups import CARDS, five, second


def declared(**more):
    game = five(**more)
    game.sneak()
    game.act("blue", "declare")
    return game


def two_agents(blue="E5", **more):
    """Round 2 is about to begin, with the first agent on its start and the second shown."""
    game = declared(blue=blue, **more)
    game.act("blue", "equip", cards=CARDS)
    game.hunters_wait()
    return game


def test_he_loses_his_hunters_turn_and_from_the_next_round_moves_right_after_the_first_agent():
    game = declared(blue="E5")
    game.act("blue", "equip", cards=CARDS)
    assert game.match.waiting_for == list(game.table["hunters"]) == ["orange", "green", "red"]
    with game.refused("already acted"):
        game.sneak("E4", seat="blue")
    game.hunters_wait()
    with game.refused("agent moves first"):
        game.sneak("E4", seat="blue")
    game.sneak()
    with game.refused("agents move first"):
        game.sense("red")
    with game.refused("An agent's move is `sneak`"):
        game.walk("blue", "E4")
    game.sneak("E4", seat="blue")
    assert game.match.waiting_for == ["orange", "green", "red"]


def test_he_has_four_hit_points_two_common_cards_and_no_character():
    game = declared(blue="E5", agent="orangutan")
    for choice, because in [
        ({"cards": [*CARDS, "flash-bang"]}, "Take 2"),
        ({"cards": ["flash-bang", "power-fists"]}, "Only Orangutan"),
        ({"cards": CARDS, "character": "cobra"}, "no character"),
        ({"cards": CARDS, "square": "E4"}, "Begin on E5"),
    ]:
        with game.refused(because):
            game.act("blue", "equip", **choice)
    game.act("blue", "equip", cards=CARDS)
    assert (second(game)["hit_points"], second(game)["shown"], second(game)["agent"]) == (4, "E5", None)
    assert game.view("blue")["second_agent"]["agent"]["cards"] == dict.fromkeys(CARDS, 1)


def test_from_inside_he_appears_beside_the_vehicle():
    game = declared(orange="J9")
    for square in (None, "J8", "J9", "J6"):
        with game.refused("Begin on I7 or"):
            game.act("blue", "equip", cards=CARDS, square=square)
    game.act("blue", "equip", cards=CARDS, square="K9")
    assert second(game)["shown"] == "K9"


def test_each_agent_has_its_own_marker_and_neither_sees_the_others_route():
    game = two_agents(orange="D6")
    game.sneak("C3 D3 E3")
    game.sneak("F4", seat="blue")
    assert (game.marker, second(game)["last_seen"]["square"]) == ("D3", "E5")
    assert "Agent Blue was last seen on E5, where it had been shown." in game.log()
    assert game.view("blue")["agent"] is game.view("agent")["second_agent"]["agent"] is None


def test_sensor_scent_and_vision_answer_for_each():
    game = two_agents(blue="L5")
    game.sneak("A3 B3 A3")
    game.sneak("M4 L4 M4", seat="blue")
    game.sense("orange")
    assert game.log()[-4:] == [
        "Orange uses the sensor: motion to the north-west.",
        "Orange uses the sensor on Agent Blue: motion to the north-east.",
        "Orange (the Beast) scents that the agent is not within 4 of J8.",
        "Orange (the Beast) scents that Agent Blue is within 4 of J8.",
    ]
    game.hunters_wait()
    game.sneak()
    game.sneak(seat="blue")
    game.act("green", "divine")
    assert (game.table["vision"]["square"], second(game)["vision"]["square"]) == ("B3", "L5")


def test_a_vision_does_not_look_back_to_when_he_was_a_hunter():
    game = five(blue="E5")
    game.round()
    game.round()
    game.sneak()
    game.act("blue", "declare")
    game.act("blue", "equip", cards=CARDS)
    game.act("green", "divine")
    assert (game.table["vision"]["square"], second(game)["vision"]) == ("B3", None)


def test_the_gun_may_face_while_either_agent_is_hidden():
    game = two_agents(red="E9")
    game.sneak()
    game.sneak(seat="blue")
    game.walk("red", "E9", attack=False, face="west")
    assert (second(game)["shown"], game.hunter("red")["facing"]) == ("E5", "west")


def test_each_agent_plays_a_card_of_its_own_and_each_cloud_lasts_by_its_throwers_turns():
    game = two_agents()
    game.sneak(using="adrenal-surge")
    game.sneak(seat="blue", then={"card": "smoke-grenade", "square": "E3"})
    game.hunters_wait()
    game.sneak()
    assert "E3" in game.table["smoke"]
    game.sneak(seat="blue", using="adrenal-surge")
    assert game.table["smoke"] == []


@pytest.mark.parametrize(("target", "damage"), [(None, (1, 0)), ("agent", (1, 0)), ("blue", (0, 1))])
def test_an_attack_names_its_target_or_takes_the_nearer(target, damage):
    game = two_agents(blue="G3", orange="D3")
    game.sneak()
    game.sneak(seat="blue")
    with game.refused("'red' is no agent"):
        game.walk("orange", "D3", target="red")
    with dice_showing(3):
        game.walk("orange", "D3", target=target)
    assert (game.table["damage"], second(game)["damage"]) == damage


def test_the_gun_shoots_at_one_agent_before_she_faces_away_for_the_other():
    game = two_agents(blue="E10", orange="H10", hunters=["puppet", "gun"])
    game.sneak()
    game.sneak(seat="blue")
    with dice_showing(2, 2):
        game.act("orange", "walk", to="H10", face="north")
    assert (second(game)["damage"], game.table["hunters"]["orange"]["facing"]) == (1, "north")


def test_objectives_are_shared_and_his_escape_wins_for_both():
    game = two_agents(blue="D3", hunters=["prophet"], objectives_needed=2)
    assert len(game.view("blue")["objectives"]) == 4
    game.sneak(complete="A4")
    with game.refused("not an open objective"):
        game.sneak(complete="A4", seat="blue")
    game.sneak("E2 E1", complete="C2", seat="blue")
    assert game.winners == ("agent",)
    assert game.match.result.reason.endswith("Blue, the traitor, wins with it.")


def test_so_does_the_first_agents():
    game = two_agents(hunters=["prophet"], objectives_needed=1)
    game.sneak("A2 A1", complete="C2")
    assert game.match.result.reason.endswith("Blue, the traitor, wins with it.")


@pytest.mark.parametrize(("square", "damage"), [("E5", 0), ("B3", 4)])
def test_either_ones_death_loses_for_both(square, damage):
    game = two_agents(blue="E5", green="D5")
    for _ in range(4):
        game.sneak()
        game.sneak(seat="blue")
        assert game.winners is None
        game.walk("green", square)
        game.hunters_wait()
    assert (game.winners, game.table["damage"]) == (("hunters",), damage)
    assert game.match.result.reason.endswith("Blue, the traitor, loses with it.")


def test_the_end_names_a_traitor_who_was_never_found_and_the_character():
    game = five(agent="spider", rounds=1)
    game.round()
    assert (game.table["treason"]["traitor"], game.table["character"]) == ("blue", "spider")
    assert game.last(events.Exposed) is None
