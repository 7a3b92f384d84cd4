"""The legal actions that one account of the pieces could stand for, as the board shows them."""

from collections.abc import Iterator

from hushboard.engine.accounts import Account
from hushboard.engine.hands import Reading
from hushboard.games.hunger_games import actions, events, harm
from hushboard.games.hunger_games.moves import refusal
from hushboard.games.hunger_games.recording import apply
from hushboard.games.hunger_games.seats import owner
from hushboard.games.hunger_games.state import State, waiting_for
from hushboard.games.hunger_games.words.previews import preview
from hushboard.grid.scene import RED, WHITE, Effect, Layer, Light

FALLING = Light(RED, Effect.PULSE, period_ms=800)
MEANT = Light(WHITE, Effect.BLINK, period_ms=700)


def of(state: State, account: Account, is_certain: bool) -> Iterator[Reading[State, actions.Action]]:
    """Only the plainest is lit unasked. Next steps on to the others."""
    outcome = apply(state, events.Moved(dict(account.moved))) if account.moved else state
    for place, (seat, action) in enumerate(_meanings(state, account)):
        if not refusal(state, seat, action):
            text, lights = preview(state, seat, action).text, _lights(outcome, seat, action)
            is_obvious = is_certain and bool(account) and not place
            yield Reading(seat, action, text, outcome, {}, lights, account.magnets, is_obvious)


def _meanings(state: State, account: Account) -> Iterator[tuple[str, actions.Action]]:
    seat = waiting_for(state)[0]
    if account.left:
        # The fallen are often taken off before the move that felled them is confirmed.
        yield from ((owner(piece), report) for piece in account.left for report in harm.reports(state, piece))
    elif account.joined:
        (square,) = account.joined.values()
        yield seat, actions.PlaceMarker(square) if state.phase == "markers" else actions.Settle(square)
    elif account.moved:
        yield from ((seat, actions.Move(dict(account.moved), end_turn)) for end_turn in (False, True))
    else:
        yield seat, actions.EndTurn()
        yield from ((seat, actions.Equip(piece)) for piece in state.troops(seat))


def _lights(state: State, seat: str, action: actions.Action) -> Layer:
    match action:
        case actions.Report(piece=piece):
            return {state.units[piece].square: FALLING}
        case actions.Equip(piece=piece):
            return {state.units[piece].square: MEANT}
        case actions.EndTurn() | actions.Move(end_turn=True):
            return {unit.square: MEANT for unit in state.troops(seat).values()}
    return {}
