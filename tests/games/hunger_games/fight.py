"""A game with no table round it, on an open arena, with dice that a test can load."""

import pytest

from hushboard import IllegalAction
from hushboard.engine.catalogue import find_map, make_setup
from hushboard.engine.codec import to_json
from hushboard.engine.dice import new_key
from hushboard.engine.match import Match
from hushboard.games.hunger_games import HUNGER_GAMES
from hushboard.grid.maps import Map
from hushboard.grid.square import Square

MARKERS = {"blue": "B2", "green": "W23", "pink": "W2", "yellow": "B23"}
BESIDE = {
    "blue": "B2 C2 B3 C3",
    "green": "W23 X23 W24 X24",
    "pink": "W2 X2 W3 X3",
    "yellow": "B23 C23 B24 C24",
}


def unit(name="Guard", *skills, **profile):
    return {"name": name, "points": 10, "skills": list(skills), **profile}


def put(square=None, way="model"):
    return {"way": way, "square": square}


AIRBORNE = put(way="airborne")
PAIR = [unit(), unit()]


class Fight:
    """`dice` has the next rolls by label. Unless it says otherwise, initiative follows the seating."""

    def __init__(self, dice, players=2, walls=(), **scenario):
        dice["initiative"] = dice.get("initiative") or list(range(20, 20 - players, -1))
        rows = tuple("".join(".#"[Square(x, y).name in walls] for x in range(24)) for y in range(24))
        table = find_map(HUNGER_GAMES, "arena").tables[HUNGER_GAMES.name] | scenario
        setup = make_setup(HUNGER_GAMES, players, Map("Field", rows, {HUNGER_GAMES.name: table}), {})
        self.match = Match.dealt(HUNGER_GAMES, setup, new_key(1))

    def enlist(self, **lists):
        for seat in self.match.seats:
            self.play(seat, "enlist", units=lists.get(seat, PAIR))
        return self

    def mark(self, **markers):
        for seat in self.view()["order"]:
            self.play(seat, "place-marker", square=markers.get(seat, MARKERS[seat]))
        return self

    def begin(self, **armies):
        """Each army is a list of units. One that is paired with a placement is deployed so."""
        armies = {seat: armies.get(seat, PAIR) for seat in self.match.seats}
        paired = {
            seat: [
                each if isinstance(each, tuple) else (each, put(BESIDE[seat].split()[place]))
                for place, each in enumerate(army)
            ]
            for seat, army in armies.items()
        }
        self.enlist(**{seat: [profile for profile, _ in army] for seat, army in paired.items()}).mark()
        for seat in self.view()["order"]:
            self.play(seat, "deploy", units=[placement for _, placement in paired[seat]])
        return self

    def play(self, seat, kind, **fields):
        self.match.play(seat, self.match.parse({"type": kind, **fields}))

    def refusal(self, seat, kind, **fields):
        steps = len(self.match.steps)
        with pytest.raises(IllegalAction) as refused:
            self.play(seat, kind, **fields)
        assert len(self.match.steps) == steps
        return str(refused.value)

    def preview(self, seat, kind, **fields):
        action = self.match.parse({"type": kind, **fields})
        self.match.check(seat, action)
        return HUNGER_GAMES.preview(self.match.known(seat), seat, action).text

    def move(self, *squares):
        """The first pieces of the player whose turn it is."""
        (seat,) = self.waiting_for
        self.play(seat, "move", to={f"{seat}-{number}": at for number, at in enumerate(squares, 1)})

    def lose(self, *pieces):
        for piece in pieces:
            self.play(piece.partition("-")[0], "report", piece=piece, harm="loss", final=True)

    def end_turn(self):
        self.play(self.waiting_for[0], "end-turn")

    def skip_to(self, number):
        while self.view()["round"] < number:
            self.end_turn()

    def view(self, seat=None):
        return to_json(self.match.view(seat))

    def choices(self, seat):
        return to_json(self.match.choices(seat))

    def log(self, seat=None):
        lines = [HUNGER_GAMES.narrate(self.match.known(seat), event) for event in self.match.told(seat)]
        return [line.text for line in reversed(lines) if line]

    def counters(self, seat):
        return {name: counter["left"] for name, counter in self.view(seat)["counters"].items()}

    def lit(self, light):
        return {
            at.name for at, shown in HUNGER_GAMES.scene(self.match.public).lights.items() if shown == light
        }

    def light(self, square):
        return HUNGER_GAMES.scene(self.match.public).lights.get(Square.parse(square))

    @property
    def units(self):
        return self.view()["units"]

    @property
    def waiting_for(self):
        return self.match.waiting_for


def squares(test):
    """The arena's squares whose centres pass a test, in inches from the west and the north."""
    return {Square(x, y).name for x in range(24) for y in range(24) if test(2 * x + 1, 2 * y + 1)}


def near_an_edge(inches):
    return squares(lambda x, y: min(x, y, 48 - x, 48 - y) <= inches)
