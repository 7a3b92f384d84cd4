import pytest

from .evening import FullEvening, dice_showing


def blue_is(character, square=None, **more):
    """The agent has stayed on its start, and it is the hunters' turn."""
    game = FullEvening(hunters=[character], blue=square, **more)
    game.sneak()
    return game


def scent(game):
    return game.table["scent"] and game.table["scent"]["near"]


# The Beast


@pytest.mark.parametrize(
    ("to", "near"),
    [
        pytest.param("F5", True, id="within 4 after 3 steps"),
        pytest.param("G5", False, id="5 away"),
        pytest.param("I5", False, id="standing still"),
        pytest.param("E5", None, id="nothing after 4 steps"),
    ],
)
def test_the_beast_scents_whether_the_agent_is_within_four(to, near):
    game = blue_is("beast", "I5")
    game.walk("blue", to)
    assert scent(game) is near


def test_he_scents_through_walls():
    game = blue_is("beast", "G1", start="E1")
    game.walk("blue", "G1")
    assert game.log()[-1] == "Blue (the Beast) scents that the agent is within 4 of G1."


@pytest.mark.parametrize(
    ("to", "get_out", "near"),
    [("E7", None, True), ("D7", None, None), ("F7", "E6", True), ("E7", "D6", None)],
)
def test_driving_and_getting_out_count_as_his_movement(to, get_out, near):
    game = blue_is("beast")
    game.drive("blue", to, get_out)
    assert scent(game) is near


def test_riding_does_not():
    game = blue_is("beast")
    game.drive("orange", "A7")
    game.drive("blue", "A7")
    assert scent(game) is True


def test_he_scents_after_using_the_sensor():
    game = blue_is("beast")
    game.sense("blue")
    assert scent(game) is False


def test_he_does_not_scent_an_agent_that_is_shown():
    game = blue_is("beast", "D5")
    game.walk("blue", "D3", attack=False)
    assert scent(game) is None


@pytest.mark.parametrize(("face", "damage"), [(1, 1), (4, 1), (5, 2), (6, 2)])
@pytest.mark.parametrize("agent", ["blue-jay", "spider"])
def test_on_the_agents_square_he_deals_two_on_a_five(agent, face, damage):
    game = blue_is("beast", "D5", agent=agent)
    with dice_showing(face):
        game.walk("blue", "B3")
    assert game.table["damage"] == damage
    assert game.log()[-1].endswith(f"own square: hit, and rolls {face} for {damage} damage.")


@pytest.mark.parametrize(
    ("origin", "to", "faces", "damage"),
    [
        pytest.param("G3", "C3", [5], 1, id="after 4 steps he attacks, for 1"),
        pytest.param("H3", "C3", [], 0, id="after 5 he does not"),
        pytest.param("G3", "B3", [5], 2, id="except on his own square"),
    ],
)
def test_he_may_run_five(origin, to, faces, damage):
    game = blue_is("beast", origin)
    assert ("run too far" in game.preview("blue", "walk", to=to).text) == (not faces)
    with dice_showing(*faces):
        game.walk("blue", to)
    assert game.table["damage"] == damage


def test_he_may_attack_after_a_long_drive():
    game = blue_is("beast")
    with dice_showing(3):
        game.drive("blue", "B7", get_out="B6")
    assert game.table["damage"] == 1


@pytest.mark.parametrize(
    ("character", "to", "most"),
    [("beast", "J5", 5), ("gun", "I5", 4), ("prophet", "I5", 4), ("puppet", "I5", 4)],
)
def test_nobody_else_runs_five_and_he_not_six(character, to, most):
    game = blue_is(character, "D5")
    with game.refused(f"more than {most} steps"):
        game.walk("blue", to)


# The Gun


@pytest.mark.parametrize(
    ("square", "faces", "damage"),
    [
        pytest.param("I3", [3, 4], 1, id="their sum hits"),
        pytest.param("I3", [3, 3], 0, id="one less misses"),
        pytest.param("E3", [1, 2], 1, id="a single 1 is just a 1"),
        pytest.param("C3", [1, 1], 0, id="a double 1 misses even at distance 1"),
        pytest.param("K3", [6, 1, 2], 1, id="a 6 adds a roll"),
        pytest.param("N3", [6, 6, 1, 6, 1], 1, id="each 6 does"),
        pytest.param("B3", [], 1, id="the same square needs none"),
    ],
)
def test_the_gun_attacks_with_two_dice(square, faces, damage):
    game = blue_is("gun", square)
    with dice_showing(*faces):
        game.walk("blue", square)
    assert game.table["damage"] == damage


