"""An agent's move: every end of it is given a cost in wounds, and it takes the cheapest."""

from collections import defaultdict
from collections.abc import Iterator
from math import fsum
from random import Random
from typing import NamedTuple

from hushboard.games.specter_ops import characters, events, sightings, tracker
from hushboard.games.specter_ops.actions import Sneak
from hushboard.games.specter_ops.bots import odds, threats
from hushboard.games.specter_ops.bots.errands import Errands
from hushboard.games.specter_ops.bots.guesswork import BY_STEPS_WASTED, belief
from hushboard.games.specter_ops.bots.skill import Skill
from hushboard.games.specter_ops.bots.threats import Shares, Threat
from hushboard.games.specter_ops.characters.character import Crossing
from hushboard.games.specter_ops.equipment import CARDS
from hushboard.games.specter_ops.moves import agent as moves
from hushboard.games.specter_ops.moves import ground
from hushboard.games.specter_ops.state import State
from hushboard.grid.routes import Route, reach, route_to
from hushboard.grid.square import Square
from hushboard.grid.square_set import NOWHERE, SquareSet

# Each costs so many wounds.
BEING_SHOWN = 0.5
BEING_GLIMPSED = 0.2
BEING_SENSED = 0.03
ESCAPING = -100.0

A_FRESH_LEAD = 12
"""With no more squares than this to choose from, the hunters as good as know where it is."""
UNSUSPECTED = 0.2
"""How much of a threat a nearby hunter still is when he has no idea."""
SHORTLIST = 24


class Choice(NamedTuple):
    cost: float
    sneak: Sneak
    end: Square
    danger: float
    """How much more it costs than the quickest move would, were there no hunters to mind."""
    ahead: Route
    """That quickest move."""
    covered: SquareSet
    """Where a hunter shoots at whatever comes into sight."""


def best_move(state: State, seat: str, skill: Skill, rng: Random, using: str | None = None) -> Choice:
    """`using` is a card that is played with the move."""
    move = _Move(moves.prepared(state, seat, Sneak((), using=using)), seat, skill, using)
    costs = move.costs()
    end = min(costs, key=lambda end: costs[end] + rng.random() * skill.agent_whim)
    complete = move.errands.complete
    announce = bool(move.errands.to_do) and moves.may_announce(state, seat, end, complete)
    quickest = min(move.times, key=move.times.__getitem__)
    sneak, danger = Sneak(move.route(end), complete, announce, using), costs[end] - move.times[quickest]
    return Choice(
        costs[end], sneak, end, danger, move.route(quickest) if state.arena.full else (), move.covered
    )


