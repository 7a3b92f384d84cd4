"""Slips that a game's author can make, caught before they cost a saved game or show a secret."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from functools import cache
from typing import Any, get_args

import msgspec

from hushboard.engine.codec import decode_squares, encode
from hushboard.engine.contract import Audience, Rules, Seat
from hushboard.errors import UserError


def description_fault(rules: Rules[Any, Any, Any]) -> str | None:
    if not (isinstance(rules.players, range) and rules.players):
        return f"its players are {rules.players!r}, and must be a range, such as range(2, 3) for two"
    for field, union in (("events", rules.events), ("actions", rules.actions)):
        tags = [_tag(kind) for kind in _members(union)]
        if None in tags or len(set(tags)) < len(tags):
            return f"each of its {field} must be a msgspec.Struct with a tag of its own"
    return None


def vet_seats(rules: Rules[Any, Any, Any], seats: Iterable[Seat]) -> None:
    for seat in seats:
        if seat.side not in rules.sides:
            raise UserError(f"{rules.name} seats {seat.name} on the side {seat.side!r}. Add it to `sides`.")


def vet_event(
    rules: Rules[Any, Any, Any], seats: Mapping[str, Seat], audience: Audience, event: object
) -> None:
    """The messages name no event's contents, which may be secret."""
    if type(event) not in _members(rules.events):
        kind = type(event).__name__
        raise RuntimeError(f"{rules.name} could never load its event {kind} again. Add it to `events`.")
    if audience is None:
        return
    if isinstance(audience, str) or not all(name in seats for name in audience):
        cure = "Give a tuple of seats' names, such as (seat,), or EVERYONE or NOBODY."
        raise RuntimeError(f"{rules.name} told an event to {audience!r}. {cure}")
    for name in audience:
        if not seats[name].secretive:
            cure = "The table screen acts for such a seat, and would show it. Set secretive=True."
            raise RuntimeError(f"{rules.name} told a secret to {name}, which is not secretive. {cure}")


def watched(rules: Rules[Any, Any, Any]) -> Rules[Any, Any, Any]:
    """The same game, checked at each event. That costs time, so our own games leave it to their tests."""

    def telling(field: str, tell: Callable[..., Any]) -> Callable[..., Any]:
        def checked(truth: Any, *rest: Any) -> list[tuple[Audience, Any]]:
            told = [(audience, event) for audience, event in tell(truth, *rest)]
            for _, event in told:
                _vet_fields(rules, event)
            return told

        return _on_a_copy(f"{rules.name}'s {field}", checked)

    return replace(
        rules,
        apply=_on_a_copy(f"{rules.name}'s apply", rules.apply),
        deal=telling("deal", rules.deal),
        resolve=telling("resolve", rules.resolve),
    )


def _on_a_copy(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    """Seats that know the same share one state, so a change in place would tell all of them."""

    def call(state: Any, *rest: Any) -> Any:
        given = _copy_to_compare(state)
        answer = function(given, *rest)
        if given is not state and given != state:
            cure = "Return a new state, with a new list or dict in place of each that changes."
            raise RuntimeError(f"{name} changed the state that it was given, which others share. {cure}")
        return answer

    return call


def _copy_to_compare(state: Any) -> Any:
    """The state itself if it is frozen all through, or if no copy of it equals it."""
    with suppress(TypeError):
        hash(state)
        return state
    with suppress(TypeError, ValueError):
        if (twin := deepcopy(state)) == state:
            return twin
    return state


def _vet_fields(rules: Rules[Any, Any, Any], event: object) -> None:
    """msgspec checks a field's type only when it reads one."""
    if type(event) not in _members(rules.events):
        return  # `vet_event` has better words for that.
    try:
        msgspec.json.decode(encode(event), type=type(event), dec_hook=decode_squares)
    except (msgspec.ValidationError, TypeError):
        kind, cure = type(event).__name__, "Give each field a value of the type that it declares."
        raise RuntimeError(f"{rules.name} could never load this {kind} again. {cure}") from None


@cache
def _members(union: Any) -> frozenset[Any]:
    return frozenset(get_args(union) or [union])


def _tag(kind: object) -> str | int | None:
    return kind.__struct_config__.tag if isinstance(kind, type) and issubclass(kind, msgspec.Struct) else None
