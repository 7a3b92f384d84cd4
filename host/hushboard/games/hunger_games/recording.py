"""How each event changes what is known."""

from functools import singledispatch
from typing import Any

from msgspec.structs import replace

from hushboard.games.hunger_games import events
from hushboard.games.hunger_games.seats import CORNUCOPIA, owner
from hushboard.games.hunger_games.state import State
from hushboard.games.hunger_games.tables import look_up
from hushboard.games.hunger_games.unit import Unit


def apply(state: State, event: events.Event) -> State:
    return _record(event, state)


@singledispatch
def _record(event: object, _state: State) -> State:
    raise TypeError(f"{event!r} is no event of this game")


@_record.register
def _ready(event: events.Ready, state: State) -> State:
    return replace(state, ready=state.ready | {event.seat})


@_record.register
def _ranked(event: events.Ranked, state: State) -> State:
    return replace(state, order=event.order)


@_record.register
def _marker_placed(event: events.MarkerPlaced, state: State) -> State:
    return replace(state, markers={**state.markers, event.seat: event.square})


@_record.register
def _placed(event: events.Placed, state: State) -> State:
    seat = owner(event.piece)
    state = replace(state, units={**state.units, event.piece: Unit(event.square, event.guise, event.profile)})
    if seat == state.active:
        state = replace(state, order_givers=(*state.order_givers, event.piece))
    if event.entrance in ("landed", "dispersed"):
        state = replace(_one_less_due(state, seat), dispersal=None)
    return state if event.entrance == "deployed" else _announcing(state, event)


@_record.register
def _deployed(event: events.Deployed, state: State) -> State:
    return replace(state, deployed=state.deployed | {event.seat})


@_record.register
def _round_began(event: events.RoundBegan, state: State) -> State:
    state = replace(state, draw_offers=frozenset())
    return replace(state, round=event.round, active=None, order_givers=(), fresh_gift=None, news=())


@_record.register
def _due(event: events.Due, state: State) -> State:
    return replace(state, due={**state.due, event.seat: event.units})


@_record.register
def _turn_began(event: events.TurnBegan, state: State) -> State:
    seat = event.seat
    if seat in state.secrets:
        state = _secretly(state, seat, spent={"tokens": state.own(seat).spent.get("tokens", 0)})
    # What arrived as the round began is still news in its first turn.
    news = () if state.active else state.news
    return replace(state, active=seat, order_givers=tuple(state.troops(seat)), fresh_gift=None, news=news)


@_record.register
def _moved(event: events.Moved, state: State) -> State:
    for piece, square in event.to.items():
        state = _with_unit(state, piece, square=square)
    return replace(state, news=())


@_record.register
def _dispersed(event: events.Dispersed, state: State) -> State:
    return replace(state, dispersal=event)


@_record.register
def _drifted_off(event: events.DriftedOff, state: State) -> State:
    return _one_less_due(state, event.seat)


@_record.register
def _unmasked(event: events.Unmasked, state: State) -> State:
    return _with_unit(state, event.piece, guise="model", profile=event.profile)


@_record.register
def _masked(event: events.Masked, state: State) -> State:
    return _with_unit(state, event.piece, guise=event.guise)


@_record.register
def _reported(event: events.Reported, state: State) -> State:
    if event.piece == CORNUCOPIA:
        return replace(state, cornucopia_damage=event.damage)
    return _with_unit(state, event.piece, damage=event.damage, out=event.harm == "loss")


@_record.register
def _burned(event: events.Burned, state: State) -> State:
    damage = state.units[event.piece].damage + event.wounds
    state = _with_unit(state, event.piece, damage=damage, out=event.out, burnt=True)
    return _announcing(replace(state, order_givers=tuple(state.troops(owner(event.piece)))), event)


@_record.register
def _equipped(event: events.Equipped, state: State) -> State:
    return _with_unit(state, event.piece, item=look_up(state.scenario.equipment, event.roll))


@_record.register
def _gifted(event: events.Gifted, state: State) -> State:
    state = _with_unit(state, event.piece, gift=look_up(state.scenario.gifts, event.roll))
    return _announcing(
        replace(state, gifted=state.gifted | {owner(event.piece)}, fresh_gift=event.piece), event
    )


@_record.register
def _reminded(event: events.Reminded, state: State) -> State:
    return replace(state, reminders=(*state.reminders, event))


@_record.register
def _lapsed(event: events.Lapsed, state: State) -> State:
    return replace(state, reminders=tuple(each for each in state.reminders if each.seat != event.seat))


@_record.register
def _measured(event: events.Measured, state: State) -> State:
    return replace(state, measured=event)


@_record.register
def _draw_offered(event: events.DrawOffered, state: State) -> State:
    offers = state.draw_offers - {event.seat} if event.withdrawn else state.draw_offers | {event.seat}
    return replace(state, draw_offers=offers)


@_record.register
def _left(event: events.Left, state: State) -> State:
    seat = event.seat
    for piece in state.troops(seat):
        state = _with_unit(state, piece, out=True)
    if seat in state.secrets:
        state = _secretly(state, seat, hidden={}, airborne=(), dropping=None)
    if state.dispersal and state.dispersal.seat == seat:
        state = replace(state, dispersal=None)
    return replace(state, out=(*state.out, seat), due={**state.due, seat: 0}, draw_offers=frozenset())


@_record.register
def _ended(event: events.Ended, state: State) -> State:
    return replace(state, ending=event)


@_record.register
def _enlisted(event: events.Enlisted, state: State) -> State:
    return _secretly(state, event.seat, army=event.units)


@_record.register
def _held_back(event: events.HeldBack, state: State) -> State:
    own = state.own(event.seat)
    if event.square:
        return _secretly(state, event.seat, hidden={**own.hidden, event.line: event.square})
    return _secretly(state, event.seat, airborne=(*own.airborne, event.line))


@_record.register
def _dropping(event: events.Dropping, state: State) -> State:
    return _secretly(state, event.seat, dropping=event)


@_record.register
def _committed(event: events.Committed, state: State) -> State:
    own = state.own(event.seat)
    if event.piece:
        state = _with_unit(state, event.piece, profile=own.army[event.line - 1])
    return _secretly(
        state,
        event.seat,
        hidden={line: square for line, square in own.hidden.items() if line != event.line},
        airborne=tuple(line for line in own.airborne if line != event.line),
        dropping=None if event.line in own.airborne else own.dropping,
        pieces={**own.pieces, event.line: event.piece},
    )


@_record.register
def _counted(event: events.Counted, state: State) -> State:
    return _secretly(state, event.seat, spent={**state.own(event.seat).spent, event.counter: event.spent})


@_record.register
def _said(event: events.Said, state: State) -> State:
    return replace(state, messages=(*state.messages, event))


def _with_unit(state: State, piece: str, **changes: Any) -> State:
    return replace(state, units={**state.units, piece: replace(state.units[piece], **changes)})


def _secretly(state: State, seat: str, **changes: Any) -> State:
    return replace(state, secrets={**state.secrets, seat: replace(state.own(seat), **changes)})


def _one_less_due(state: State, seat: str) -> State:
    return replace(state, due={**state.due, seat: max(0, state.due.get(seat, 0) - 1)})


def _announcing(state: State, event: events.Placed | events.Burned | events.Gifted) -> State:
    return replace(state, news=(*state.news, event), announcements=state.announcements + 1)
