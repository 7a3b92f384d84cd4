"""What Next steps through on the hunters' half of a round, each with its words and its lights."""

from collections.abc import Iterator
from dataclasses import replace

from msgspec import structs

from hushboard.engine.hands import Reading
from hushboard.games.specter_ops import characters, events
from hushboard.games.specter_ops.actions import (
    Action,
    Divine,
    Drive,
    Facing,
    HunterTurn,
    Look,
    Sense,
    Vote,
    Walk,
)
from hushboard.games.specter_ops.gestures.candidates import Candidate, hunters_to_act
from hushboard.games.specter_ops.moves import treason
from hushboard.games.specter_ops.moves.hunter import FACINGS
from hushboard.games.specter_ops.recording import apply
from hushboard.games.specter_ops.rules.hunter import move_of, targets
from hushboard.games.specter_ops.scene import figures, shapes, sight, signs
from hushboard.games.specter_ops.scene.colours import SENSOR, VEHICLE_COLOUR, VISION
from hushboard.games.specter_ops.seats import SEATS, VEHICLE
from hushboard.games.specter_ops.state import State
from hushboard.games.specter_ops.words.phrases import agent_name
from hushboard.games.specter_ops.words.previews import foresee, preview
from hushboard.grid.scene import WHITE, Effect, Layer, Light, stacked
from hushboard.grid.square import Bearing
from hushboard.grid.square_set import NOWHERE, SquareSet

PREVIEW = 0.85


def of_turn(state: State, candidate: Candidate) -> Iterator[Reading[State, Action]]:
    """The plain turn, and then each thing that he could say beforehand of what follows it."""
    plain = _turn(state, candidate)
    yield plain
    hunter, action, after = candidate.hunter, candidate.action, plain.outcome
    if not after.hunters[hunter] or hunter in state.stunned:
        return

    def saying(action: HunterTurn) -> Reading[State, Action]:
        return _turn(state, candidate._replace(action=action, obvious=False))

    hidden = [seat for seat, agent in after.agents.items() if not agent.shown]
    if hidden and characters.abilities(state, hunter).can_face:
        yield from (saying(structs.replace(action, face=facing)) for facing in _open_ways(after, hunter))
    if len(after.agents) == 1:
        return
    in_sight = targets(after, move_of(state, hunter, action))
    if not hidden:
        yield from (saying(structs.replace(action, target=seat)) for seat in in_sight[1:])
    elif len(in_sight) + len(hidden) == len(after.agents):
        # One on his own square is the nearer anyway.
        for seat in [
            seat for seat, agent in after.agents.items() if agent.shown is not after.hunters[hunter]
        ]:
            named = saying(structs.replace(action, target=seat))
            yield replace(
                named, text=f"{named.text} If both agents are seen, {agent_name(seat)} is the target."
            )


def looks(state: State) -> Iterator[Reading[State, Action]]:
    for hunter in hunters_to_act(state):
        if hunter in state.blind:
            colour, foreseen = SEATS[hunter].colour, preview(state, hunter, Look())
            under = dict.fromkeys(
                foreseen.squares, Light(colour.dimmed(PREVIEW), Effect.PULSE, period_ms=900)
            )
            own = {state.square_of(hunter): Light(colour)}
            yield Reading(hunter, Look(), foreseen.text, apply(state, events.Recovered(hunter)), under, own)


def votes(state: State) -> Iterator[Reading[State, Action]]:
    """The voter's square is lit, and the vehicle crossed in the other's colour, or in white to lift a bar."""
    for hunter in state.hunters:
        for vote in treason.choices(state, hunter):
            if isinstance(vote, Vote):
                cross = signs.cross_on_the_vehicle(state, SEATS[vote.bar].colour if vote.bar else WHITE)
                lit = {square: Light(light.colour) for square, light in cross.items()}
                lit[state.square_of(hunter)] = Light(SEATS[hunter].colour, Effect.PULSE, period_ms=500)
                yield Reading(hunter, vote, preview(state, hunter, vote).text, state, pieces=lit)


def _open_ways(state: State, hunter: str) -> Iterator[Facing]:
    """Those with a free square to watch. Smoke is no bar while the muzzle's light can show the way."""
    here, taken = state.square_of(hunter), state.on_foot | SquareSet.of(state.vehicle)
    sight = state.arena.sight.from_square
    for facing in FACINGS:
        muzzle = SquareSet.on_bearing(here, Bearing(facing)) & SquareSet.around(here, 1)
        if sight(here, state.smoked if muzzle & taken else NOWHERE, Bearing(facing)) - taken:
            yield facing


def _turn(state: State, candidate: Candidate) -> Reading[State, Action]:
    hunter, action, magnets, obvious = candidate
    colour = SEATS[hunter].colour
    outcome, foreseen = foresee(state, hunter, action)
    lit = {at: Light(VEHICLE_COLOUR if piece == VEHICLE else colour) for piece, at in magnets.items()}
    under: Layer = dict.fromkeys(foreseen.squares, Light(colour.dimmed(PREVIEW)))
    if isinstance(action, Sense):
        lit[state.vehicle] = Light(SENSOR, Effect.PULSE, colour, 500)
    elif isinstance(action, Divine):
        here = state.square_of(hunter)
        lit[here] = Light(VISION, Effect.PULSE, colour, 500)
        under = dict.fromkeys(
            shapes.placed(state.arena.terrain, here, shapes.RING), Light(VISION, Effect.PULSE, period_ms=1000)
        )
    elif isinstance(action, Walk) or not action.get_out:
        # Where he ends up shows whose move this is, even if that is inside the vehicle.
        lit[action.to] = Light(colour)
    if action.face:
        # Over the square that she has just left, too, but not over another piece's light.
        taken = outcome.on_foot | SquareSet.of(outcome.vehicle)
        under = {at: light for at, light in sight.facing(outcome, hunter).items() if at not in taken}
        lit |= {at: light for at, light in under.items() if light.effect is not Effect.STEADY}
    if isinstance(action, Sense | Drive) and state.hunters[hunter]:
        under = stacked(signs.tether(outcome, hunter), under)
    if len(state.agents) > 1:
        under = stacked(_brackets(state, outcome, hunter, action), under)
    if action.target:
        # A hidden target has no square to bracket, so the hunter's own blinks in time with it.
        blink = figures.agent_light(outcome, action.target)
        lit[outcome.square_of(hunter)] = blink._replace(colour=colour, rest=SEATS[action.target].colour)
    return Reading(hunter, action, foreseen.text, outcome, under, lit, magnets, obvious)


def _brackets(before: State, after: State, hunter: str, action: HunterTurn) -> Layer:
    """Round the one of two agents that he would attack."""
    in_sight = [] if hunter in before.stunned else targets(after, move_of(before, hunter, action))
    target = action.target or next(iter(in_sight), None)
    square = target and after.agents[target].shown
    if not square:
        return {}
    light = Light(SEATS[hunter].colour, Effect.BLINK, period_ms=500)
    return dict.fromkeys(shapes.placed(after.arena.terrain, square, shapes.CORNERS), light)
