"""What each seat may do, judged from what that seat knows."""

from collections.abc import Iterator

from hushboard.engine.contract import IllegalAction
from hushboard.games.specter_ops.actions import Action, Drive, Sense, Sneak, Walk
from hushboard.games.specter_ops.seats import AGENT, SEATS
from hushboard.games.specter_ops.state import State
from hushboard.grid.routes import neighbours, reach, routes
from hushboard.grid.square import Square
from hushboard.grid.square_set import SquareSet


def waiting_for(state: State) -> list[str]:
    if state.ending:
        return []
    if AGENT not in state.acted:
        return [AGENT]
    return [hunter for hunter in state.hunters if hunter not in state.acted]


def objectives_at_hand(state: State) -> SquareSet:
    return neighbours(state.agent) & (state.objectives - state.done)


def walking_range(state: State, hunter: str) -> SquareSet:
    """Where a hunter on foot may end, his own square and the vehicle's included."""
    here = state.square_of(hunter)
    others = state.on_foot - SquareSet.of(here)
    return reach(here, state.arena.terrain.open, state.arena.numbers.hunter_steps) - others


def driving_range(state: State) -> SquareSet:
    return reach(state.vehicle, state.arena.terrain.roads, state.vehicle_steps_left) - state.on_foot


def doorsteps(state: State, vehicle: Square) -> SquareSet:
    """Where a hunter may get out, were the vehicle on that square."""
    return (neighbours(vehicle) & state.arena.terrain.open) - state.on_foot - SquareSet.of(state.shown)


def choices(state: State, seat: str) -> Iterator[Action]:
    if seat not in waiting_for(state):
        return
    if seat == AGENT:
        passable = state.arena.terrain.open - state.hunter_squares
        ways = routes(state.agent, passable, state.arena.numbers.agent_steps, avoid=state.watched)
        for objective in (*objectives_at_hand(state), None):
            yield from (Sneak(route, objective) for route in ways.values())
    elif state.hunters[seat]:
        yield from (Walk(square) for square in walking_range(state, seat))
    else:
        if not state.driven:
            yield Sense()
        for stop in driving_range(state):
            yield from (Drive(stop, doorstep) for doorstep in (None, *doorsteps(state, stop)))


def check(state: State, seat: str, action: Action) -> None:
    _check_turn(state, seat)
    if (seat == AGENT) != isinstance(action, Sneak):
        raise IllegalAction("The agent's only action is `sneak`; a hunter may `walk`, `drive` or `sense`.")
    match action:
        case Sneak():
            _check_sneak(state, action)
        case Walk():
            _check_walk(state, seat, action)
        case Drive() | Sense() if state.hunters[seat]:
            raise IllegalAction(
                f"{SEATS[seat].title} is on foot. To drive or use the sensor, get in and wait a round."
            )
        case Drive():
            _check_drive(state, action)
        case Sense() if state.driven:
            raise IllegalAction("The vehicle was driven this round, so the sensor is off. Drive or get out.")


def _check_turn(state: State, seat: str) -> None:
    if state.ending:
        raise IllegalAction("The game is over. Start a new one.")
    if seat in state.acted:
        raise IllegalAction(f"{SEATS[seat].title} has already acted this round. Wait for the next.")
    if seat not in waiting_for(state):
        raise IllegalAction("The agent moves first in each round. Wait for that.")


def _check_sneak(state: State, sneak: Sneak) -> None:
    if sneak.complete and sneak.complete not in objectives_at_hand(state):
        raise IllegalAction(
            f"{sneak.complete} is not an open objective next to {state.agent}. "
            "End a turn beside one, and complete it on the next."
        )
    most = state.arena.numbers.agent_steps
    if len(sneak.route) > most:
        raise IllegalAction(f"That route has {len(sneak.route)} steps. Take at most {most}.")
    for before, square in zip((state.agent, *sneak.route), sneak.route, strict=False):
        _check_open(state, square)
        if before.distance_to(square) != 1:
            raise IllegalAction(f"{square} is not next to {before}. Give every square of the route.")
        if square in state.hunter_squares:
            raise IllegalAction(f"A hunter is on {square}. Go round him.")


def _check_walk(state: State, hunter: str, walk: Walk) -> None:
    title, here = SEATS[hunter].title, state.hunters[hunter]
    if here is None:
        raise IllegalAction(f"{title} is in the vehicle. Get out onto a square beside it first.")
    _check_open(state, walk.to)
    if walk.to is not here and walk.to in state.on_foot:
        raise IllegalAction(f"Another hunter is on {walk.to}. Stop on a free square.")
    if walk.to not in walking_range(state, hunter):
        most = state.arena.numbers.hunter_steps
        raise IllegalAction(f"{walk.to} is more than {most} steps from {here}. Pick a nearer square.")


def _check_drive(state: State, drive: Drive) -> None:
    if drive.to not in driving_range(state):
        raise IllegalAction(_why_no_drive(state, drive.to))
    if drive.get_out and drive.get_out not in doorsteps(state, drive.to):
        raise IllegalAction(
            f"{drive.get_out} is not a free square next to the vehicle on {drive.to}. Get out on one that is."
        )


def _why_no_drive(state: State, to: Square) -> str:
    if state.sensed_this_round:
        return "The sensor was used this round, so the vehicle stays where it is. Get out or stay in."
    if to not in state.arena.terrain.roads:
        return f"{to} is not a road. Keep the vehicle on the roads."
    if to in state.on_foot:
        return f"A hunter is on {to}. Stop the vehicle on a free square."
    left = state.vehicle_steps_left
    return f"{to} is too far by road: the vehicle has {left} of its steps left this round. Stop nearer."


def _check_open(state: State, square: Square) -> None:
    terrain = state.arena.terrain
    if square not in terrain.squares:
        raise IllegalAction(f"{square} is off the map. Stay within {terrain.extent}.")
    if square in terrain.structures:
        raise IllegalAction(f"{square} is a structure. Pick a floor or road square.")
