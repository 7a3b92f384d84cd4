"""The traitor: how he hunts badly, what he is told to say, and how the others vote on him."""

from random import Random

from msgspec.structs import replace

from hushboard.games.specter_ops.actions import Declare, Lies, Sneak, Vote
from hushboard.games.specter_ops.bots.atlas import atlas_of
from hushboard.games.specter_ops.moves import treason
from hushboard.games.specter_ops.state import State
from hushboard.games.specter_ops.tracker import known_of


def vote(state: State, hunter: str) -> Vote | None:
    """Against a hunter whom every story that fits the facts names, and against nobody else."""
    suspects = {story.traitor for story in known_of(state, next(iter(state.agents))).stories}
    if len(suspects) != 1 or hunter == state.undercover:
        return None
    ballot = Vote(suspects.pop())
    return ballot if ballot.bar and ballot in treason.choices(state, hunter) else None


def declaration(state: State, hunter: str) -> Declare | None:
    """When the mission is done and he is one move from an exit that nobody else stands on."""
    if hunter != state.undercover or state.objectives_left or state.round == state.arena.numbers.rounds:
        return None
    here = state.square_of(hunter)
    free = (each for each in state.arena.exits if each is here or each not in state.hunter_squares)
    steps = atlas_of(state.arena).steps_to(here)
    return Declare() if any(steps[each.index] <= state.arena.numbers.agent_steps for each in free) else None


def with_lies(state: State, seat: str, sneak: Sneak, rng: Random) -> Sneak:
    """The sensor and the scent find nothing, and a vision shows the farthest square that was possible.

    They are not checked against what the table knows, so now and then one gives the traitor away.
    """
    if not state.undercover:
        return sneak
    agent, legs = state.agents[seat], known_of(state, seat).legs
    truth = agent.square_after(len(agent.routes) - 1)
    vision = max(legs[-1].start.squares, key=truth.distance_to, default=None) if legs else None
    if state.arena.sensor_steps:
        return replace(sneak, lies=Lies(still=True, scent=False, vision=vision))
    bearing = state.vehicle.bearing_to(rng.choice(list(known_of(state, seat).squares)))
    return replace(sneak, lies=Lies(sensor=bearing, scent=False, vision=vision))
