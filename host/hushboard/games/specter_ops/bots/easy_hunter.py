"""A hunter who shoots when he can, and otherwise heads for where the agent is likeliest to be."""

from collections.abc import Mapping
from random import Random

from hushboard.games.specter_ops import moves
from hushboard.games.specter_ops.actions import Drive, Sense, Walk
from hushboard.games.specter_ops.bots.hunch import likelihoods
from hushboard.games.specter_ops.bots.reckoning import hit_chance, steps_to
from hushboard.games.specter_ops.state import State
from hushboard.grid.routes import reach
from hushboard.grid.square import Square
from hushboard.grid.square_set import SquareSet

# What a hunter wants, each as the number of turns that he would walk for it.
A_SIGHTING = 2.0
A_HIT = 6.0
ELBOW_ROOM = 0.3
WHIM = 0.3
"""Up to this much is added to each square's worth by lot, so that no two games run alike."""
SENSOR_CHANCE = 0.5
SHORTLIST = 40
"""Only this many of the likeliest squares are weighed, which bounds the work on a large map."""


def choose(state: State, hunter: str, rng: Random) -> Walk | Drive | Sense:
    shares = likelihoods(state)
    shortlist = sorted(shares, key=shares.__getitem__, reverse=True)[:SHORTLIST]
    if not state.hunters[hunter] and _worth_sensing(state, shares) and rng.random() < SENSOR_CHANCE:
        return Sense()

    best = shares[shortlist[0]]
    steps = steps_to(state, SquareSet(square for square in shortlist if shares[square] == best))
    likely = SquareSet(shortlist)
    crowded = (state.on_foot - SquareSet.of(state.hunters[hunter])).grown()

    def worth(square: Square, on_foot: bool) -> float:
        value = rng.random() * WHIM - steps[square] / state.arena.numbers.hunter_steps
        for suspect in state.arena.sight.from_square(square) & likely:
            hit = hit_chance(square.distance_to(suspect)) if on_foot else 0
            value += shares[suspect] * (A_SIGHTING + A_HIT * hit)
        return value - (ELBOW_ROOM if square in crowded else 0)

    options: dict[Walk | Drive, float] = {}
    if state.hunters[hunter]:
        for square in moves.walking_range(state, hunter):
            getting_in = square is state.vehicle
            options[Walk(square)] = worth(square, not getting_in) + (
                _turns_saved_by_driving(state, square, steps) if getting_in else 0
            )
    else:
        stops = moves.driving_range(state)
        nearest = min(stops, key=steps.__getitem__)
        options[Drive(nearest)] = worth(nearest, False) + _turns_saved_by_driving(state, nearest, steps)
        # The first stop beside a doorstep is the shortest drive, which leaves steps for the next driver.
        doorsteps: dict[Square, Square] = {}
        for stop in sorted(stops, key=state.vehicle.distance_to):
            for doorstep in moves.doorsteps(state, stop):
                doorsteps.setdefault(doorstep, stop)
        options |= {Drive(stop, doorstep): worth(doorstep, True) for doorstep, stop in doorsteps.items()}
    return max(options, key=options.__getitem__)


def _turns_saved_by_driving(state: State, vehicle: Square, steps: Mapping[Square, int]) -> float:
    """How much nearer next round's drive from there gets him than a walk would."""
    numbers = state.arena.numbers
    stops = reach(vehicle, state.arena.terrain.roads, numbers.vehicle_steps)
    by_road = min(steps[stop] for stop in stops) - 1
    return (max(0, steps[vehicle] - numbers.hunter_steps) - max(0, by_road)) / numbers.hunter_steps


def _worth_sensing(state: State, shares: Mapping[Square, float]) -> bool:
    """The sensor is free, has not just been used, and could tell some of the suspects from others."""
    if state.driven or (state.sensor and state.round - state.sensor.round < 2):
        return False
    by_bearing: dict[str, float] = {}
    for square, share in shares.items():
        bearing = state.vehicle.bearing_to(square)
        by_bearing[bearing] = by_bearing.get(bearing, 0) + share
    return max(by_bearing.values()) < 0.75
