"""A game on a small map, played in the words that players would use."""

from collections import Counter
from contextlib import contextmanager
from unittest.mock import patch

import pytest

from hushboard import EVERYONE, Dice, IllegalAction, Square
from hushboard.engine.dice import new_key
from hushboard.engine.match import Match, Step, Told
from hushboard.engine.setups import make_setup
from hushboard.games.specter_ops import SPECTER_OPS, events
from hushboard.games.specter_ops.seats import HUNTER_SEATS
from hushboard.grid.maps import Map
from tests.games.bare import BareGame

# One site to a section, so the objectives are known: C2, A4, C4 and N5. The start, B3, touches three.
YARD = (
    # CDEFGHIJKLMN
    ".....#........",  # 1
    "..1..#........",  # 2
    "..............",  # 3
    "2.3...........",  # 4
    ".............4",  # 5
    "..........#...",  # 6
    "==============",  # 7
    "==============",  # 8
    "............==",  # 9
    "............==",  # 10
    "............==",  # 11
)
PLACES = {"start": "B3", "exits": ["A1"], "extra_exits": ["E1"], "vehicle": "H8", "vehicle_large": "J8"}


# Those that change least come first.
SPARE_HUNTERS = ("puppet", "beast", "prophet", "gun")
SPARE_CARDS = ("adrenal-surge", "stealth-field", "flash-bang", "smoke-grenade") * 2


class Evening(BareGame):
    """`blue="D5"` starts that hunter on foot. Any other keyword overrides a key of the map's table."""

    def __init__(self, players=2, rows=YARD, seed=1, options=None, **places):
        on_foot = {seat.name: places.pop(seat.name, None) for seat in HUNTER_SEATS}
        game_map = Map("Yard", rows, {"specter-ops": PLACES | places})
        setup = make_setup(SPECTER_OPS, players, game_map, options or {})
        super().__init__(Match.dealt(SPECTER_OPS, setup, new_key(seed)))
        self._choose()
        if placed := [
            events.Walked(name, *[Square.parse(at)] * 2, False) for name, at in on_foot.items() if at
        ]:
            told = tuple(Told(EVERYONE, event) for event in (*placed, events.RoundBegan(1)))
            steps = [*self.match.steps, Step(None, told, self.match.steps[-1].rolls)]
            self.match = Match(SPECTER_OPS, setup, self.match.key, steps)

    def _choose(self):
        """Under the basic rules there is nothing to choose."""

    def sneak(self, route="", complete=None, seat="agent", **more):
        self.act(seat, "sneak", route=route.split(), complete=complete, **more)

    def card(self, card, square=None, hunter=None, seat="agent"):
        """Before the move. For after it: `sneak(then={"card": ...})`."""
        self.act(seat, "play", card=card, square=square, hunter=hunter)

    def walk(self, hunter, to, attack=True, **more):
        self.act(hunter, "walk", to=to, attack=attack, **more)

    def drive(self, hunter, to, get_out=None, attack=True, **more):
        self.act(hunter, "drive", to=to, get_out=get_out, attack=attack, **more)

    def sense(self, hunter):
        self.act(hunter, "sense")
        return self.last(events.Sensed).bearing

    def roll(self, seat, *faces):
        for face in faces:
            self.act(seat, "roll", face=face)

    def vote(self, bar, *hunters):
        for hunter in hunters:
            self.act(hunter, "vote", bar=bar)

    def hunters_wait(self):
        """Those who have yet to act stay where they are and hold their fire."""
        for hunter in self.match.waiting_for:
            where = self.table["hunters"][hunter]
            (self.drive if where["inside"] else self.walk)(hunter, where["square"], attack=False)

    def round(self, route="", **more):
        self.sneak(route, **more)
        self.hunters_wait()

    def complete(self, *objectives):
        for objective in objectives:
            self.sneak(complete=objective)
            self.hunters_wait()

    @property
    def table(self):
        return self.view(None)

    @property
    def marker(self):
        return (self.table["last_seen"] or {}).get("square")

    @property
    def winners(self):
        return self.match.result and self.match.result.winners

    def last(self, kind):
        return next((event for event in self.match.told(None) if isinstance(event, kind)), None)

    def hunter(self, hunter):
        return self.table["hunters"][hunter]

    @property
    def cards(self):
        """The uses that the agent has left."""
        return self.view("agent")["agent"]["cards"]

    @contextmanager
    def refused(self, because):
        before = self._everything()
        with pytest.raises(IllegalAction, match=because):
            yield
        assert self._everything() == before

    def _everything(self):
        return list(self.match.steps), [self.view(seat) for seat in (None, *self.match.seats)]


class FullEvening(Evening):
    """The full rules, with everything chosen and the agent to move.

        FullEvening(agent="cobra", cards=["velocity-blade"], hunters=["gun"], blue="D5")
        FullEvening(players=5, traitor="green", options={"dice": "real"})

    `hunters` are the characters of Blue, Orange, Green and Red. Spares make up the hunters and the hand.
    """

    def __init__(
        self, players=2, agent="blue-jay", cards=(), hunters=(), traitor="red", options=None, **more
    ):
        self._cast = [*hunters, *(spare for spare in SPARE_HUNTERS if spare not in hunters)]
        spares = (Counter(SPARE_CARDS) - Counter(cards)).keys()
        self._equip = {
            "character": agent,
            "cards": [*cards, *spares, *spares][: 5 if players == 4 else 3],
            "traitor": traitor if players == 5 else None,
        }
        super().__init__(players, options={"rules": "full"} | (options or {}), **more)

    def _choose(self):
        for hunter, character in zip(self.match.waiting_for, self._cast, strict=False):
            self.act(hunter, "pick", character=character)
        self.act("agent", "equip", **self._equip)


@contextmanager
def dice_showing(*faces):
    """Exactly these dice must be rolled."""
    with patch.object(Dice, "roll", side_effect=faces) as roll:
        yield
    assert roll.call_count == len(faces)
