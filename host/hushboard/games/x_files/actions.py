"""What a seat can ask to do. Cards and cases go by name, and a case's two slots are 1 and 2."""

from typing import Literal

from msgspec import Struct


class _Strict(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


# An agent


class Choose(_Strict, frozen=True, tag="choose"):
    character: str


class Perk(_Strict, frozen=True, tag="perk"):
    """Skinner's, while he is wounded."""

    heal: bool


class Peek(_Strict, frozen=True, tag="peek"):
    case: str
    slot: int


class Tell(_Strict, frozen=True, tag="tell"):
    case: str
    slot: int


class Show(_Strict, frozen=True, tag="show"):
    pass


class Move(_Strict, frozen=True, tag="move"):
    region: str


class Stay(_Strict, frozen=True, tag="stay"):
    pass


class Offer(_Strict, frozen=True, tag="offer"):
    to: str
    card: str


class Answer(_Strict, frozen=True, tag="answer"):
    card: str | None = None
    """The one given in return, or None to decline."""


class Take(_Strict, frozen=True, tag="take"):
    heal: int = 0
    """How much of the influence is given up."""


class Play(_Strict, frozen=True, tag="play"):
    """An agent's card, or the Syndicate's ally."""

    card: str
    region: str | None = None
    """For a card that moves the agent anywhere."""
    case: str | None = None
    slot: int | None = None
    """For a card that cancels."""
    wound: str | None = None
    """The seat that Krycek wounds."""


class PutBack(_Strict, frozen=True, tag="put-back"):
    token: Literal["cigarette", "evidence", "nothing"]


class Buy(_Strict, frozen=True, tag="buy"):
    pieces: int


# The Syndicate


class Lay(_Strict, frozen=True, tag="lay"):
    card: str
    case: str


class Replace(_Strict, frozen=True, tag="replace"):
    card: str
    case: str
    slot: int


class Trigger(_Strict, frozen=True, tag="trigger"):
    slots: tuple[int, ...]
    """In the order in which they act. Empty, to trigger none."""


class Done(_Strict, frozen=True, tag="done"):
    pass


Action = (
    Choose
    | Perk
    | Peek
    | Tell
    | Show
    | Move
    | Stay
    | Offer
    | Answer
    | Take
    | Play
    | PutBack
    | Buy
    | Lay
    | Replace
    | Trigger
    | Done
)
