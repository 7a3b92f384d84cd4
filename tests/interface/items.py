"""One line of the listing."""

from collections.abc import Collection
from typing import NamedTuple


class Item(NamedTuple):
    line: str
    names: Collection[str] = ()
    """What the manual must quote for it."""


class Topic(NamedTuple):
    title: str
    pages: Collection[str]
    """The pages or sections of the manual that describe it."""
    items: list[Item]


def without(internal, names):
    """Whatever has not been declared internal is promised."""
    assert set(internal) <= set(names), f"{set(internal) - set(names)} is declared internal, but is gone"
    return [name for name in names if name not in internal]
