"""Many games between bots, to see who wins how often."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from hushboard.engine.bots import RANDOM, bot_action, check_bot
from hushboard.engine.catalogue import AnyRules
from hushboard.engine.contract import Result, Setup
from hushboard.engine.dice import derive, new_key
from hushboard.engine.match import Match


class Tally(NamedTuple):
    games: int
    wins: dict[str, int]
    """By side, every side included."""
    bots: dict[str, str]
    """The level that played each side."""
    reasons: dict[str, int]
    """How the games ended, the commonest first."""


def simulate(rules: AnyRules, setup: Setup, bots: Mapping[str, str], games: int, seed: int) -> Tally:
    """`bots` gives a level by side; the other sides play at random. Raises UserError."""
    for side, level in bots.items():
        check_bot(rules, side, level)
    levels = {side: bots.get(side, RANDOM) for side in rules.sides}
    wins = dict.fromkeys(rules.sides, 0)
    reasons: Counter[str] = Counter()
    for number in range(games):
        result = play_out(Match.dealt(rules, setup, game_key(seed, number)), levels)
        reasons[result.reason] += 1
        for side in result.winners:
            wins[side] += 1
    return Tally(games, wins, levels, dict(reasons.most_common()))


def game_key(seed: int, number: int) -> bytes:
    """No game depends on those before it, and neighbouring seeds share none."""
    return derive(new_key(seed), "game", number).to_bytes(32)


def play_out(match: Match, levels: Mapping[str, str]) -> Result:
    while (result := match.result) is None:
        seat = match.waiting_for[0]
        match.play(seat, bot_action(match, seat, levels[match.seats[seat].side]))
    return result
