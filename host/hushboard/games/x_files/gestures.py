"""Reading the pawns and buttons as an agent's actions. All of it works from public state."""

from collections.abc import Iterator, Mapping

from hushboard.engine.accounts import Account, Allowed, accounts
from hushboard.engine.hands import Gesture, Hands, Position, Reading
from hushboard.engine.phrases import counted
from hushboard.games.x_files import actions, events, reckoning, scene
from hushboard.games.x_files.moves.refusals import refusal
from hushboard.games.x_files.recording import apply
from hushboard.games.x_files.regions import NEIGHBOURS, the
from hushboard.games.x_files.seats import CHARACTERS, SEATS, SYNDICATE
from hushboard.games.x_files.state import State, waiting_for
from hushboard.games.x_files.words.phrases import TASKS, full_sentence, name_of
from hushboard.grid.scene import Layer, Light
from hushboard.grid.square import Square
from hushboard.grid.square_set import NOWHERE, SquareSet

REACH = 0.3
PREVIEW = 0.5
_Gesture = Gesture[State, actions.Action]
_Reading = Reading[State, actions.Action]
_HINTS = {
    "choose": "press Next until the agent that you want is named, then Confirm",
    "perk": "press Next to pick 1 influence or a healed wound, then Confirm",
    "move": "move your pawn to a neighbouring region, or press Next to stay. All else is done on a screen",
    "act": "play a card on your screen, or press Next to take influence",
    "buy": "press Next to pick how many poster pieces to buy, then Confirm",
}


def read(state: State, position: Position) -> _Gesture:
    if state.winner:
        return Gesture("")
    seat = waiting_for(state)[0]
    found = accounts(scene.pieces(state), position, Allowed(ends=lambda pawn: _ends(state, pawn)))
    readings = [
        reading
        for account in found.possible
        for reading in _readings(state, seat, account, certain=found.certain)
    ]
    may_move = state.step == "move" and seat in found.in_the_air
    under = _glow(state, seat, NEIGHBOURS[state.agents[seat].region], REACH) if may_move else {}
    hint = _objection(state, position, found.wrong) or found.hint or _hint(state, seat)
    return Gesture(hint, tuple(readings), under, found.wrong)


def _ends(state: State, pawn: str) -> SquareSet:
    here, ends = state.agents[pawn].region, NOWHERE
    may_move = state.step == "move" and pawn == state.turn.seat
    for region in (here, *(NEIGHBOURS[here] if may_move else ())):
        ends |= state.layout.zones[region]
    return ends


def _readings(state: State, seat: str, account: Account, certain: bool) -> Iterator[_Reading]:
    name = name_of(state, seat)
    region = state.layout.region_of(account.moved[seat]) if seat in account.moved else None
    if region and region != state.agents[seat].region:
        yield Reading(
            seat,
            actions.Move(region),
            f"{name} goes to {the(region)}.",
            apply(state, events.Moved(seat, region)),
            under=_glow(state, seat, (region,), PREVIEW),
            pieces=_pawn_lights(account.magnets),
            magnets=account.magnets,
            obvious=certain,
        )
        return
    for action, text in _by_button(state, seat):
        if not refusal(state, seat, action):
            under = _glow(state, seat, (state.agents[seat].region,), PREVIEW)
            yield Reading(seat, action, text, state, under, _pawn_lights(account.magnets), account.magnets)


def _by_button(state: State, seat: str) -> Iterator[tuple[actions.Action, str]]:
    """All that an agent can do without a card or a secret."""
    name = name_of(state, seat)
    match state.step:
        case "choose":
            yield from ((actions.Choose(each), f"{name} is {each.capitalize()}.") for each in CHARACTERS)
        case "perk":
            yield actions.Perk(heal=True), f"{name} heals a wound."
            yield actions.Perk(heal=False), f"{name} takes 1 influence."
        case "move":
            yield actions.Stay(), f"{name} stays in {the(state.agents[seat].region)}."
        case "act":
            income = reckoning.income(state, seat)
            for heal in range(income + 1):
                healing = f" and heals {counted(heal, 'wound')}" if heal else ""
                yield actions.Take(heal), f"{name} takes {income - heal or 'no'} influence{healing}."
        case "buy":
            for pieces in range(reckoning.affordable_pieces(state), 0, -1):
                price = pieces * state.piece_price
                yield actions.Buy(pieces), f"The agents buy {counted(pieces, 'piece')} for {price} evidence."
            yield actions.Buy(0), "The agents keep their evidence."


def _hint(state: State, seat: str) -> str:
    if seat == SYNDICATE:
        return "Wait while the Syndicate chooses in secret."
    if state.step in _HINTS:
        return full_sentence(f"{name_of(state, seat)}: {_HINTS[state.step]}")
    return full_sentence(f"{name_of(state, seat)} is to {TASKS[state.step]}, on a screen")


def _objection(state: State, position: Position, wrong: SquareSet) -> str | None:
    for pawn, square in position.moved.items():
        if square not in wrong:
            continue
        region = state.layout.region_of(square)
        back = f"Put the pawn back in {the(state.agents[pawn].region)}."
        if region is None:
            return f"{square} is in no region. {back}"
        if state.step == "move" and pawn == state.turn.seat:
            return refusal(state, pawn, actions.Move(region))
        return f"{name_of(state, pawn)} cannot move now. {back}"
    return None


def _glow(state: State, seat: str, regions: tuple[str, ...], share: float) -> Layer:
    light = Light(SEATS[seat].colour.dimmed(share))
    return {square: light for region in regions for square in state.layout.zones[region]}


def _pawn_lights(magnets: Mapping[str, Square]) -> Layer:
    return {square: Light(SEATS[pawn].colour) for pawn, square in magnets.items()}


HANDS: Hands[State, actions.Action] = Hands(scene.pieces, read, scene.lights)
