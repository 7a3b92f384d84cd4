"""Games at a table, in the pit unless a test says otherwise."""

from tests.games.hunger_games.fight import put, unit

GAME = "hunger-games"
SEED = 22
"""With these dice, initiative follows the seating of two or three players."""
END = {"type": "end-turn"}


def enlist(*units):
    return {"type": "enlist", "units": list(units)}


def marker(square):
    return {"type": "place-marker", "square": square}


def deploy(*placements):
    return {"type": "deploy", "units": [put(each) if isinstance(each, str) else each for each in placements]}


def set_up(room, blue=None, placements=("A1", "B1", "A2")):
    room.act("blue", enlist(*blue or [unit("Ox", wounds=2), unit("Elk"), unit("Yak")]))
    room.act("green", enlist(unit("Hen"), unit("Owl", wounds=2)))
    room.act("blue", marker("A1"))
    room.act("green", marker("H8"))
    room.act("blue", deploy(*placements))
    room.act("green", deploy("H7", "H8"))
    for square in {"A1", "H8"} & {*places(room.view).values()}:
        room.move(square, square)  # The marker is swapped for a unit.
    room.clock.advance(5)
    return room


def places(view):
    return {piece: each["square"] for piece, each in view["units"].items()}
