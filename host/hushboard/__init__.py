"""Hushboard: a table-top board that keeps secrets.

The names below, with those of their members that the manual describes, are promised from one release to the
next. So is `hushboard.testing`. Every other member and module is internal: see docs/promises.md.
"""

from hushboard.engine.contract import (
    EVERYONE,
    NOBODY,
    Audience,
    IllegalAction,
    Line,
    Option,
    Result,
    Rules,
    Seat,
    Setup,
)
from hushboard.engine.dice import Dice
from hushboard.engine.game import Game, new_game
from hushboard.errors import UserError
from hushboard.grid.scene import Colour, Effect, Light, Scene
from hushboard.grid.square import Square

__all__ = [
    "EVERYONE",
    "NOBODY",
    "Audience",
    "Colour",
    "Dice",
    "Effect",
    "Game",
    "IllegalAction",
    "Light",
    "Line",
    "Option",
    "Result",
    "Rules",
    "Scene",
    "Seat",
    "Setup",
    "Square",
    "UserError",
    "new_game",
]
