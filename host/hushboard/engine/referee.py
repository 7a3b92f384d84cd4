"""Collecting the events of one action, for a game's `resolve` and `deal`."""

from collections.abc import Callable
from typing import Generic

from hushboard.engine.contract import EVERYONE, Audience, Event, State


class BaseReferee(Generic[State, Event]):
    """`state` follows all that has been told so far, so each rule sees what the ones before it did."""

    def __init__(self, state: State, apply: Callable[[State, Event], State]) -> None:
        self.state = state
        self.told: list[tuple[Audience, Event]] = []
        self._apply = apply

    def tell(self, audience: Audience, event: Event) -> None:
        self.told.append((audience, event))
        self.state = self._apply(self.state, event)

    def announce(self, event: Event) -> None:
        self.tell(EVERYONE, event)

    def whisper(self, seat: str, event: Event) -> None:
        self.tell((seat,), event)
