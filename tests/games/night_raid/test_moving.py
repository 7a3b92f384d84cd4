import pytest

from tests.games.night_raid.raid import raid

FIVE = "D20 F20 H20 J20 L20"


def test_one_square_is_one_inch_and_a_marker_moves_up_to_eight():
    game = raid()
    assert 'too far for marker 1, which moves 8"' in game.refusal(
        "attacker", "move-markers", to={"m1": "D11"}
    )
    game.move(m1="D12")
    assert game.places["m1"] == "D12"


def test_a_scenario_may_give_a_square_another_size():
    game = raid(inches_per_square=2)
    assert "too far" in game.refusal("attacker", "move-markers", to={"m1": "D15"})
    assert game.preview("attacker", "move-markers", to={"m1": "D16"}).text == 'Marker 1 to D16 (8").'


def test_a_diagonal_step_costs_root_two():
    game = raid()
    assert game.preview("attacker", "move-markers", to={"m1": "I15"}).text == 'Marker 1 to I15 (7.1").'
    assert "too far" in game.refusal("attacker", "move-markers", to={"m1": "I14"})


def test_a_move_is_the_shortest_way_round_structures():
    game = raid(walls="A18 B18 C18 D18 E18 F18")
    assert game.preview("attacker", "move-markers", to={"m1": "D17"}).text == 'Marker 1 to D17 (7.2").'
    assert "too far" in game.refusal("attacker", "move-markers", to={"m1": "C17"})
    assert "is a structure" in game.refusal("attacker", "move-markers", to={"m1": "D18"})


def test_two_structures_that_meet_at_a_corner_are_a_wall():
    game = raid(markers="A24 H20", walls="A23 B24")
    assert "too far" in game.refusal("attacker", "move-markers", to={"m1": "B23"})


def test_pieces_pass_through_each_other_but_stop_on_a_free_square():
    game = raid(markers="A24 B24", defenders="C24", walls="A23 B23 C23 D23")
    assert "taken by Guard 1" in game.refusal("attacker", "move-markers", to={"m1": "C24"})
    assert "taken by marker 2" in game.refusal("attacker", "move-markers", to={"m1": "B24"})
    game.move(m1="B24", m2="D24")
    assert (game.places["m1"], game.places["m2"]) == ("B24", "D24")


def test_one_activation_moves_up_to_four_markers():
    game = raid(markers=FIVE)
    moves = {"m1": "D19", "m2": "F19", "m3": "H19", "m4": "J19"}
    assert "at most 4 markers" in game.refusal("attacker", "move-markers", to=moves | {"m5": "L19"})
    assert "at least one" in game.refusal("attacker", "move-markers", to={})
    game.move(**moves)
    assert moves.items() <= game.places.items()


def test_the_table_is_not_told_in_which_order_markers_were_picked():
    game = raid()
    game.move(m3="L19", m1="D19")
    assert list(game.news()[0]["routes"]) == ["m1", "m3"]


def test_a_scenario_may_change_how_many_markers_move_and_how_far():
    game = raid(markers_per_activation=1, marker_move=2)
    assert "at most 1 marker." in game.refusal("attacker", "move-markers", to={"m1": "D19", "m2": "H19"})
    assert 'moves 2"' in game.refusal("attacker", "move-markers", to={"m1": "D17"})


def test_sides_alternate_activations_and_the_attacker_begins():
    game = raid(defenders="X3 X5")
    assert "attacker's go" in game.refusal("defender", "activate", figure="d1")
    game.move(m1="D19")
    assert "defender's go" in game.refusal("attacker", "move-markers", to={"m2": "H19"})
    game.activate("d1")
    assert game.match.waiting_for == ["attacker"]


def test_a_side_may_pass_and_still_act_later_in_the_turn():
    game = raid()
    game.wait()
    game.activate("d1")
    game.move(m1="D19")
    assert game.turn == 1


def test_two_passes_in_a_row_end_the_turn():
    game = raid()
    game.move(m1="D19")
    game.wait()
    assert "ends the turn" in game.preview("attacker", "pass").text
    game.wait()
    assert (game.turn, game.active) == (2, "attacker")


