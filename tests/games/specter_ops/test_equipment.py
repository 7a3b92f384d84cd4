import pytest

from .evening import FullEvening, dice_showing

OWNERS = {
    "holo-decoy": "blue-jay",
    "velocity-blade": "cobra",
    "power-fists": "orangutan",
    "tangle-line": "spider",
}


def holding(card, *others, **more):
    return FullEvening(agent=OWNERS.get(card, "blue-jay"), cards=[card, *others], **more)


def after(card, square=None, hunter=None):
    return {"card": card, "square": square, "hunter": hunter}


# Any card


@pytest.mark.parametrize("card", ["adrenal-surge", "stealth-field", "flash-bang", "smoke-grenade", *OWNERS])
def test_a_card_has_one_use_or_two(card):
    spare = "smoke-grenade" if card == "flash-bang" else "flash-bang"
    game = holding(card, spare, spare)
    assert game.cards[card] == (2 if card in ("velocity-blade", "power-fists", "tangle-line") else 1)


def test_a_card_is_used_up_and_a_second_copy_is_a_second_use():
    game = holding("adrenal-surge", "adrenal-surge")
    game.round(using="adrenal-surge")
    game.round(using="adrenal-surge")
    with game.refused("no Adrenal Surge left"):
        game.sneak(using="adrenal-surge")


def test_at_most_one_card_is_played_in_a_turn():
    game = holding("flash-bang", "smoke-grenade", "adrenal-surge")
    with game.refused("two cards"):
        game.sneak(using="adrenal-surge", then=after("flash-bang", "B2"))
    game.card("flash-bang", "B2")
    with game.refused("played a card this turn"):
        game.card("smoke-grenade", "B2")
    with game.refused("played a card this turn"):
        game.sneak(using="adrenal-surge")
    with game.refused("played a card this turn"):
        game.sneak(then=after("smoke-grenade", "B2"))
    game.round()
    game.card("smoke-grenade", "B2")
    assert [played["card"] for played in game.table["played"]] == ["flash-bang", "smoke-grenade"]


def test_cards_are_the_agents_and_for_its_own_turn():
    game = holding("flash-bang")
    game.sneak()
    with game.refused("already acted"):
        game.card("flash-bang", "B2")
    with game.refused("a hunter may `walk`"):
        game.card("flash-bang", "H7", seat="blue")


@pytest.mark.parametrize(
    ("card", "action", "because"),
    [
        ("adrenal-surge", {"type": "play", "card": "adrenal-surge"}, "is played with the move"),
        ("adrenal-surge", {"type": "sneak", "route": [], "then": after("adrenal-surge")}, "with the move"),
        ("stealth-field", {"type": "play", "card": "stealth-field"}, "with the move .* or after the move"),
        ("flash-bang", {"type": "sneak", "route": [], "using": "flash-bang"}, "by itself before the move"),
        ("flash-bang", {"type": "play", "card": "flash-bang"}, "Throw it onto"),
        ("flash-bang", {"type": "play", "card": "flash"}, "no card 'flash'"),
        ("flash-bang", {"type": "sneak", "route": [], "using": ""}, "no card ''"),
        ("flash-bang", {"type": "play", "card": "power-fists"}, "no Power Fists"),
        ("holo-decoy", {"type": "play", "card": "holo-decoy", "square": "B7"}, "after the move"),
        ("velocity-blade", {"type": "play", "card": "velocity-blade"}, "by a standing order"),
        ("power-fists", {"type": "play", "card": "power-fists", "square": "B2"}, "It is not aimed"),
    ],
)
def test_a_card_played_wrongly_is_refused_with_the_right_way(card, action, because):
    game = holding(card)
    with game.refused(because):
        game.send("agent", action)


@pytest.mark.parametrize("card", ["adrenal-surge", "stealth-field"])
def test_of_surge_and_stealth_the_table_learns_only_that_a_card_was_used(card):
    game = holding(card)
    game.sneak("C3", using=card)
    assert game.log()[-1] == "The agent used a card, and does not show which."
    assert game.table["played"] == [{"card": None, "round": 1}]