@pytest.mark.parametrize(
    ("route", "faces", "damage"),
    [
        pytest.param("C3 D3", [3], 1, id="against the distance to where it is shown"),
        pytest.param("C3 D3", [2], 0, id="one less misses"),
        pytest.param("C3 D3 D2 E2", [4], 1, id="or to where it was last seen"),
        pytest.param("C3 D3 D2 E2", [3], 0, id="not to where it came in"),
        pytest.param("C3 D4 D5", [1], 0, id="a 1 misses"),
        pytest.param("C3 D3 E3 D4", [6, 1], 1, id="one draw for two entries, and a 6 is rolled again"),
    ],
)
def test_quick_draw_at_an_agent_that_enters_her_sight(route, faces, damage):
    game = FullEvening(hunters=["gun"], blue="D6")
    with dice_showing(*faces):
        game.sneak(route)
    assert game.table["damage"] == damage


def test_quick_draw_is_against_the_marker_even_where_another_hunter_put_it():
    game = FullEvening(hunters=["gun"], blue="D6", orange="E5", start="C3")
    with dice_showing(4):
        game.sneak("D3 E2 F3")
    assert game.log()[-1] == "Quick Draw: Blue (the Gun) rolls 4 against distance 4: hit."


@pytest.mark.parametrize("route", ["", "B4", "C3 D3", "B4 B5 A5"])
def test_staying_in_her_sight_or_leaving_it_draws_nothing(route):
    game = FullEvening(hunters=["gun"], blue="B6")
    with dice_showing():
        game.sneak(route)
    assert game.table["damage"] == 0


def test_leaving_and_coming_back_does():
    game = FullEvening(hunters=["gun"], blue="B6")
    with dice_showing(2):
        game.sneak("C3 B4")
    assert game.table["damage"] == 1


def test_quick_draw_is_an_attack_so_it_discloses_the_character_and_meets_its_defence():
    game = FullEvening(agent="spider", hunters=["gun"], blue="D6")
    with dice_showing(4):
        game.sneak("C3 D3 E3")
    assert (game.table["shown"], game.table["character"]) == (None, "spider")
    assert game.log()[-1] == "Quick Draw: Blue (the Gun) rolls 4 - 2 (Spider) against distance 3: miss."


@pytest.mark.parametrize(("face", "winners"), [(3, ("hunters",)), (2, ("agent",))])
def test_quick_draw_comes_before_any_escape(face, winners):
    game = FullEvening(hunters=["gun"], blue="D1", orange="B3", objectives_needed=1)
    for _ in range(3):
        game.sneak()
        game.walk("orange", "B3")
        game.hunters_wait()
    assert "win, if you survive" in game.preview("agent", "sneak", route=["A2", "A1"], complete="C2").text
    with dice_showing(face):
        game.sneak("A2 A1", complete="C2")
    assert game.winners == winners


def test_she_neither_draws_nor_faces_from_inside():
    game = FullEvening(hunters=["gun"], start="G3")
    with dice_showing():
        game.sneak("H3 I3")
    with game.refused("Nobody takes aim from inside"):
        game.drive("blue", "G8", face="north")
    game.drive("blue", "G8", get_out="G7", face="north")
    assert game.hunter("blue")["facing"] == "north"


@pytest.mark.parametrize(
    ("way", "sight"),
    [
        ("north", "E1 E2 E3 E4 E5"),
        ("west", "A5 B5 C5 D5 E5"),
        ("south", "E5 E6 E7 E8 E9 E10 E11"),
        ("east", "E5 F5 G5 H5 I5 J5 K5 L5 M5"),
    ],
)
def test_sniper_shot_narrows_her_sight_to_one_way(way, sight):
    game = blue_is("gun", "E6")
    game.walk("blue", "E5", face=way)
    assert game.hunter("blue")["sight"] == sight.split()


def test_facing_she_draws_with_two_dice():
    game = blue_is("gun", "E6")
    game.walk("blue", "E6", face="north")
    game.hunters_wait()
    with dice_showing(1, 2):
        game.sneak("C3 D3 E3")
    assert game.log()[-1] == "Sniper Shot: Blue (the Gun) rolls 1 + 2 against distance 3: hit."


def test_she_misses_what_passes_beside_her_until_her_next_turn():
    game = blue_is("gun", "E5")
    game.walk("blue", "E5", face="north")
    game.hunters_wait()
    with dice_showing():
        game.sneak("B4 B5")
    game.drive("orange", "H8")
    assert game.table["shown"] is game.marker is None
    game.walk("blue", "E5", attack=False)
    assert (game.table["shown"], game.hunter("blue")["facing"]) == ("B5", None)


def test_she_faces_only_if_the_agent_is_hidden_after_her_move():
    game = blue_is("gun", "E5")
    with dice_showing(2, 2):
        game.walk("blue", "E3", face="north")
    assert (game.hunter("blue")["facing"], game.table["damage"]) == (None, 1)


def test_nobody_else_draws_or_faces():
    game = FullEvening(hunters=["beast"], blue="D6")
    with dice_showing():
        game.sneak("C3 D3 E3")
    with game.refused("Only the Gun"):
        game.walk("blue", "D6", face="north")


# The Prophet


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


# The Puppet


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