def test_a_side_with_nothing_left_is_skipped():
    game = raid()
    game.move(m1="D19")
    game.activate("d1")
    game.move(m2="H19")
    assert game.active == "attacker"
    game.wait()
    assert game.turn == 2


def test_the_turn_ends_by_itself_when_everything_has_gone():
    game = raid(markers="D20 H20")
    for figure in ("a1", "a2"):
        game.reveal(figure)
    for figure in ("a1", "d1", "a2"):
        assert game.turn == 1
        game.activate(figure)
    assert game.turn == 2


def test_an_activation_may_be_one_figures_move_of_its_rosters_length():
    game = raid(ash={"move": 3}, guard={"move": 9})
    game.reveal("a1")
    assert 'which moves 3"' in game.refusal("attacker", "activate", figure="a1", to="D16")
    game.activate("a1", "D17")
    assert 'which moves 9"' in game.refusal("defender", "activate", figure="d1", to="X13")
    game.activate("d1", "X12")
    assert (game.places["a1"], game.places["d1"]) == ("D17", "X12")


@pytest.mark.parametrize("figure", ["a1", "d1", "m1", "nobody"])
def test_only_a_sides_own_figure_on_the_table_can_be_activated(figure):
    assert "not a figure of yours" in raid().refusal("attacker", "activate", figure=figure)


def test_each_marker_and_figure_goes_once_a_turn():
    game = raid(defenders="X3 X5")
    game.move(m1="D19")
    game.activate("d1")
    assert "Marker 1 has had its go" in game.refusal("attacker", "move-markers", to={"m1": "D18"})
    game.move(m2="H19")
    assert "Guard 1 has had its go" in game.refusal("defender", "activate", figure="d1")
    game.end_turn()
    game.move(m1="D18")
    game.activate("d1", "X4")
    assert (game.places["m1"], game.places["d1"]) == ("D18", "X4")


def test_at_any_time_a_marker_may_be_replaced_by_its_figure():
    game = raid()
    game.move(m3="L19")
    game.reveal("a2")
    assert game.places["a2"] == "H20"
    assert "m2" not in game.places
    assert game.active == "defender"
    assert "not a hidden figure" in game.refusal("attacker", "reveal", figure="a2")
    assert "Only the attacker" in game.refusal("defender", "reveal", figure="a1")


def test_a_revealed_figure_may_be_activated_though_its_marker_has_moved():
    game = raid()
    game.move(m1="D12", m2="H19", m3="L19")
    game.activate("d1")
    game.reveal("a1")
    game.activate("a1", "D6")
    assert (game.turn, game.places["a1"]) == (1, "D6")


def test_a_marker_that_enters_the_light_is_removed_and_its_figure_placed():
    game = raid(lit=["A17:X17"])
    game.move(m1="D17", m3="L17")
    assert game.places == {"d1": "X3", "m2": "H20", "a1": "D17"}


def test_a_marker_that_must_cross_the_light_is_removed_where_it_enters():
    game = raid(lit=["A16:X17"])
    assert (
        "caught in the light, on its way to D13"
        in game.preview("attacker", "move-markers", to={"m1": "D13"}).text
    )
    game.move(m1="D13")
    assert game.places["a1"] == "D17"


def test_the_route_avoids_the_light_where_it_can():
    game = raid(lit=["C17:E17"])
    route = {square.name for square in game.preview("attacker", "move-markers", to={"m1": "D14"}).squares}
    assert "D14" in route
    assert not route & {"C17", "D17", "E17"}
    game.move(m1="D14")
    assert game.places["m1"] == "D14"


def test_a_marker_is_not_stopped_on_top_of_a_figure():
    game = raid(defenders="D17", lit=["A17:X17"])
    refusal = game.refusal("attacker", "move-markers", to={"m1": "D13"})
    assert refusal.startswith("The only way there enters the light. D17 is taken by Guard 1.")


def test_light_does_not_stop_a_figure():
    game = raid(lit=["A17:X17"])
    game.reveal("a1")
    game.activate("a1", "D14")
    assert game.places["a1"] == "D14"
