"""What a seat may do, from what it knows."""

from collections.abc import Collection, Mapping
from functools import singledispatch

from hushboard.engine.contract import IllegalAction
from hushboard.engine.phrases import counted, sentence
from hushboard.files import Fault, FileError
from hushboard.files.spreadsheet import Spreadsheet
from hushboard.games.night_raid import actions, harm, moving, spotting
from hushboard.games.night_raid.roster import COLUMNS, Roster, line_faults, read_roster
from hushboard.games.night_raid.scenario_check import size_faults
from hushboard.games.night_raid.seats import ATTACKER, DEFENDER, Side, as_side
from hushboard.games.night_raid.state import Phase, State
from hushboard.grid.square import Square
from hushboard.grid.square_set import SquareSet

_FIRST: dict[Phase, str] = {
    "deploy": "The pieces must be set up first.",
    "conceal": "The attacker must first put his figures under markers.",
    "activate": "That is over. Activate a piece, or pass.",
    "slip-away": "The attacker must first say which returning marker is real.",
}


def check(state: State, seat: str, action: actions.Action) -> None:
    _insist(not state.ending, "The game is over. Start a new one.")
    _check(action, state, as_side(seat))


def refusal(state: State, seat: str, action: actions.Action) -> str | None:
    try:
        check(state, seat, action)
    except IllegalAction as error:
        return str(error)
    return None


def may_muster(state: State, side: Side) -> bool:
    return not state.turn and not state.standing(side)


def mustered(state: State, side: Side, action: actions.Muster) -> Roster:
    """Raises IllegalAction with all the roster's faults, a line each."""
    if action.csv is None:
        faults = [text for _, _, text in line_faults(action.figures)]
        faults += size_faults(state.ground, side, len(action.figures))
        if faults:
            raise IllegalAction("\n".join(faults))
        return action.figures
    _insist(not action.figures, "Give either figures or a file, not both.")
    try:
        sheet = Spreadsheet.from_base64(action.csv, action.file_name, COLUMNS)
        roster = read_roster(sheet)
        sheet.faults.extend(Fault(fault) for fault in size_faults(state.ground, side, len(roster)))
        sheet.check()
    except FileError as error:
        raise IllegalAction(str(error)) from None
    return roster


@singledispatch
def _check(action: object, _state: State, _side: Side) -> None:
    raise TypeError(f"{action!r} is no action of this game")


@_check.register
def _muster(action: actions.Muster, state: State, side: Side) -> None:
    _insist(may_muster(state, side), "Your figures are already in play. Undo their set-up to change them.")
    mustered(state, side, action)


@_check.register
def _deploy(action: actions.Deploy, state: State, side: Side) -> None:
    _in_turn(state, side, "deploy")
    _insist(bool(action.places), "Set up at least one piece.")
    for piece, square in action.places.items():
        _among(piece, state.to_deploy(side), "waiting to be set up")
        _insist(
            square in state.ground.zone(side), f"{square} is not in the {side}'s zone. Pick a square in it."
        )
    _all_free(state, action.places)


@_check.register
def _conceal(action: actions.Conceal, state: State, side: Side) -> None:
    _in_turn(state, side, "conceal")
    for figure, marker in action.under.items():
        _among(figure, state.roster(ATTACKER), "in the attacker's roster")
        _among(marker, state.markers, "a marker on the table")
    for figure in state.roster(ATTACKER):
        _insist(figure in action.under, f"{state.title(figure)} is under no marker. Give it one.")
    _insist(len({*action.under.values()}) == len(action.under), "A marker hides one figure at most.")


@_check.register
def _order(action: actions.Order, state: State, side: Side) -> None:
    _within_fate(state, side, action.figure, action.fate)


@_check.register
def _note_fate(action: actions.NoteFate, state: State, side: Side) -> None:
    _within_fate(state, side, action.figure, action.left)


@_check.register
def _move_markers(action: actions.MoveMarkers, state: State, side: Side) -> None:
    _in_turn(state, side, "activate")
    _insist(side == ATTACKER, "Only the attacker has markers. Activate a figure.")
    most = state.scenario.markers_per_activation
    _insist(bool(action.to), "Move at least one marker, or pass.")
    _insist(len(action.to) <= most, f"One activation moves at most {counted(most, 'marker')}.")
    landings = {}
    for marker, square in action.to.items():
        _among(marker, state.markers, "a marker on the table")
        _can_go(state, marker, square)
        _insist(square is not state.places[marker], f"{state.title(marker)} is on {square} already.")
        landings[marker] = moving.route(state, marker, square)[-1]
    _all_free(state, action.to)
    _all_free(state, landings, "The only way there enters the light. ")