# Adrenal Surge


def test_a_surge_allows_six_steps_for_one_turn():
    game = holding("adrenal-surge", start="A5")
    with game.refused("at most 6"):
        game.sneak("B5 C5 D5 E5 F5 G5 G4", using="adrenal-surge")
    game.round("B5 C5 D5 E5 F5 G5", using="adrenal-surge")
    with game.refused("at most 4"):
        game.sneak("F5 E5 D5 C5 B5")


# Stealth Field


@pytest.mark.parametrize(("blue", "shown"), [("D5", "D3"), ("D6", None)])
def test_in_a_stealth_field_the_agent_is_seen_only_from_within_two(blue, shown):
    game = holding("stealth-field", blue=blue)
    game.sneak("C3 D3", using="stealth-field")
    assert (game.table["shown"], game.marker) == (shown, None)


@pytest.mark.parametrize("how", [{"using": "stealth-field"}, {"then": after("stealth-field")}])
def test_it_lasts_through_the_hunters_turns(how):
    game = holding("stealth-field", blue="E5", orange="D5")
    game.sneak(**how)
    game.walk("blue", "E3")
    assert game.table["shown"] is None
    game.walk("orange", "D3", attack=False)
    assert game.table["shown"] == "B3"


def test_it_ends_when_the_agents_next_turn_starts():
    game = holding("stealth-field", blue="E3")
    game.round(using="stealth-field")
    assert game.table["shown"] is game.marker is None
    game.sneak("B2")
    assert game.marker == "B3"


def test_played_after_the_move_it_hides_none_of_the_move():
    game = holding("stealth-field", blue="D6")
    game.sneak("C3 D3 E3", then=after("stealth-field"))
    assert game.marker == "D3"


def test_it_stops_attacks_from_afar_on_a_shown_agent():
    game = holding("stealth-field", blue="D3", orange="B6")
    game.sneak(using="stealth-field")
    with dice_showing(2):
        game.walk("blue", "D3")
        game.walk("orange", "B6")
    assert "Orange cannot attack: a stealth field hides the agent beyond 2." in game.log()
    assert game.table["damage"] == 1


def test_it_hides_a_crossing_from_the_gun():
    game = holding("stealth-field", hunters=["gun"], blue="D6")
    with dice_showing():
        game.sneak("C3 D3 E3", using="stealth-field")
    assert game.marker is None


@pytest.mark.parametrize(
    ("card", "how"),
    [("stealth-field", {"using": "stealth-field"}), ("holo-decoy", {"then": after("holo-decoy", "H3")})],
)
def test_neither_the_stealth_field_nor_the_decoy_fools_the_sensor(card, how):
    game = holding(card)
    game.sneak("C3 D3 E3", **how)
    assert game.sense("blue") == "north-west"


# Grenades


@pytest.mark.parametrize(
    ("card", "title"), [("flash-bang", "Flash Bang"), ("smoke-grenade", "Smoke Grenade")]
)
def test_a_grenade_flies_up_to_four_over_structures_and_the_table_learns_card_and_square(card, title):
    game = holding(card, start="E1")
    for square in ("J1", "F1", "Z9"):
        with game.refused("onto a floor or road square within 4"):
            game.card(card, square)
    game.card(card, "I1")
    assert f"The agent plays {title} on I1." in game.log()
    assert game.table["character"] is game.table["shown"] is None


def test_after_the_move_it_is_thrown_from_where_the_move_ends():
    game = holding("smoke-grenade")
    with game.refused("cannot be played so from F3"):
        game.sneak("C3 D3 E3 F3", then=after("smoke-grenade", "A3"))
    game.sneak("C3 D3 E3 F3", then=after("smoke-grenade", "J3"))
    assert "J3" in game.table["smoke"]


def test_a_flash_blinds_those_who_see_its_square_passengers_too():
    game = holding("flash-bang", players=4, blue="D5", orange="E6")
    game.card("flash-bang", "D7")
    assert [hunter["blind"] for hunter in game.table["hunters"].values()] == [True, False, True]
    assert "Blue saw the flash on D7, and is blind until his turn starts." in game.log()
    assert game.hunter("blue")["sight"] == []


