"""What a seat can ask to do."""

import msgspec

from hushboard.grid.routes import Route
from hushboard.grid.square import Square


class _Action(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Sneak(_Action, frozen=True, tag="sneak"):
    """The agent's turn."""

    route: Route
    complete: Square | None = None
    """An objective next to the square that the turn starts on."""


class Walk(_Action, frozen=True, tag="walk"):
    """A hunter on foot: to his own square to stay, to the vehicle's to get in."""

    to: Square
    attack: bool = True


class Drive(_Action, frozen=True, tag="drive"):
    """A hunter inside: to the vehicle's own square to leave it standing."""

    to: Square
    get_out: Square | None = None
    attack: bool = True


class Sense(_Action, frozen=True, tag="sense"):
    pass


Action = Sneak | Walk | Drive | Sense
