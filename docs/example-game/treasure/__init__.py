"""One player buries a chest. The other has three digs, and learns how far off each one is."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from hushboard import (
    EVERYONE,
    Audience,
    Colour,
    Dice,
    IllegalAction,
    Light,
    Line,
    Result,
    Rules,
    Scene,
    Seat,
    Square,
)

SIDE, DIGS = 6, 3
ISLAND = [Square(column, row) for row in range(SIDE) for column in range(SIDE)]
GOLD, BLUE = Colour(255, 190, 0), Colour(40, 120, 255)
SEATS = [
    Seat("pirate", "Pirate", side="pirate", colour=GOLD, secretive=True),
    Seat("digger", "Digger", side="digger", colour=BLUE, secretive=False),
]


class Bury(Struct, tag="bury"):
    square: Square


class Dig(Struct, tag="dig"):
    square: Square


class ChestAt(Struct, tag="chest-at"):
    square: Square


class Buried(Struct, tag="buried"):
    pass


class Dug(Struct, tag="dug"):
    square: Square
    steps: int


Action = Bury | Dig
Event = ChestAt | Buried | Dug


class State(Struct, frozen=True):
    chest: Square | None = None  # It stays None for whoever was not told.
    buried: bool = False
    holes: tuple[Dug, ...] = ()


def apply(state: State, event: Event) -> State:
    match event:
        case ChestAt(square):
            return replace(state, chest=square)
        case Buried():
            return replace(state, buried=True)
        case Dug():
            return replace(state, holes=(*state.holes, event))


def result(public: State) -> Result | None:
    if any(hole.steps == 0 for hole in public.holes):
        return Result(("digger",), "The chest was found.")
    return Result(("pirate",), "The tide came in.") if len(public.holes) == DIGS else None


def waiting_for(public: State) -> list[str]:
    return [] if result(public) else ["digger" if public.buried else "pirate"]


def choices(known: State, seat: str) -> list[Action]:
    if seat not in waiting_for(known):
        return []
    dug = [hole.square for hole in known.holes]
    return [Dig(square) if known.buried else Bury(square) for square in ISLAND if square not in dug]


def check(known: State, seat: str, action: Action) -> None:
    if action not in choices(known, seat):
        raise IllegalAction("Wait for your turn, and pick an undug square of the island.")


def resolve(truth: State, seat: str, action: Action, _dice: Dice) -> Iterator[tuple[Audience, Event]]:
    if truth.chest is None:
        yield (seat,), ChestAt(action.square)
        yield EVERYONE, Buried()
        return
    dug = Dug(action.square, action.square.distance_to(truth.chest))
    yield EVERYONE, dug
    if result(apply(truth, dug)):
        yield EVERYONE, ChestAt(truth.chest)


def view(known: State, _seat: str | None) -> dict[str, object]:
    steps = {hole.square.name: hole.steps for hole in known.holes}
    return {"digs_left": DIGS - len(known.holes), "steps_from": steps, "chest": known.chest}


def scene(public: State) -> Scene:
    lights = {hole.square: Light(BLUE) for hole in public.holes}
    return Scene(lights | {public.chest: Light(GOLD)} if public.chest else lights)


def narrate(_known: State, event: Event) -> Line:
    match event:
        case ChestAt(square):
            return Line(f"The chest is on {square}.", "pirate")
        case Buried():
            return Line("The pirate has buried the chest.", "pirate")
        case Dug(square, steps):
            return Line(f"Steps from {square} to the chest: {steps}.", "digger", reveals=True)


TREASURE: Rules[State, Event, Action] = Rules(
    name="treasure",
    title="Treasure",
    blurb="The pirate buries a chest. The digger has three digs to find it.",
    players=range(2, 3),
    sides=("pirate", "digger"),
    grid=("." * SIDE,) * SIDE,
    events=Event,
    actions=Action,
    start=lambda _setup: State(),
    seats=lambda _state: SEATS,
    apply=apply,
    check=check,
    resolve=resolve,
    choices=choices,
    view=view,
    waiting_for=waiting_for,
    result=result,
    scene=scene,
    narrate=narrate,
)
