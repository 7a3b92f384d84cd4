"""Short ways for a test to name squares and scenes."""

from hushboard.grid.scene import Scene
from hushboard.grid.square import Square
from hushboard.grid.square_set import SquareSet

at = Square.parse


def squares(*names):
    return SquareSet(map(at, names))


def scene(cue=0, **lights):
    return Scene({at(name): light for name, light in lights.items()}, cue)
