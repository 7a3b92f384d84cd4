"""Players for empty seats. Each is handed what its seat knows, and keeps nothing between turns."""

from random import Random

from hushboard.games.specter_ops.actions import Action
from hushboard.games.specter_ops.bots import easy_agent, easy_hunter
from hushboard.games.specter_ops.seats import AGENT
from hushboard.games.specter_ops.state import State


def easy(known: State, seat: str, rng: Random) -> Action:
    return easy_agent.choose(known, rng) if seat == AGENT else easy_hunter.choose(known, seat, rng)
