"""Reading the pieces and buttons as actions. All of it works from public state."""

from hushboard.engine.accounts import Allowed, accounts
from hushboard.engine.hands import Gesture, Hands, Piece, Position
from hushboard.games.hunger_games import placing, scene
from hushboard.games.hunger_games.actions import Action
from hushboard.games.hunger_games.gestures import hints, readings
from hushboard.games.hunger_games.gestures.measuring import measuring
from hushboard.games.hunger_games.seats import COLOURS, label, marker_name, owner
from hushboard.games.hunger_games.state import State, waiting_for
from hushboard.grid.square import Square
from hushboard.grid.square_set import NOWHERE, SquareSet


def pieces(state: State) -> tuple[Piece, ...]:
    markers: dict[str, Square | None] = dict(state.lying_markers)
    units: dict[str, Square | None] = {piece: unit.square for piece, unit in state.standing.items()}
    if state.phase == "markers":
        markers[waiting_for(state)[0]] = None
    elif state.phase == "dispersal":
        units[state.next_piece(waiting_for(state)[0])] = None
    return (
        *(
            Piece(marker_name(seat), f"{seat.title()}'s marker", COLOURS[seat], square, seat[0].upper())
            for seat, square in markers.items()
        ),
        *(
            Piece(name, state.title(name), COLOURS[owner(name)], at, label(name))
            for name, at in units.items()
        ),
    )


def read(state: State, position: Position) -> Gesture[State, Action]:
    if state.ending:
        return Gesture("")
    if position.armed:
        return measuring(state, position.pointed)
    known = pieces(state)
    found = accounts(known, position, _allowed(state, [piece.name for piece in known if not piece.home]))
    return Gesture(
        hint=hints.objection(state, position, found) or found.hint or hints.hint(state),
        readings=tuple(
            each for account in found.possible for each in readings.of(state, account, found.certain)
        ),
        wrong=found.wrong,
    )


def _allowed(state: State, joining: list[str]) -> Allowed:
    movable = state.troops(state.active) if state.active and state.phase == "turn" else {}

    def ends(piece: str) -> SquareSet:
        if piece in joining:
            return placing.public_room(state)[0]
        return state.arena.open if piece in movable else NOWHERE

    return Allowed(ends, leaving=state.standing if state.round else (), joining=joining)


HANDS: Hands[State, Action] = Hands(pieces, read, scene.lights, points=True)
