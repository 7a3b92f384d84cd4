"""A game on a bare field, set up just as a test needs it."""

from hushboard import Setup
from hushboard.engine.codec import to_json
from hushboard.engine.dice import new_key
from hushboard.engine.match import Match
from hushboard.games.night_raid import NIGHT_RAID
from hushboard.grid.maps import Map
from hushboard.grid.square import Square
from tests.games.bare import BareGame

MANUAL = "docs/night-raid.md"
SIDE = 24
EVERY_DIE_A_GOAL = [1] * 6
"""Takes the luck out: whoever has more dice has more goals."""


def field(walls="", **table):
    blocked = {Square.parse(name) for name in walls.split()}
    rows = tuple("".join(".#"[Square(x, y) in blocked] for x in range(SIDE)) for y in range(SIDE))
    zones = {"attacker_zone": ["A20:X24"], "defender_zone": ["A3:X6"], "goal": ["A1:X1"]}
    return Map("Field", rows, {"night-raid": zones | table})


class Raid(BareGame):
    def __init__(self, game_map, seed=1):
        super().__init__(Match.dealt(NIGHT_RAID, Setup(2, game_map, {}), new_key(seed)))

    def move(self, **to):
        self.act("attacker", "move-markers", to=to)

    def activate(self, figure, to=None, special=None):
        seat = "attacker" if figure[0] == "a" else "defender"
        self.act(seat, "activate", figure=figure, to=to, special=special)

    def reveal(self, figure):
        self.act("attacker", "reveal", figure=figure)

    def wait(self):
        self.act(self.active, "pass")

    def end_turn(self):
        turn = self.turn
        while self.turn == turn and not self.match.result:
            self.wait()

    def spot(self, figure="d1", to=None):
        """Returns each marker's secret rolls."""
        if self.active == "attacker":
            self.wait()
        self.activate(figure, to, "spot")
        return {event["marker"]: event for event in self.news("attacker") if event["type"] == "contested"}

    def news(self, seat=None):
        """What the last action told that seat."""
        return [to_json(told.event) for told in self.match.steps[-1].told if told.reaches(seat)]

    @property
    def active(self):
        return self.match.public.active

    @property
    def turn(self):
        return self.match.public.turn

    @property
    def places(self):
        return to_json(self.match.public.places)


def raid(markers="D20 H20 L20", defenders="X3", under=None, ash=None, guard=None, seed=1, **table):
    """In turn 1. Ash is under marker 1 and Birch under marker 2, and both must reach the goal."""
    marker_squares, guard_squares = markers.split(), defenders.split()
    usual = {
        "attacker_zone": marker_squares,
        "defender_zone": guard_squares,
        "markers": len(marker_squares),
        "attackers": [{"name": "Ash", **(ash or {})}, {"name": "Birch"}],
        "defenders": [{"name": f"Guard {at + 1}", **(guard or {})} for at in range(len(guard_squares))],
    }
    game = Raid(field(**usual | table), seed)
    game.act("defender", "deploy", places={f"d{at}": square for at, square in enumerate(guard_squares, 1)})
    game.act("attacker", "deploy", places={f"m{at}": square for at, square in enumerate(marker_squares, 1)})
    game.act("attacker", "conceal", under=under or {"a1": "m1", "a2": "m2"})
    return game
