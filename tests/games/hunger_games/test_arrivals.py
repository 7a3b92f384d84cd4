from collections import Counter
from math import cos, radians, sin

import pytest

from tests.games.hunger_games.fight import AIRBORNE, near_an_edge, put, unit

SPY = (unit("Spy", "Hidden Deployment"), put("A1", "hidden"))
DIVER = (unit("Diver", "Airborne Deployment 4"), AIRBORNE)
CADET = (unit("Cadet", "Airborne Deployment 3"), AIRBORNE)
NORTH, SOUTH = 20, 10


def test_hidden_deployment_shows_on_its_owners_phone_alone(new):
    fight = new().begin(blue=[unit(), SPY])
    assert fight.view("blue")["army"][1]["hidden_on"] == "A1"
    assert "Spy" not in str([fight.view(), fight.view("green"), fight.log("green"), fight.choices("green")])
    assert fight.light("A1") is None


def test_a_hidden_unit_may_appear_in_anybodys_turn(new):
    fight = new().begin(blue=[unit(), SPY])
    fight.end_turn()
    assert "not hidden" in fight.refusal("blue", "appear", line=1)
    fight.act("blue", "appear", line=2)
    assert fight.log()[-1] == "Blue 2 (Spy) comes out of hiding on A1. Green 1 and Green 2 may react."
    assert fight.waiting_for == ["green"]


def test_if_its_square_is_taken_it_appears_on_the_nearest_free_one(new):
    fight = new(walls=["B1"]).begin(blue=[unit(), SPY])
    fight.end_turn()
    fight.move("A1")
    fight.act("blue", "appear", line=2)
    assert fight.units["blue-2"]["square"] == "A2"


def test_as_round_3_starts_a_displaced_unit_takes_no_square_that_another_hides_on(new):
    fight = new().begin(blue=[unit(), SPY, (SPY[0], put("B1", "hidden"))])
    fight.end_turn()
    fight.move("A1")
    fight.skip_to(3)
    pieces = [line["piece"] for line in fight.view("blue")["army"][1:]]
    assert [fight.units[piece]["square"] for piece in pieces] == ["A2", "B1"]


def test_those_who_may_react_are_named_by_player(new):
    fight = new(players=3).begin(blue=[unit(), DIVER], green=[unit(), DIVER], pink=[unit()])
    fight.end_turn()
    fight.act("green", "land", line=2, square="M9", passed=True)
    fight.skip_to(2)
    assert fight.preview("blue", "land", line=2, square="M5", passed=True).text.endswith(
        "Green 1, Green 2 and Pink 1 may react."
    )


def test_an_airborne_unit_lands_in_its_owners_turn_on_his_word(new):
    fight = new().begin(blue=[unit(), DIVER], green=[unit(), DIVER])
    assert "Blue's go" in fight.refusal("green", "land", line=2, square="M5", passed=True)
    assert "taken" in fight.refusal("blue", "land", line=2, square="W23", passed=True)
    assert "not airborne" in fight.refusal("blue", "land", line=1, square="M5", passed=True)
    assert "as a marker" in fight.refusal("blue", "land", line=2, square="M5", passed=True, as_marker=True)
    fight.act("blue", "land", line=2, square="M5", passed=True)
    assert (fight.units["blue-2"]["square"], fight.waiting_for) == ("M5", ["blue"])


def test_one_that_disperses_is_placed_at_the_edge_in_one_of_eight_sections_picked_by_lot(new, dice):
    covered = Counter()
    for lot in range(1, 9):
        fight = new().begin(blue=[unit(), CADET], green=[unit()])
        dice |= {"section": [lot], "drift": [NORTH]}
        fight.act("blue", "land", line=2, square="M2", passed=False)
        (room,) = fight.view()["room"]
        assert len(room) == 12
        covered.update(room)
        assert "dispersed to the" in fight.refusal("blue", "settle", square="M2")
        assert "must be placed first" in fight.refusal("blue", "end-turn")
        fight.act("blue", "settle", square=room[3])
        assert fight.units["blue-2"]["square"] == room[3]
    assert set(covered) == near_an_edge(1)
    assert {square for square in covered if covered[square] > 1} == {"A1", "X1", "A24", "X24"}