def blue_is_blind_and_the_agent_on_his_column():
    game = holding("flash-bang", blue="D6")
    game.card("flash-bang", "D4")
    game.sneak("C3 D3")
    assert game.table["shown"] is game.marker is None
    return game


def test_sight_is_tested_again_when_a_blind_hunters_turn_starts_and_not_before():
    game = blue_is_blind_and_the_agent_on_his_column()
    game.drive("orange", "H8")
    assert game.table["shown"] is None
    game.walk("blue", "E6")
    assert (game.table["shown"], game.hunter("blue")["blind"]) == ("D3", False)


def test_he_may_look_first_and_then_nobody_else_acts_until_he_has_moved():
    game = blue_is_blind_and_the_agent_on_his_column()
    with game.refused("Orange is not blind"):
        game.act("orange", "look")
    game.act("blue", "look")
    assert game.table["shown"] == "D3"
    with game.refused("Blue's turn has begun"):
        game.sense("orange")
    game.walk("blue", "D3")
    assert (game.table["damage"], game.match.waiting_for) == (1, ["orange"])


def test_a_flash_after_the_move_hides_none_of_it():
    game = holding("flash-bang", blue="D6")
    game.sneak("C3 D3", then=after("flash-bang", "D4"))
    assert (game.table["shown"], game.hunter("blue")["blind"]) == ("D3", True)


def test_smoke_fills_three_by_three_and_blocks_sight_into_it_and_through_it():
    game = holding("smoke-grenade", blue="E9")
    game.card("smoke-grenade", "E5")
    assert game.table["smoke"] == ["D4", "E4", "F4", "D5", "E5", "F5", "D6", "E6", "F6"]
    game.sneak("C3 D3 E3 E4")
    assert game.table["shown"] is game.marker is None
    assert [square for square in game.hunter("blue")["sight"] if "E" in square] == [
        "E7",
        "E8",
        "E9",
        "E10",
        "E11",
    ]


def test_smoke_does_not_block_movement_and_a_hunter_in_it_sees_only_his_own_square():
    game = holding("smoke-grenade", blue="F3", orange="E3")
    game.card("smoke-grenade", "B3")
    game.sneak()
    game.walk("blue", "C3")
    assert (game.hunter("blue")["sight"], game.table["shown"]) == (["C3"], None)
    game.walk("orange", "B3")
    assert (game.table["shown"], game.table["damage"]) == ("B3", 1)


def smoke_has_stood_a_round_between_blue_and_column_e(**more):
    game = holding("smoke-grenade", blue="E9", **more)
    game.card("smoke-grenade", "E5")
    game.round()
    return game


def test_smoke_lasts_until_the_end_of_the_agents_next_turn():
    game = smoke_has_stood_a_round_between_blue_and_column_e()
    game.sneak("C3 D3 E3 F3")
    assert (game.marker, game.table["smoke"]) == (None, [])
    assert game.log()[-1] == "The smoke around E5 clears."


def test_with_the_switch_it_lasts_until_the_start():
    game = smoke_has_stood_a_round_between_blue_and_column_e(options={"smoke": "start"})
    assert game.table["smoke"] == []
    game.sneak("C3 D3 E3 F3")
    assert game.marker == "E3"


def test_when_it_clears_the_hunters_look_at_once_without_quick_draw_and_the_agent_is_warned():
    game = smoke_has_stood_a_round_between_blue_and_column_e(hunters=["gun"])
    warning = game.preview("agent", "sneak", route=["C3", "D3", "E3"]).text
    assert warning.startswith("The smoke would clear, and you would be spotted on E3.")
    with dice_showing():
        game.sneak("C3 D3 E3")
    assert game.table["shown"] == "E3"


def test_two_clouds_on_one_square_clear_in_turn():
    game = holding("smoke-grenade", "smoke-grenade")
    for _ in range(2):
        game.round(then=after("smoke-grenade", "E5"))
    assert "E5" in game.table["smoke"]
    game.sneak()
    assert game.table["smoke"] == []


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
