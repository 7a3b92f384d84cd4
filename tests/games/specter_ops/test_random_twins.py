"""Random twins, with other characters, cards, routes, orders and traitors.

Wherever the second referee finds that the rules disclose the same of both, everyone else must get the same.
"""

from collections import Counter
from copy import deepcopy
from random import Random

from hushboard.engine.bots import bot_action
from hushboard.engine.codec import encode
from hushboard.engine.match import Match
from hushboard.games.specter_ops import SPECTER_OPS, events

from . import random_play
from .umpire import Umpire

TWINS = 16
TRIES = 60


class Game:
    def __init__(self, match):
        self.match = match
        self.umpire = Umpire(match.setup, match.known("agent").objectives)

    def pick(self, seat, rng):
        return random_play.pick(self.match.choices(seat), self.match.known(seat), rng)

    def allows(self, seat, action):
        return random_play.is_legal(self.match, seat, action)

    def play(self, seat, action):
        self._before = self.match.trial(), deepcopy(self.umpire)
        self.match.play(seat, action)
        self.umpire.follow(seat, action, [told.event for told in self.match.steps[-1].told])

    def take_back(self):
        self.match, self.umpire = self._before

    def all_that_is_got_by(self, seats):
        match = self.match
        told = [
            [each.event for each in match.steps[-1].told if each.reaches(seat)] for seat in (None, *seats)
        ]
        bots = [bot_action(match, seat, "easy") for seat in seats[:1] if seat in match.waiting_for]
        views = [(match.view(seat), match.stamps[seat]) for seat in (None, *seats)]
        return told, encode(views), bots, SPECTER_OPS.scene(match.public)


def play_twins(number):
    """Counts the secret events of the steps that were compared."""
    rng, compared = Random(number), Counter()
    match = random_play.deal(rng.choice([2, 4, 5, 5]), rng, rng.choice(["alley", "courtyard"]))
    one, other = Game(match), Game(Match(SPECTER_OPS, match.setup, match.key, match.steps))
    for _ in range(TRIES):
        seat = rng.choice(one.match.waiting_for)
        action = twins_action = one.pick(seat, rng)
        if (
            seat == "agent"
            and not one.match.public.throws
            and (rng.random() < 0.5 or not other.allows(seat, action))
        ):
            twins_action = other.pick(seat, rng)
        if not other.allows(seat, twins_action):
            continue
        one.play(seat, action)
        other.play(seat, twins_action)
        if one.umpire.ending or other.umpire.ending or one.umpire.public != other.umpire.public:
            one.take_back()
            other.take_back()
            continue
        traitors = (one.umpire.undercover, other.umpire.undercover)
        loyal = [hunter for hunter in one.umpire.hunters if hunter not in traitors]
        assert one.all_that_is_got_by(loyal) == other.all_that_is_got_by(loyal), f"twins number {number}"
        secrets = [{type(each.event) for each in game.match.steps[-1].told} for game in (one, other)]
        compared.update(secrets[0] ^ secrets[1])
    return compared


def test_twins_look_the_same_for_as_long_as_the_rules_disclose_the_same():
    in_one_alone = sum(map(play_twins, range(TWINS)), Counter())
    assert in_one_alone[events.OrdersGiven] > 3, "too few steps with other secrets were compared"
