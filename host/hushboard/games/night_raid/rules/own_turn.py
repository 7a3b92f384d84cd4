"""Activations."""

from hushboard.games.night_raid import actions, events, spotting
from hushboard.games.night_raid.moves import ground
from hushboard.games.night_raid.rules.referee import Referee, by_number
from hushboard.games.night_raid.seats import ATTACKER, Side, side_of


def move_markers(referee: Referee, _side: Side, action: actions.MoveMarkers) -> None:
    state = referee.state
    routes = {marker: ground.route(state, marker, to) for marker, to in by_number(action.to).items()}
    referee.announce(events.MarkersMoved(routes))
    for marker, route in routes.items():
        if route[-1] in state.arena.goal:
            referee.remove(marker, "goal")
        elif route[-1] in state.arena.lit:
            referee.remove(marker, "light")
    referee.hand_on()


def activate(referee: Referee, _side: Side, action: actions.Activate) -> None:
    figure = action.figure
    referee.announce(events.Activated(figure, ground.route(referee.state, figure, action.to)))
    if action.special == "spot":
        _spot(referee, figure)
    elif action.special == "hide":
        _try_hiding(referee, figure)
    elif side_of(figure) == ATTACKER and referee.state.places[figure] in referee.state.arena.goal:
        referee.announce(events.Arrived(figure))
    if not referee.state.hiding:
        referee.hand_on()


def _spot(referee: Referee, figure: str) -> None:
    scenario, square = referee.state.scenario, referee.state.places[figure]
    found: list[str] = []
    missed: list[str] = []
    for marker in spotting.targets(referee.state, square):
        truth = referee.state
        pool = spotting.marker_pool(truth, marker)
        seeking = spotting.throw(
            referee.dice, "spotter", spotting.spotter_dice(truth, figure, square, marker)
        )
        lurking = spotting.throw(referee.dice, "marker", pool.dice)
        referee.whisper(
            ATTACKER, events.Contested(marker, seeking, lurking, truth.hidden_under(marker), pool.fate)
        )
        is_spotted = spotting.goals(scenario, seeking) > spotting.goals(scenario, lurking)
        (found if is_spotted else missed).append(marker)
    referee.announce(events.Searched(figure, tuple(missed), tuple(found)))
    for marker in found:
        referee.remove(marker, "spotted")


def _try_hiding(referee: Referee, figure: str) -> None:
    scenario, prowess = referee.state.scenario, referee.state.figures[figure].prowess
    faces = spotting.throw(referee.dice, "hiding", prowess) if scenario.hide_target else ()
    referee.announce(
        events.TriedHiding(figure, faces, spotting.goals(scenario, faces) >= scenario.hide_target)
    )


def slip_away(referee: Referee, _side: Side, action: actions.SlipAway) -> None:
    state = referee.state
    assert state.hiding
    squares = (state.places[state.hiding], *sorted(action.beside))
    returning = state.removed_markers[: len(squares)]
    referee.announce(events.HidAgain(state.hiding, dict(zip(returning, squares, strict=True))))
    referee.whisper(ATTACKER, events.Concealed({state.hiding: returning[squares.index(action.real)]}))
    referee.hand_on()


def pass_(referee: Referee, side: Side, _action: actions.Pass) -> None:
    turn_is_over = referee.state.pass_ends_the_turn
    referee.announce(events.Passed(side))
    referee.hand_on(turn_is_over)