def test_as_round_3_starts_the_hidden_appear_as_markers_and_the_airborne_must_land(new):
    fight = new().begin(blue=[unit(), SPY], green=[unit(), DIVER, CADET])
    fight.skip_to(2)
    assert list(fight.units) == ["blue-1", "green-1"]
    fight.skip_to(3)
    spy = fight.units["blue-2"]
    assert (spy["square"], spy["guise"], spy["profile"]) == ("A1", "camouflage", None)
    for line, square in ((3, "M5"), (2, "M6")):
        assert fight.waiting_for == ["green"]
        assert "must land first" in fight.refusal("green", "end-turn")
        fight.act("green", "land", line=line, square=square, passed=True)
    assert (fight.view()["phase"], fight.waiting_for) == ("turn", ["blue"])


@pytest.mark.parametrize(
    ("flier", "aim", "drift", "is_lost"),
    [
        (CADET, "M8", NORTH, True),
        (CADET, "M9", NORTH, False),
        (CADET, "M8", SOUTH, False),
        (DIVER, "M8", NORTH, False),
    ],
)
def test_only_a_level_3_unit_that_now_drifts_16_inches_off_the_table_is_lost(
    new, dice, flier, aim, drift, is_lost
):
    fight = new().begin(blue=[unit(), flier])
    fight.skip_to(3)
    dice["drift"] = [drift]
    fight.act("blue", "land", line=2, square=aim, passed=False)
    assert fight.view()["phase"] == ("turn" if is_lost else "dispersal")
    assert fight.view("blue")["army"][1]["status"] == ("out" if is_lost else "airborne")


def test_each_of_the_twenty_directions_is_measured_from_the_squares_centre(new):
    arena = new().match.public.arena
    for aim in arena.open:
        for face in range(1, 21):
            x = 2 * aim.column + 1 + 16 * sin(radians(18 * face))
            y = 2 * aim.row + 1 - 16 * cos(radians(18 * face))
            assert arena.drifts_off(aim, face) == (min(x, y) < 0 or max(x, y) > 48)


def test_a_player_whose_last_unit_drifts_off_is_out(new, dice):
    fight = new().begin(blue=[CADET])
    fight.skip_to(3)
    dice["drift"] = [NORTH]
    fight.act("blue", "land", line=1, square="M1", passed=False)
    assert fight.match.result.winners == ("green",)


def test_the_round_goes_on_if_a_player_concedes_instead_of_landing(new):
    fight = new(players=3).begin(blue=[unit(), DIVER])
    fight.skip_to(3)
    fight.act("blue", "land", line=2, square="M1", passed=False)
    fight.act("blue", "concede")
    assert (fight.view()["phase"], fight.waiting_for) == ("turn", ["green"])


def test_each_arrival_lists_the_enemies_that_no_structure_blocks(new):
    fight = new(players=3, walls=["M2", "W12"]).begin(blue=[unit(), DIVER], pink=[unit()])
    fight.act("blue", "land", line=2, square="D2", passed=True)
    assert fight.log()[-1] == "Blue 2 (Diver) lands on D2. Green 1 and Green 2 may react."


def test_a_marker_may_react_too(new):
    fight = new().begin(blue=[unit(), DIVER], green=[(unit("Fox", "Camouflage"), put("W23", "marker"))])
    fight.act("blue", "land", line=2, square="M5", passed=True)
    assert fight.log()[-1].endswith("Green 1 may react.")


def test_the_order_in_which_the_hidden_appear_says_nothing_of_the_list(new):
    fight = new().begin(blue=[(SPY[0], put("B1", "hidden")), SPY])
    fight.skip_to(3)
    assert [fight.units[piece]["square"] for piece in ("blue-1", "blue-2")] == ["A1", "B1"]


def test_a_marker_that_disperses_stays_a_secret_and_finds_room_beside_a_full_section(new, dice):
    walls = [f"{column}1" for column in "BCDEFGHIJKL"]
    fight = new(walls=walls).begin(blue=[unit(), (unit("Bat", "AD4", "Camouflage"), AIRBORNE)])
    fight.move("A1")
    dice["section"] = [1]
    fight.act("blue", "land", line=2, square="M5", passed=False, as_marker=True)
    assert fight.view()["section"] == "west half of the north edge"
    fight.act("blue", "settle", square="D2")
    assert (fight.units["blue-2"]["guise"], fight.units["blue-2"]["profile"]) == ("camouflage", None)
