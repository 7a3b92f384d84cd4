"""Positions from random play of a real game, each on a board whose pieces are all at home."""

from hushboard.engine.catalogue import find_map, make_setup
from hushboard.engine.dice import new_key
from hushboard.engine.match import Match
from hushboard.grid.square_set import NOWHERE, SquareSet
from hushboard.table.handling import Handling
from hushboard.testing.clock import Clock


def positions(rules, count, rng):
    """On the largest map, with the most players. Yields a Handling, its clock and the free squares."""
    game_map = find_map(rules, None)
    setup = make_setup(
        rules, rules.players[-1], game_map, {"rules": "full"} if "rules" in rules.options else {}
    )
    field, match = SquareSet.rectangle(game_map.width, game_map.height), None
    for seed in range(count):
        if not match or match.result:
            match = Match.dealt(rules, setup, new_key(seed))
        if homes := SquareSet.of(*(piece.home for piece in rules.hands.pieces(match.public))):
            clock = Clock()
            handling = Handling(rules.hands, match.public, homes, NOWHERE, clock, play=None)
            handling.follow_the_game(match.public, list(match.seats))
            handling.trust()
            yield handling, clock, field - homes
        seat = rng.choice(match.waiting_for)
        match.play(seat, rng.choice(match.choices(seat)))
