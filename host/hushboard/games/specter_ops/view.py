"""What a page or a program is shown of a state."""

from hushboard.games.specter_ops.moves import waiting_for
from hushboard.games.specter_ops.seats import AGENT
from hushboard.games.specter_ops.state import State


def view(state: State, seat: str | None) -> dict[str, object]:
    arena, numbers = state.arena, state.arena.numbers
    sensor = state.fresh_sensor
    return {
        "map": {"name": arena.name, "rows": arena.terrain.rows, "start": numbers.start, "exits": arena.exits},
        "limits": {
            "rounds": numbers.rounds,
            "hit_points": arena.hit_points,
            "objectives_needed": numbers.objectives_needed,
            "agent_steps": numbers.agent_steps,
            "hunter_steps": numbers.hunter_steps,
            "sensor_steps": numbers.sensor_steps,
        },
        "round": state.round,
        "waiting_for": waiting_for(state),
        "hit_points": state.hit_points,
        "objectives": [{"square": square, "done": square in state.done} for square in state.objectives],
        "hunters": {
            hunter: {"square": state.square_of(hunter), "inside": not square, "sight": state.sight_of(hunter)}
            for hunter, square in state.hunters.items()
        },
        "vehicle": {"square": state.vehicle, "steps_left": state.vehicle_steps_left},
        "sensor": {"square": sensor.vehicle, "bearing": sensor.bearing} if sensor else None,
        "sensed": state.sensed,
        "shown": state.shown,
        "last_seen": state.last_seen._asdict() if state.last_seen else None,
        "agent": {"square": state.agent, "routes": state.routes} if seat == AGENT or state.ending else None,
        "ending": state.ending,
    }
