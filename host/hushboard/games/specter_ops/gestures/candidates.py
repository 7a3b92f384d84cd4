"""Every hunter's turn that would leave the magnets where they are."""

from collections.abc import Iterator
from typing import NamedTuple

from hushboard.engine.hands import Position
from hushboard.games.specter_ops import characters, moves
from hushboard.games.specter_ops.actions import Divine, Drive, HunterTurn, Sense, Walk
from hushboard.games.specter_ops.seats import VEHICLE
from hushboard.games.specter_ops.state import State, waiting_for
from hushboard.grid.square import Square
from hushboard.grid.square_set import NOWHERE, SquareSet


class Candidate(NamedTuple):
    hunter: str
    action: HunterTurn
    magnets: dict[str, Square]
    """The displaced magnets that it explains, by piece."""
    obvious: bool


def hunters_to_act(state: State) -> list[str]:
    return [seat for seat in waiting_for(state) if seat in state.hunters]


def sifted(state: State, position: Position) -> tuple[list[Candidate], list[tuple[SquareSet, str]]]:
    """The legal candidates, and why the magnets of each other one cannot stay."""
    legal, refusals = [], []
    for candidate in _candidates(state, position):
        if refusal := moves.refusal(state, candidate.hunter, candidate.action):
            refusals.append((SquareSet(candidate.magnets.values()), refusal))
        else:
            legal.append(candidate)
    return legal, refusals


def _candidates(state: State, position: Position) -> Iterator[Candidate]:
    if position.at_rest:
        yield from _at_rest(state, position.armed)
        return
    for piece, square in position.moved.items():
        if piece == VEHICLE:
            yield from _drives(state, square, position, obvious=True)
        else:
            yield from _walk(state, piece, square, obvious=True)
    for piece in position.lifted:
        for square in position.unknown:
            if piece == VEHICLE:
                yield from _drives(state, square, position, obvious=False)
            else:
                yield from _walk(state, piece, square, obvious=False)
    if VEHICLE not in (*position.moved, *position.lifted):
        yield from _at_the_standing_vehicle(state, position)


def _likeliest(state: State, hunters: list[str]) -> list[str]:
    """Those who cannot be meant come last, since the first refusal is the one that is shown."""
    fresh = [hunter for hunter in hunters if hunter not in state.acted] or hunters
    return sorted(fresh, key=lambda hunter: (hunter != state.active, hunter == state.barred))


def _drivers(state: State) -> list[str]:
    afar = [
        hunter
        for hunter, square in state.hunters.items()
        if square and characters.of_hunter(state, hunter).remote_control
    ]
    return _likeliest(state, state.passengers + afar)


def _at_rest(state: State, armed: bool) -> Iterator[Candidate]:
    if armed:
        for hunter in _drivers(state) or hunters_to_act(state):
            yield Candidate(hunter, Sense(), {}, obvious=True)
        return
    for hunter, square in state.hunters.items():
        yield Candidate(hunter, Walk(square) if square else Drive(state.vehicle), {}, obvious=False)
        yield Candidate(hunter, Divine(), {}, obvious=False)


def _walk(state: State, hunter: str, square: Square, obvious: bool) -> Iterator[Candidate]:
    # A figure where the vehicle was has not got in: the vehicle has been moved, and that comes first.
    if square is not state.vehicle:
        yield Candidate(hunter, Walk(square), {hunter: square}, obvious)


def _drives(state: State, stop: Square, position: Position, obvious: bool) -> Iterator[Candidate]:
    figures, passengers = position.unknown - SquareSet.of(stop), _likeliest(state, state.passengers)
    # If the figure was down first, the drive may be the next hunter's, made before Confirm.
    in_order = [square for square in position.handled if square is stop or square in figures][-1:] != [stop]
    clear = obvious and len(figures) == 1 and not position.lifted and in_order
    for figure in figures:
        for hunter in passengers:
            yield Candidate(hunter, Drive(stop, figure), {VEHICLE: stop, hunter: figure}, clear)
    for hunter in _drivers(state):
        yield Candidate(hunter, Drive(stop), {VEHICLE: stop}, obvious and not figures)
    # With the vehicle in one hand and a figure in the other, the figure may have been set down first.
    for figure in figures if obvious else NOWHERE:
        for hunter in passengers:
            yield Candidate(hunter, Drive(figure, stop), {VEHICLE: figure, hunter: stop}, obvious=False)


def _at_the_standing_vehicle(state: State, position: Position) -> Iterator[Candidate]:
    clear = len(position.unknown) == 1 and not position.lifted
    for hunter in _likeliest(state, state.passengers):
        for figure in position.unknown:
            yield Candidate(hunter, Drive(state.vehicle, figure), {hunter: figure}, clear)
        # One figure taken off and another put on looks just like one figure walking.
        for walker, figure in position.moved.items():
            if walker not in state.acted:
                yield Candidate(hunter, Drive(state.vehicle, figure), {hunter: figure}, obvious=False)
    # A figure set down where the lifted vehicle stood looks just like the vehicle being put back.
    for stop in position.unknown if clear and state.vehicle in position.handled else NOWHERE:
        for hunter in _likeliest(state, state.passengers):
            magnets = {VEHICLE: stop, hunter: state.vehicle}
            yield Candidate(hunter, Drive(stop, state.vehicle), magnets, obvious=False)
    for hunter in position.lifted:
        yield Candidate(hunter, Walk(state.vehicle), {}, obvious=False)
