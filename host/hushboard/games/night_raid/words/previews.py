"""What a legal action would do. The board shows these too, so an activation's words use no secret."""

from functools import singledispatch

from hushboard.engine.contract import Preview
from hushboard.engine.phrases import inches, listed, percent, sentence
from hushboard.games.night_raid import actions, checks, harm, moving, spotting
from hushboard.games.night_raid.roster import LIMITS, Profile
from hushboard.games.night_raid.rules import pass_ends_the_turn
from hushboard.games.night_raid.seats import ATTACKER, Side, as_side, number_of
from hushboard.games.night_raid.state import State
from hushboard.grid.square import Square
from hushboard.grid.square_set import SquareSet


def preview(state: State, seat: str, action: actions.Action) -> Preview:
    return _preview(action, state, as_side(seat))


@singledispatch
def _preview(_action: object, _state: State, _side: Side) -> Preview:
    return Preview("Ready to confirm.")


@_preview.register
def _muster(action: actions.Muster, state: State, side: Side) -> Preview:
    roster = checks.mustered(state, side, action)
    return Preview("\n".join(map(_as_read, roster)))


def _as_read(figure: Profile) -> str:
    """In full, so that the owner of a file can see what was made of it."""
    numbers = ", ".join(f"{key} {getattr(figure, key)}" for key in LIMITS)
    return f"{figure.name}: {numbers}{', perceptive' if figure.perceptive else ''}."


@_preview.register
def _deploy(action: actions.Deploy, state: State, side: Side) -> Preview:
    if side == ATTACKER:
        places = "marker " + listed([f"{number_of(piece)} on {at}" for piece, at in action.places.items()])
    else:
        places = listed([f"{state.title(piece)} on {at}" for piece, at in action.places.items()])
    return Preview(f"Set up {places}.")


@_preview.register
def _move_markers(action: actions.MoveMarkers, state: State, _side: Side) -> Preview:
    moves, warnings, squares = [], [], list[Square]()
    for marker, to in action.to.items():
        route = moving.route(state, marker, to)
        length = state.ground.length(state.places[marker], route)
        moves.append(f"{number_of(marker)} to {route[-1]} ({inches(length)})")
        squares += route
        if route[-1] in state.ground.goal:
            warnings.append(f"{sentence(state.title(marker))} is turned over in the goal.")
        elif route[-1] in state.ground.lit:
            short = "" if route[-1] is to else f", on its way to {to}"
            warnings.append(f"{sentence(state.title(marker))} is caught in the light{short}.")
    return Preview(" ".join((f"Marker {listed(moves)}.", *warnings)), SquareSet(squares))


@_preview.register
def _activate(action: actions.Activate, state: State, side: Side) -> Preview:
    figure, start = action.figure, state.places[action.figure]
    route, end = moving.route(state, figure, action.to), action.to or start
    move = f"moves to {end} ({inches(state.ground.length(start, route))})" if route else f"stays on {end}"
    if action.special == "spot":
        deed = f" and tries to spot {_odds(state, figure, end)}"
    elif action.special == "hide":
        deed = _hiding(state, figure)
    else:
        deed = ", and is through" if side == ATTACKER and end in state.ground.goal else ""
    return Preview(f"{state.title(figure)} {move}{deed}.", SquareSet(route))


def _odds(state: State, figure: str, square: Square) -> str:
    chances = [
        f"{number_of(marker)} ({percent(spotting.odds(state, figure, square, marker))})"
        for marker in spotting.targets(state, square)
    ]
    return f"marker {listed(chances)}. A hidden figure may lower the odds"


def _hiding(state: State, figure: str) -> str:
    scenario = state.scenario
    if not scenario.hide_target:
        return " and hides again"
    chance = spotting.chance_of_target(
        scenario.die_goals, state.figures[figure].prowess, scenario.hide_target
    )
    return f" and tries to hide again ({percent(chance)})"


@_preview.register
def _pass(_action: actions.Pass, state: State, side: Side) -> Preview:
    if not pass_ends_the_turn(state):
        return Preview(f"The {side} passes. If the other side passes too, the turn ends.")
    is_last = state.turn == state.scenario.turns
    return Preview(f"The {side} passes, which ends the {'game: the defender wins' if is_last else 'turn'}.")


@_preview.register
def _reveal(action: actions.Reveal, state: State, _side: Side) -> Preview:
    marker = state.secrets.under[action.figure]
    return Preview(f"{state.title(action.figure)} takes the place of {state.title(marker)}, for all to see.")


@_preview.register
def _report(action: actions.Report, state: State, _side: Side) -> Preview:
    title = state.title(action.figure)
    if not harm.puts_out(state, action.figure, action.harm):
        return Preview(f"{title} takes a wound.")
    is_last = harm.ends_the_game(state, action.figure, action.harm)
    return Preview(f"{title} is out{', which ends the game for good' if is_last else ''}.")
