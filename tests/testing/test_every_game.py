"""The fixture serves whatever games are installed."""

from importlib.metadata import entry_points
from random import Random

import pytest

from hushboard import UserError

GAMES = sorted(entry_points(group="hushboard.games").names)


@pytest.mark.parametrize("name", GAMES)
def test_the_magnets_catch_up_with_a_game_that_is_played_on_the_phone(board, name):
    game, rng, layouts = board.start_game(name), Random(1), set()
    for _ in range(25):
        seat = rng.choice(game.waiting_for)
        game.play(seat, rng.choice(game.choices(seat)))
        if game.result:
            break
        board.catch_up()
        assert not board.hint.startswith("To go on")
        assert "Check" not in board.hint
        layouts.add(frozenset(board.occupied))
    assert len(layouts) > 1


def test_there_is_no_hint_outside_a_game(board):
    with pytest.raises(UserError, match="game in progress"):
        board.catch_up()
