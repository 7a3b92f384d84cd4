"""What comes of an action. Only this module is handed the truth."""

from collections.abc import Mapping, Sequence
from functools import singledispatch
from typing import TypeVar

from hushboard.engine.contract import EVERYONE, Audience, Result
from hushboard.engine.dice import Dice
from hushboard.games.night_raid import actions, checks, events, harm, moving, spotting
from hushboard.games.night_raid.recording import apply
from hushboard.games.night_raid.seats import ATTACKER, DEFENDER, Side, as_side, number_of, other, side_of
from hushboard.games.night_raid.state import State
from hushboard.games.night_raid.words.phrases import REASONS

Value = TypeVar("Value")


class Referee:
    """Keeps the truth up to date while one action's events are told."""

    def __init__(self, truth: State, side: Side, dice: Dice) -> None:
        self.state = truth
        self.side = side
        self.dice = dice
        self.told: list[tuple[Audience, events.Event]] = []

    def announce(self, event: events.Event, audience: Audience = EVERYONE) -> None:
        self.state = apply(self.state, event)
        self.told.append((audience, event))

    def whisper(self, event: events.Event) -> None:
        self.announce(event, (ATTACKER,))

    def remove(self, marker: str, cause: events.Cause) -> None:
        figure = self.state.hidden_under(marker)
        self.announce(events.Removed(marker, self.state.places[marker], figure, cause))
        if figure and cause == "goal":
            self.announce(events.Arrived(figure))

    def end(self, ending: events.Ending) -> None:
        if self.state.secrets.under:
            self.announce(events.Concealed(_in_order(self.state.secrets.under)))
        self.announce(events.Ended(ending))

    def hand_on(self, turn_is_over: bool = False) -> None:
        """After an activation. A side with nothing left to activate is skipped."""
        state = self.state
        able = [side for side in (other(state.active), state.active) if state.can_act(side)]
        if len(state.arrived) >= state.scenario.figures_needed:
            self.end("reached")
        elif able and not turn_is_over:
            self.announce(events.Handed(able[0]))
        elif state.turn < state.scenario.turns:
            self.announce(events.TurnBegan(state.turn + 1))
        else:
            self.end("out-of-time")


def resolve(
    truth: State, seat: str, action: actions.Action, dice: Dice
) -> Sequence[tuple[Audience, events.Event]]:
    referee = Referee(truth, as_side(seat), dice)
    _carry_out(action, referee)
    return referee.told


def result(state: State) -> Result | None:
    if state.ending is None:
        return None
    return Result((ATTACKER if state.ending == "reached" else DEFENDER,), REASONS[state.ending])


def pass_ends_the_turn(state: State) -> bool:
    return state.passed or not state.can_act(other(state.active))


@singledispatch
def _carry_out(action: object, _referee: Referee) -> None:
    raise TypeError(f"{action!r} is no action of this game")


@_carry_out.register
def _muster(action: actions.Muster, referee: Referee) -> None:
    referee.announce(events.Mustered(referee.side, checks.mustered(referee.state, referee.side, action)))


@_carry_out.register
def _deploy(action: actions.Deploy, referee: Referee) -> None:
    referee.announce(events.Deployed(referee.side, _in_order(action.places)))
    if referee.side == DEFENDER and not referee.state.to_deploy(DEFENDER):
        referee.announce(events.Handed(ATTACKER))


@_carry_out.register
def _conceal(action: actions.Conceal, referee: Referee) -> None:
    referee.announce(events.AllHidden())
    referee.whisper(events.Concealed(action.under))
    referee.announce(events.TurnBegan(1))


@_carry_out.register
def _order(action: actions.Order, referee: Referee) -> None:
    referee.whisper(events.Ordered(action.figure, action.fate))


@_carry_out.register
def _note_fate(action: actions.NoteFate, referee: Referee) -> None:
    referee.whisper(events.FateNoted(action.figure, action.left))


@_carry_out.register
def _move_markers(action: actions.MoveMarkers, referee: Referee) -> None:
    state = referee.state
    routes = {marker: moving.route(state, marker, to) for marker, to in _in_order(action.to).items()}
    referee.announce(events.MarkersMoved(routes))
    for marker, route in routes.items():
        if route[-1] in state.ground.goal:
            referee.remove(marker, "goal")
        elif route[-1] in state.ground.lit:
            referee.remove(marker, "light")
    referee.hand_on()


@_carry_out.register
def _activate(action: actions.Activate, referee: Referee) -> None:
    figure = action.figure
    referee.announce(events.Activated(figure, moving.route(referee.state, figure, action.to)))
    if action.special == "spot":
        _spot(referee, figure)
    elif action.special == "hide":
        _try_hiding(referee, figure)
    elif side_of(figure) == ATTACKER and referee.state.places[figure] in referee.state.ground.goal:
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
        referee.whisper(events.Contested(marker, seeking, lurking, truth.hidden_under(marker), pool.fate))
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


@_carry_out.register
def _slip_away(action: actions.SlipAway, referee: Referee) -> None:
    state = referee.state
    assert state.hiding
    squares = (state.places[state.hiding], *sorted(action.beside))
    returning = state.removed_markers[: len(squares)]
    referee.announce(events.HidAgain(state.hiding, dict(zip(returning, squares, strict=True))))
    referee.whisper(events.Concealed({state.hiding: returning[squares.index(action.real)]}))
    referee.hand_on()


@_carry_out.register
def _reveal(action: actions.Reveal, referee: Referee) -> None:
    referee.remove(referee.state.secrets.under[action.figure], "choice")


@_carry_out.register
def _pass(_action: actions.Pass, referee: Referee) -> None:
    turn_is_over = pass_ends_the_turn(referee.state)
    referee.announce(events.Passed(referee.side))
    referee.hand_on(turn_is_over)


@_carry_out.register
def _report(action: actions.Report, referee: Referee) -> None:
    """It never hands the go on, so that the players can enter all of a fight and take any of it back."""
    state, figure = referee.state, action.figure
    is_out = harm.puts_out(state, figure, action.harm)
    damage = state.figures[figure].wounds if is_out else state.damage.get(figure, 0) + 1
    referee.announce(events.Reported(figure, "loss" if is_out else "wound", damage, referee.side))
    if harm.ends_the_game(state, figure, action.harm):
        referee.end("too-few")


def _in_order(by_piece: Mapping[str, Value]) -> dict[str, Value]:
    """The order in which a player picked his pieces could tell which he cares about."""
    return {piece: by_piece[piece] for piece in sorted(by_piece, key=number_of)}
