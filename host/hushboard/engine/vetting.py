"""Slips that a game's author can make, caught before they cost a saved game or show a secret."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, get_args

import msgspec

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


@cache
def _members(union: Any) -> frozenset[Any]:
    return frozenset(get_args(union) or [union])


def _tag(kind: object) -> str | int | None:
    return kind.__struct_config__.tag if isinstance(kind, type) and issubclass(kind, msgspec.Struct) else None