@_check.register
def _activate(action: actions.Activate, state: State, side: Side) -> None:
    _in_turn(state, side, "activate")
    figure = action.figure
    _among(figure, state.standing(side), "a figure of yours on the table")
    square = action.to or state.places[figure]
    _can_go(state, figure, square)
    _all_free(state, {figure: square})
    if action.special == "spot":
        _insist(side == DEFENDER, "Only a defender can spot.")
        reach = state.scenario.spot_range
        _insist(
            bool(spotting.targets(state, square)), f'No marker is within {reach}" of {square}. Move nearer.'
        )
    elif action.special == "hide":
        _insist(side == ATTACKER, "Only an attacker can hide.")
        if fault := moving.hiding_fault(state, square):
            raise IllegalAction(fault)


@_check.register
def _slip_away(action: actions.SlipAway, state: State, side: Side) -> None:
    _in_turn(state, side, "slip-away")
    assert state.hiding
    due, room = moving.decoys_due(state, state.hiding), moving.room_for_decoys(state, state.hiding)
    beside = SquareSet(action.beside)
    _insist(len(action.beside) == len(beside) == due, f"Pick {counted(due, 'square')} beside the figure.")
    _insist(not beside - room, "A marker comes back on a free, dark square beside the figure.")
    _insist(action.real in (state.places[state.hiding], *beside), f"No marker comes back on {action.real}.")


@_check.register
def _reveal(action: actions.Reveal, state: State, side: Side) -> None:
    _insist(side == ATTACKER, "Only the attacker can reveal a figure. Spot the marker instead.")
    _among(action.figure, state.secrets.under, "a hidden figure")


@_check.register
def _pass(_action: actions.Pass, state: State, side: Side) -> None:
    _in_turn(state, side, "activate")


@_check.register
def _report(action: actions.Report, state: State, _side: Side) -> None:
    _insist(state.turn > 0, "Nobody can be hurt before the first turn.")
    _insist(not state.hiding, _FIRST["slip-away"])
    figure = action.figure
    _among(figure, state.standing(ATTACKER) + state.standing(DEFENDER), "a figure on the table")
    if harm.ends_the_game(state, figure, action.harm):
        _insist(
            action.final, f"Losing {state.title(figure)} ends the game for good. Confirm that it is final."
        )


def _insist(holds: bool, otherwise: str) -> None:
    if not holds:
        raise IllegalAction(sentence(otherwise))


def _among(piece: str, pieces: Collection[str], what: str) -> None:
    if piece not in pieces:
        cure = f"Use one of: {', '.join(pieces)}." if pieces else "There is none."
        raise IllegalAction(f"{piece[:20]!r} is not {what}. {cure}")


def _in_turn(state: State, side: Side, phase: Phase) -> None:
    _insist(side == state.active, f"It is the {state.active}'s go. Wait for yours.")
    _insist(state.phase == phase, _FIRST[state.phase])


def _within_fate(state: State, side: Side, figure: str, points: int) -> None:
    _insist(side == ATTACKER, "The referee keeps only the attacker's Fate points.")
    _among(figure, state.in_play(ATTACKER), "an attacker in play")
    most = state.figures[figure].fate
    _insist(0 <= points <= most, f"{state.title(figure)} began with {most} Fate. Give 0 to {most}.")


def _can_go(state: State, piece: str, square: Square) -> None:
    title = state.title(piece)
    _insist(piece not in state.gone, f"{title} has had its go this turn.")
    _insist(square in state.ground.open, f"{square} is a structure or off the map. Pick an open square.")
    inches = moving.move_of(state, piece)
    _insist(square in moving.reach(state, piece), f'{square} is too far for {title}, which moves {inches}".')


def _all_free(state: State, places: Mapping[str, Square], why: str = "") -> None:
    """The pieces go together, so one may take the square that another leaves."""
    taken = {square: piece for piece, square in state.places.items() if piece not in places}
    for piece, square in places.items():
        if square in taken:
            raise IllegalAction(
                f"{why}{square} is taken by {state.title(taken[square])}. Pick another square."
            )
        taken[square] = piece
