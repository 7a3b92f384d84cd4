"""How each event changes what is known."""

from collections.abc import Mapping
from functools import singledispatch
from typing import Any, TypeVar

from msgspec.structs import replace

from hushboard.games.night_raid import events
from hushboard.games.night_raid.roster import Profile
from hushboard.games.night_raid.seats import ATTACKER, SIDES
from hushboard.games.night_raid.state import State, named

Value = TypeVar("Value")


def apply(state: State, event: events.Event) -> State:
    return _record(event, state)


@singledispatch
def _record(event: object, _state: State) -> State:
    raise TypeError(f"{event!r} is no event of this game")


@_record.register
def _mustered(event: events.Mustered, state: State) -> State:
    figures: dict[str, Profile] = {}
    for side in SIDES:
        kept = {figure: state.figures[figure] for figure in state.roster(side)}
        figures |= named(side, event.roster) if side == event.side else kept
    if event.side == ATTACKER:
        state = _secretly(state, orders={}, fate_spent={})
    return replace(state, figures=figures)


@_record.register
def _deployed(event: events.Deployed, state: State) -> State:
    return replace(state, places={**state.places, **event.places})


@_record.register
def _all_hidden(_event: events.AllHidden, state: State) -> State:
    return state


@_record.register
def _turn_began(event: events.TurnBegan, state: State) -> State:
    return replace(state, turn=event.turn, active=ATTACKER, passed=False, gone=frozenset())


@_record.register
def _handed(event: events.Handed, state: State) -> State:
    return replace(state, active=event.side)


@_record.register
def _passed(_event: events.Passed, state: State) -> State:
    return replace(state, passed=True, news=())


@_record.register
def _markers_moved(event: events.MarkersMoved, state: State) -> State:
    places = {**state.places, **{marker: route[-1] for marker, route in event.routes.items()}}
    return replace(state, places=places, gone=state.gone.union(event.routes), passed=False, news=())


@_record.register
def _activated(event: events.Activated, state: State) -> State:
    places = {**state.places, event.figure: event.route[-1]} if event.route else state.places
    return replace(state, places=places, gone=state.gone | {event.figure}, passed=False, news=())


@_record.register
def _searched(event: events.Searched, state: State) -> State:
    return replace(state, news=(event,), announcements=state.announcements + 1)


@_record.register
def _removed(event: events.Removed, state: State) -> State:
    places = _without(state.places, event.marker)
    if event.figure:
        places[event.figure] = event.square
        state = _secretly(state, under=_without(state.secrets.under, event.figure))
    earlier = () if event.cause == "choice" else state.news
    return replace(state, places=places, news=(*earlier, event), announcements=state.announcements + 1)


@_record.register
def _arrived(event: events.Arrived, state: State) -> State:
    return replace(state, places=_without(state.places, event.figure), arrived=(*state.arrived, event.figure))


@_record.register
def _tried_hiding(event: events.TriedHiding, state: State) -> State:
    return replace(state, hiding=event.figure if event.success else None)


@_record.register
def _hid_again(event: events.HidAgain, state: State) -> State:
    places = _without(state.places, event.figure) | event.places
    return replace(state, places=places, gone=state.gone.union(event.places), hiding=None)


@_record.register
def _reported(event: events.Reported, state: State) -> State:
    state = replace(state, damage={**state.damage, event.figure: event.damage})
    if event.harm != "loss":
        return state
    return replace(state, places=_without(state.places, event.figure), out=(*state.out, event.figure))


@_record.register
def _ended(event: events.Ended, state: State) -> State:
    return replace(state, ending=event.ending)


@_record.register
def _concealed(event: events.Concealed, state: State) -> State:
    return _secretly(state, under={**state.secrets.under, **event.under})


@_record.register
def _ordered(event: events.Ordered, state: State) -> State:
    return _secretly(state, orders={**state.secrets.orders, event.figure: event.fate})


@_record.register
def _fate_noted(event: events.FateNoted, state: State) -> State:
    return _with_fate(state, event.figure, event.left)


@_record.register
def _contested(event: events.Contested, state: State) -> State:
    if not event.figure:
        return state
    return _with_fate(state, event.figure, state.fate_left(event.figure) - event.fate)


def _with_fate(state: State, figure: str, left: int) -> State:
    return _secretly(
        state, fate_spent={**state.secrets.fate_spent, figure: state.figures[figure].fate - left}
    )


def _secretly(state: State, **changes: Any) -> State:
    return replace(state, secrets=replace(state.secrets, **changes))


def _without(mapping: Mapping[str, Value], key: str) -> dict[str, Value]:
    return {other: value for other, value in mapping.items() if other != key}