class _Move:
    def __init__(self, state: State, seat: str, skill: Skill, using: str | None) -> None:
        self.state, self.seat, self.skill, self.using = state, seat, skill, using
        self.errands = Errands(state, seat)
        self.start = state.agents[seat].square
        self.steps = CARDS[using].steps(state.arena) if using else state.arena.numbers.agent_steps
        self.exposed = sightings.exposure(state, seat)
        self.in_view = bool(state.agents[seat].shown) or self.start in self.exposed
        passable = state.arena.terrain.open - state.hunter_squares
        self.snipers = {
            hunter: sightings.sight_on(state, hunter, seat)
            for hunter in state.hunters
            if characters.abilities(state, hunter).react(state, Crossing(hunter, seat, self.start))
        }
        self.covered = NOWHERE
        for sight in self.snipers.values():
            self.covered |= sight
        self.ways = [
            (ground, reach(self.start, ground, self.steps))
            for ground in (passable - self.exposed, passable - self.covered, passable)
        ]
        """The ground that it would rather keep to, and how far that leads: unseen, not shot at, and any."""
        self.times = self.errands.costs(self.ways[-1][1])

    def route(self, end: Square) -> Route:
        ground = next(ground for ground, ends in self.ways if end in ends)
        return route_to(self.start, end, ground, self.steps)

    def costs(self) -> dict[Square, float]:
        state, errands = self.state, self.errands
        (_, unseen), (_, not_shot_at), (_, ends) = self.ways
        costs = dict(self.times)
        for end in ends - not_shot_at:
            costs[end] += self._quick_draw(end)
        if not errands.to_do:
            for end in ends & state.arena.exits - state.hunter_squares:
                costs[end] += ESCAPING
        hunters = [Threat(state, each, self.seat) for each in state.hunters if self._is_a_threat(each)]
        shown = list(ends & self.exposed)
        self._add(
            costs, shown, [BEING_SHOWN + fsum(each.when_shown(end) for each in hunters) for end in shown]
        )
        self._pursuit(costs, shown, [1.0] * len(shown))
        if not self.in_view:
            glimpsed = list(ends - unseen - self.exposed)
            self._add(costs, glimpsed, [BEING_GLIMPSED] * len(glimpsed))
        if any(ground.has_the_controls(state, hunter) for hunter in state.hunters):
            far = list(ends - reach(self.start, state.arena.terrain.open, state.arena.sensor_steps - 1))
            self._add(costs, far, [BEING_SENSED] * len(far))
        for group, shares, leads in (
            self._as_they_see_it(ends - self.exposed, unseen, costs) if self.skill.wary else ()
        ):
            self._pursuit(costs, group, leads)
            for hunter in hunters:
                self._add(costs, group, hunter.when_hidden(group, shares))
        return costs

    def _as_they_see_it(
        self, hidden: SquareSet, unseen: SquareSet, costs: dict[Square, float]
    ) -> Iterator[tuple[list[Square], Shares, list[float]]]:
        """Ends that look alike to the hunters; where they would think it is; how near the truth that is."""
        if self.skill.reads_minds:
            yield from self._mind_reading(hidden)
            return
        known = tracker.known_of(self.state, self.seat).squares
        lead = 1.0 if self.errands.complete else min(1.0, A_FRESH_LEAD / max(1, len(known)))
        by_steps = self.state.arena.numbers.agent_steps / self.errands.turn
        for ends, its_lead in ((hidden & unseen, lead), (hidden - unseen, 1.0)):
            if group := list(ends):
                least = min(costs[end] for end in group)
                weights = [BY_STEPS_WASTED[min(20, int((costs[end] - least) * by_steps))] for end in group]
                each = its_lead / fsum(weights)
                yield (
                    group,
                    [(end, each * weight) for end, weight in zip(group, weights, strict=True)],
                    [its_lead] * len(group),
                )

    def _mind_reading(self, hidden: SquareSet) -> Iterator[tuple[list[Square], Shares, list[float]]]:
        """It tells a copy of the game what the table would hear, and guesses as a hunter would."""
        seat, near = self.seat, self.state.arena.numbers.hunter_steps - 1
        moved = tracker.apply(self.state, events.AgentMoved(seat))
        if self.errands.complete:
            moved = tracker.apply(moved, events.ObjectiveDone(self.errands.complete, seat))
        if self.using:
            moved = tracker.apply(moved, events.CardHinted(seat))
        by_marker: defaultdict[Square | None, list[Square]] = defaultdict(list)
        for end in hidden:
            if end in self.ways[0][1]:
                by_marker[self.start if self.in_view else None].append(end)
            else:
                by_marker[[at for at in self.route(end) if at in self.exposed][-1]].append(end)
        for marker, group in by_marker.items():
            told = tracker.apply(moved, events.AgentGlimpsed(marker, seat)) if marker else moved
            shares = belief(told, seat, self.skill).shares[: self.skill.suspects]
            yield (
                group,
                shares,
                [fsum(share for at, share in shares if at.distance_to(end) <= near) for end in group],
            )

    def _is_a_threat(self, hunter: str) -> bool:
        state = self.state
        if hunter == state.undercover:
            return False
        numbers, at = state.arena.numbers, state.square_of(hunter)
        moves_by = numbers.hunter_steps if state.hunters[hunter] else numbers.vehicle_steps
        return at.distance_to(self.start) <= self.steps + moves_by + 6

    def _pursuit(self, costs: dict[Square, float], ends: list[Square], leads: list[float]) -> None:
        for hunter in self.state.hunters:
            if hunter != self.state.undercover:
                near = threats.nearness(self.state, hunter, ends)
                for end, lead, nearness in zip(ends, leads, near, strict=True):
                    costs[end] += threats.A_PURSUER * nearness * (UNSUSPECTED + (1 - UNSUSPECTED) * lead)

    def _quick_draw(self, end: Square) -> float:
        route, state = self.route(end), self.state
        marked = [at for at in route if at in self.exposed][-1:]
        throws = (
            characters.abilities(state, hunter).react(state, Crossing(hunter, self.seat, marked[0]))
            for hunter, sight in self.snipers.items()
            if marked and any(at in sight for at in route)
        )
        return fsum(odds.expected(throw) for throw in throws if throw)

    @staticmethod
    def _add(costs: dict[Square, float], ends: list[Square], more: list[float]) -> None:
        for end, each in zip(ends, more, strict=True):
            costs[end] += each
