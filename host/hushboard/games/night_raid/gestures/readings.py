"""A legal action as the board shows it, before anyone confirms."""

from msgspec.structs import replace

from hushboard.engine.accounts import Account
from hushboard.engine.hands import Reading
from hushboard.games.night_raid import actions, scene, spotting
from hushboard.games.night_raid.gestures.meanings import Meaning
from hushboard.games.night_raid.moves import ground
from hushboard.games.night_raid.seats import DEFENDER
from hushboard.games.night_raid.state import State
from hushboard.games.night_raid.words.previews import preview
from hushboard.grid.scene import RED, WHITE, Effect, Light
from hushboard.grid.square import Square

SOUGHT = Light(WHITE, Effect.BLINK, scene.MARKER, 500)
CAUGHT = Light(scene.LAMP, Effect.BLINK, scene.MARKER, 500)
FALLING = Light(RED, Effect.PULSE, period_ms=800)


def reading(
    state: State, meant: Meaning, account: Account, obvious: bool, next_to_join: str | None
) -> Reading[State, actions.Action]:
    action, shown = meant.action, preview(state, meant.seat, meant.action)
    text, under = shown.text, dict.fromkeys(shown.squares, scene.ROUTE)
    pieces: dict[Square, Light] = {}
    match action:
        case actions.Deploy() if next_to_join:
            text += f" Or go on with {state.title(next_to_join)}."
        case actions.MoveMarkers(to=ends):
            landings = [ground.route(state, marker, to)[-1] for marker, to in ends.items()]
            pieces = {at: CAUGHT for at in landings if at in state.arena.exposed}
        case actions.Activate(figure=figure, to=to, special=special):
            square = to or state.places[figure]
            pieces = {square: Light(WHITE, Effect.PULSE, scene.colour_of(figure), 600)}
            if special == "spot":
                under = dict(scene.rings(state, square))
                pieces |= {state.places[marker]: SOUGHT for marker in spotting.targets(state, square)}
            elif meant.seat == DEFENDER and spotting.targets(state, square):
                text += " To spot from there, press Sensor first."
        case actions.Report(figure=figure):
            pieces = {state.places[figure]: FALLING}
    outcome = replace(state, places={**state.places, **account.moved, **account.joined})
    return Reading(meant.seat, action, text, outcome, under, pieces, account.magnets, obvious)
