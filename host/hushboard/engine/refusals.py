"""Refusing an action in a game's `check`, and asking `check` without being refused."""

from collections.abc import Callable

from hushboard.engine.contract import Action, IllegalAction, State
from hushboard.engine.phrases import sentence


def insist(condition: object, otherwise: str) -> None:
    """The reason may begin with a piece's title, which gets its capital here."""
    if not condition:
        raise IllegalAction(sentence(otherwise))


def refusal_by(check: Callable[[State, str, Action], None]) -> Callable[[State, str, Action], str | None]:
    """A function that returns what `check` would raise, or None for a legal action."""

    def refusal(state: State, seat: str, action: Action) -> str | None:
        try:
            check(state, seat, action)
        except IllegalAction as error:
            return str(error)
        return None

    return refusal
