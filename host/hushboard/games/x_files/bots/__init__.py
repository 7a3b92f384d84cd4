"""Plain, sensible players for both sides. Each looks one move ahead, from what its seat knows."""

from random import Random

from hushboard.games.x_files.actions import Action
from hushboard.games.x_files.bots import agent, syndicate
from hushboard.games.x_files.seats import SYNDICATE
from hushboard.games.x_files.state import State


def normal(known: State, seat: str, rng: Random) -> Action:
    return syndicate.decide(known, rng) if seat == SYNDICATE else agent.decide(known, seat, rng)
