"""The levels. They reason alike, and differ in how much work they do and how carefully they choose."""

from typing import NamedTuple


class Skill(NamedTuple):
    # Guessing where a hidden agent is
    memory: int
    """How many of its moves are thought back through."""
    guesses: int
    """How many pairs of a square and a goal are carried from one of those moves to the next."""
    moves: int
    """How many moves are tried for all those guesses together."""
    suspects: int
    """How many of the likeliest squares are thought of for a shot."""

    # As a hunter
    tracks: int
    """How many guesses he follows into the future."""
    rounds_ahead: tuple[int, ...]
    """The coming rounds in which he looks for a meeting."""
    hunter_whim: float
    """Up to this much, in wounds, is added by lot to what each move is worth."""

    # As the agent
    agent_whim: float
    haste: float
    """What a turn costs it, in wounds, while it has many to spare."""
    aims: int
    """How many ways of playing each card it tries."""
    wariness: float | None
    """How many times likelier than by chance it thinks that a hunter will find it.

    None if it works that out, from what they can know. It then plans its whole way round them too.
    """

    @property
    def reads_minds(self) -> bool:
        return self.wariness is None


EASY = Skill(
    memory=1, guesses=4, moves=40, suspects=8,
    tracks=2, rounds_ahead=(2,), hunter_whim=0.2,
    agent_whim=0.25, haste=0.45, aims=1, wariness=0.4,
)  # fmt: skip
NORMAL = Skill(
    memory=40, guesses=8, moves=100, suspects=20,
    tracks=4, rounds_ahead=(1, 3), hunter_whim=0.05,
    agent_whim=0.08, haste=0.35, aims=1, wariness=1.0,
)  # fmt: skip
HARD = Skill(
    memory=40, guesses=60, moves=1200, suspects=120,
    tracks=30, rounds_ahead=(1, 2, 3, 4, 6), hunter_whim=0.005,
    agent_whim=0.02, haste=0.25, aims=3, wariness=None,
)  # fmt: skip
