"""The levels. They reason alike, and differ in how much work they do and how carefully they choose."""

from typing import NamedTuple


class Skill(NamedTuple):
    memory: int
    """How many of a hidden agent's moves it thinks back through."""
    guesses: int
    """How many pairs of a square and a goal it carries from one of those moves to the next."""
    moves: int
    """How many moves it tries for all those guesses together."""
    suspects: int
    """How many of the likeliest squares it thinks of for a shot."""
    tracks: int
    """How many guesses a hunter follows into the future."""
    rounds_ahead: tuple[int, ...]
    """The coming rounds in which he looks for a meeting."""
    hunter_whim: float
    agent_whim: float
    """Up to this much, in wounds, is added by lot to what each move is worth."""
    aims: int
    """How many ways of playing each card it tries."""
    wariness: float
    """How many times likelier than by chance an agent that cannot read minds thinks that it will be found."""
    reads_minds: bool
    """As the agent it works out what the hunters will believe."""


EASY = Skill(1, 4, 40, 8, 2, (2,), 0.25, 0.2, 1, 0.4, False)
NORMAL = Skill(40, 8, 100, 20, 4, (1, 3), 0.08, 0.08, 1, 1.0, False)
HARD = Skill(40, 60, 1200, 120, 30, (1, 2, 3, 4, 6, 8), 0.005, 0.02, 3, 0, True)
