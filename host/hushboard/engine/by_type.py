"""A function for each kind of event or action.

`functools.singledispatch` goes by the first argument, and the contract's functions take theirs last.
"""

from collections.abc import Callable
from inspect import signature
from typing import Any, Generic, TypeVar

Outcome = TypeVar("Outcome")
Function = TypeVar("Function", bound=Callable[..., Any])


class ByType(Generic[Outcome]):
    """Without `otherwise`, every kind needs a function of its own."""

    def __init__(self, otherwise: Callable[..., Outcome] | None = None) -> None:
        self._functions: dict[type, Callable[..., Outcome]] = {}
        self._otherwise = otherwise

    def add(self, function: Function) -> Function:
        """For the class that its last parameter is annotated with."""
        *_, last = signature(function).parameters.values()
        if last.annotation in self._functions:
            raise TypeError(f"{last.annotation.__name__} has a function already")
        self._functions[last.annotation] = function
        return function

    def of(self, value: object) -> Callable[..., Outcome]:
        if function := self._functions.get(type(value), self._otherwise):
            return function
        raise TypeError(f"there is no function for {type(value).__name__}")
