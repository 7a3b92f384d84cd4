"""When the agent is seen. The shape of what a square sees is tested with the grid."""

from .evening import Evening


def test_a_hunter_sees_along_his_row_and_column_but_not_diagonally():
    game = Evening(start="I4", blue="J3", orange="N11")
    game.sneak()
    assert game.table["shown"] is None
    game.hunters_wait()
    game.sneak("J4")
    assert game.table["shown"] == "J4"
    game.hunters_wait()
    game.sneak("I3")
    assert game.table["shown"] == "I3"


def test_a_structure_hides_the_agent():
    game = Evening(start="E1", blue="G1")
    game.sneak()
    assert game.table["shown"] is game.marker is None


def test_figures_and_the_vehicle_block_nothing():
    game = Evening(blue="H11", orange="H10")
    assert {"H9", "H8", "H7", "H1"} <= set(game.table["hunters"]["blue"]["sight"])


def test_passengers_see_from_the_vehicle_road_sight_included():
    game = Evening(start="A6")
    game.sneak("A7")
    assert game.table["shown"] == "A7"


def test_a_passenger_spots_the_agent_when_the_driver_gets_out_elsewhere():
    game = Evening(start="E5")
    game.sneak()
    game.drive("blue", "E7", get_out="D6")
    assert (game.table["shown"], game.table["hit_points"]) == ("E5", 4)


def test_an_empty_vehicle_sees_nothing():
    game = Evening(start="H6", blue="A11", orange="B11")
    game.sneak("H7")
    assert game.table["shown"] is game.marker is None


def test_a_hunter_on_the_road_sees_the_far_lane_and_one_beside_it_does_not():
    game = Evening(start="A7", blue="F9", orange="L1")
    game.sneak()
    assert game.table["shown"] is None
    game.walk("blue", "F8", attack=False)
    assert game.table["shown"] == "A7"


def test_sight_is_tested_where_a_hunters_move_ends_never_along_the_way():
    game = Evening(start="J3", blue="H1")
    game.sneak()
    game.walk("blue", "L5")
    game.drive("orange", "L8")
    assert game.table["shown"] is game.marker is None


def test_an_agent_that_ends_in_sight_is_shown_there():
    game = Evening(start="F3")
    game.sneak("G3 H3")
    assert (game.table["shown"], game.marker) == ("H3", None)


def test_crossing_a_sightline_leaves_the_marker_on_the_last_square_seen():
    game = Evening(start="G3")
    game.sneak("H3 H4 I4 J4")
    assert (game.table["shown"], game.marker) == (None, "H4")


def test_the_start_square_is_part_of_the_path():
    game = Evening(start="H3")
    game.sneak("I3 J3")
    assert (game.table["shown"], game.marker) == (None, "H3")


def test_there_is_one_marker_which_stays_until_the_next_sighting():
    game = Evening(start="G3")
    game.sneak("H3 I3")
    game.hunters_wait()
    game.sneak("I4")
    assert game.table["last_seen"] == {"square": "H3", "round": 1}
    game.hunters_wait()
    game.sneak("H5 G5")
    assert game.table["last_seen"] == {"square": "H5", "round": 3}


def test_the_marker_is_removed_while_the_agent_is_shown():
    game = Evening(start="G3")
    game.sneak("H3 I3")
    game.drive("blue", "I8")
    assert (game.table["shown"], game.marker) == ("I3", None)


def test_a_shown_agent_stays_shown_when_the_hunters_look_away():
    game = Evening(start="H3")
    game.sneak()
    game.drive("blue", "L8")
    game.hunters_wait()
    assert game.table["shown"] == "H3"
    game.sneak("G3 F3")
    assert (game.table["shown"], game.marker) == (None, "H3")
