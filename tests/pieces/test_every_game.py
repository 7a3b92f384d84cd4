"""In every installed game, random hands are never misnamed, and the table can always be put right."""

from random import Random

import pytest

from hushboard.engine.catalogue import games, shipped_maps
from hushboard.grid.square_set import SquareSet
from tests.pieces.positions import positions
from tests.table.boards import QuickBoard

ROUNDS = 40


def fumble(room, rng, field):
    magnets = room.board.magnets
    kinds = {"lift": 8, "place": 9, "next": 4, "sensor": 1, "say": 2, "cancel": 0.3, "replug": 0.3}
    match rng.choices(list(kinds), list(kinds.values()))[0]:
        case "lift" if magnets:
            room.board.set(rng.choice(list(magnets)), False)
        case "place":
            room.board.set(rng.choice(list((magnets.grown() & field) - magnets or field - magnets)), True)
        case "say" if room.statements:
            room.say(rng.choice(room.statements))
        case "replug":
            room.board.unplug()
            room.board.plug()
        case "next" | "sensor" as button:
            room.board.press(button, held=False)
        case "cancel":
            room.board.press("next", held=True)
    room.clock.advance(rng.choice([0.05, 0.5, 2]))


def put_right(room):
    handling = room.table.tabletop.handling
    room.press("next", held=True)
    room.lift(*(square.name for square in room.board.magnets - handling.tracker.home_squares))
    room.place(*(square.name for square in handling.tracker.home_squares - room.board.magnets))
    if handling.can_confirm and not handling.lit:
        room.press("confirm")
    assert not room.hint.startswith(("To go on", "Pieces may", "The board lost")), room.hint
    assert handling.tracker.standing == {piece.name: piece.home for piece in handling.pieces if piece.home}


@pytest.mark.parametrize("masks", [0, 8], ids=["sound", "masked"])
@pytest.mark.parametrize("name", games())
def test_a_game_survives_random_hands_and_phones(sit_down, request, name, masks):
    rules = games()[name]
    map_name, game_map = min(shipped_maps(rules).items(), key=lambda each: each[1].width * each[1].height)
    field = SquareSet.rectangle(game_map.width, game_map.height)
    for seed in range(request.config.getoption("games") or 1):
        rng = Random(seed)
        board = QuickBoard("full", [square.name for square in rng.sample(list(field), masks)])
        room = sit_down(name, rules.players[0], map_name, board=board, seed=seed)
        for _ in range(ROUNDS):
            before = room.screen.topics["game"]
            for _ in range(rng.randrange(5)):
                fumble(room, rng, field)
            assert room.screen.topics["game"] == before
            room.clock.advance(1)
            if preview := room.preview:
                room.press("confirm")
                assert room.screen.topics["game"] != before, preview
            else:
                seat = rng.choice(room.waiting_for)
                action = rng.choice(room.choices(seat))
                room.phones[seat].do("act", seat=seat, stamp=room.hand(seat)["stamp"], action=action)
            if room.result:
                break
            if rng.random() < 0.6:
                put_right(room)


def carry(handling, clock, truth, names, free, rng):
    """All of them are in the air at once, and come down in any order near the first."""
    near = SquareSet.around(truth[names[0]], rng.choice([1, 2, 12])) & free - SquareSet(truth.values())
    squares = rng.sample(list(near), len(near))
    # Where colours tell pieces apart, a filled home is taken to hold its own.
    if handling.tracker.alike and len(names) > 1 and squares and rng.random() < 0.7:
        squares.insert(0, truth[rng.choice(names)])
    goals = dict(zip(rng.sample(names, len(names)), squares, strict=False))
    lifts = [(truth[name], False) for name in names if name in goals]
    for square, closed in [*lifts, *((to, True) for to in goals.values())]:
        handling.reed_changed(square, closed)
        clock.advance(1)
    truth |= goals


@pytest.mark.parametrize("name", [name for name, rules in games().items() if rules.hands])
def test_a_move_that_is_lit_unasked_has_every_piece_under_its_own_name(request, name):
    rng, lit = Random(0), 0
    for handling, clock, free in positions(
        games()[name], 100 * (request.config.getoption("games") or 1), rng
    ):
        truth = dict(handling.tracker.standing)
        for _ in range(3):
            first = truth[rng.choice(list(truth))]
            nearest = sorted(truth, key=lambda piece: first.distance_to(truth[piece]))
            carry(handling, clock, truth, nearest[: rng.choice([1, 2])], free, rng)
            if handling.lit:
                lit += 1
                named = {piece: at for piece, at in handling.lit.magnets.items() if piece in truth}
                assert named.items() <= truth.items(), handling.lit.text
    assert lit
