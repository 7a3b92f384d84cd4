"""The facts of a game. They are its saved form: a tag or a field, once released, never changes."""

from typing import Literal

from msgspec import Struct

from hushboard.grid.routes import Route
from hushboard.grid.square import Bearing, Square

Ending = Literal["escaped", "killed", "out-of-time"]


class ObjectivesDrawn(Struct, frozen=True, tag="objectives-drawn"):
    squares: tuple[Square, ...]


class RoundBegan(Struct, frozen=True, tag="round-began"):
    number: int


class ObjectiveDone(Struct, frozen=True, tag="objective-done"):
    square: Square


class RouteTaken(Struct, frozen=True, tag="route-taken"):
    """The secret."""

    route: Route


class AgentMoved(Struct, frozen=True, tag="agent-moved"):
    """All that the table learns of a move that nobody saw."""


class AgentGlimpsed(Struct, frozen=True, tag="agent-glimpsed"):
    square: Square


class AgentSeen(Struct, frozen=True, tag="agent-seen"):
    square: Square


class Walked(Struct, frozen=True, tag="walked"):
    hunter: str
    origin: Square
    to: Square
    got_in: bool


class Drove(Struct, frozen=True, tag="drove"):
    hunter: str
    to: Square
    steps: int
    got_out: Square | None


class Sensed(Struct, frozen=True, tag="sensed"):
    hunter: str
    bearing: Bearing | None


class Attacked(Struct, frozen=True, tag="attacked"):
    hunter: str
    distance: int
    rolls: tuple[int, ...]
    hit: bool


class Ended(Struct, frozen=True, tag="ended"):
    ending: Ending
    routes: tuple[Route, ...]
    """The agent's moves, a round each, which are now no secret."""


Event = (
    ObjectivesDrawn
    | RoundBegan
    | ObjectiveDone
    | RouteTaken
    | AgentMoved
    | AgentGlimpsed
    | AgentSeen
    | Walked
    | Drove
    | Sensed
    | Attacked
    | Ended
)
