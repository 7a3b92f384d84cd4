"""What it costs an agent, in wounds, to finish its mission from each square: the time, and the guards."""

from collections.abc import Iterable
from math import fsum

from hushboard.games.specter_ops import characters
from hushboard.games.specter_ops.bots.atlas import atlas_of
from hushboard.games.specter_ops.bots.mission import Goal, mission_of
from hushboard.games.specter_ops.bots.threats import nearness
from hushboard.games.specter_ops.moves import agent as moves
from hushboard.games.specter_ops.state import State
from hushboard.grid.square import Square
from hushboard.grid.square_set import SquareSet

# Each costs so many wounds.
A_TURN = 0.35
HURRY = 1.5
"""More for each turn, when there is none to spare."""
BEING_LATE = 5.0
A_GUARD = 0.6
A_BLOCKED_EXIT = 1.0

BOLDNESS = 0.22
"""With each hit point left, time is worth this much more beside a wound."""


class Errands:
    def __init__(self, state: State, seat: str) -> None:
        arena, agent = state.arena, state.agents[seat]
        self._state = state
        self.complete = next(iter(moves.objectives_at_hand(state, seat)), None)
        """The objective that it completes this turn."""
        self.to_do = max(0, state.objectives_left - bool(self.complete))
        if not state.objectives_left:
            self.complete = None
        sites = state.objectives - state.done - SquareSet.of(self.complete)
        reach = characters.of_agent(state, seat).reach
        mission = mission_of(atlas_of(arena), sites, self.to_do, arena.exits, reach)
        self._turns_left = arena.numbers.rounds - state.round
        spare = max(0, self._turns_left + 1 - mission.turns_from(agent.square))
        boldness = 1 + BOLDNESS * ((agent.hit_points_left or 1) - 4)
        self.turn = (A_TURN + HURRY / (1 + spare) / (1 + spare / 4)) * boldness
        """What one costs."""
        self._goals = [(goal, goal.turns_after * self.turn + self._guards(goal)) for goal in mission.goals]

    def costs(self, ends: Iterable[Square]) -> dict[Square, float]:
        ends = list(ends)
        rows = [self._by_way_of(goal, base, ends) for goal, base in self._goals]
        return dict(zip(ends, map(min, zip(*rows, strict=True)), strict=True))

    def _by_way_of(self, goal: Goal, base: float, ends: list[Square]) -> list[float]:
        pace = self._state.arena.numbers.agent_steps
        steps = [goal.steps[end.index] for end in ends]
        in_time = (self._turns_left - goal.turns_after) * pace
        # Whole turns are what counts, but a step gained may yet save one.
        by_steps = {
            each: base + self.turn * (-(-each // pace) + each / pace) / 2 + BEING_LATE * (each > in_time)
            for each in range(min(steps), max(steps) + 1)
        }
        return [by_steps[each] for each in steps]

    def _guards(self, goal: Goal) -> float:
        state, place = self._state, next(iter(goal.places))
        blocked = not goal.then and place in state.hunter_squares
        return A_BLOCKED_EXIT * blocked + A_GUARD * fsum(
            nearness(state, hunter, [place])[0] for hunter in state.hunters
        )
