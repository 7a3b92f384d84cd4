"""One set-up of the small scenario, for the tests at a table. A square is 3 inches."""

GUARDS = {"d1": "C3", "d2": "G3", "d3": "E2"}
MARKERS = {f"m{at}": square for at, square in enumerate(("A7", "C7", "D7", "E7", "F7", "G7", "H7", "C8"), 1)}
UNDER = {"a1": "m2", "a2": "m6", "a3": "m1"}
"""The Skipper is on C7, the Lookout on G7 and the Porter on A7."""
PASS = {"type": "pass"}


def deploy(room):
    room.act("defender", {"type": "deploy", "places": GUARDS})
    room.act("attacker", {"type": "deploy", "places": MARKERS})


def conceal(under=UNDER):
    return {"type": "conceal", "under": under}


def set_up(room):
    deploy(room)
    room.act("attacker", conceal())


def move(**to):
    return {"type": "move-markers", "to": to}


def activate(figure, to=None, special=None):
    return {"type": "activate", "figure": figure, "to": to, "special": special}


def reveal(figure):
    return {"type": "reveal", "figure": figure}


def places(view):
    pieces = view["markers"] | view["figures"]
    return {name: piece["square"] for name, piece in pieces.items() if piece["square"]}
