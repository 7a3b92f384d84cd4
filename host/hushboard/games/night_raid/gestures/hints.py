"""What to do next at the board, while no move is lit."""

from hushboard.engine.accounts import Accounts
from hushboard.engine.hands import Position
from hushboard.engine.phrases import counted, sentence
from hushboard.games.night_raid.moves import ground
from hushboard.games.night_raid.seats import ATTACKER, is_marker, side_of
from hushboard.games.night_raid.state import State


def objection(state: State, position: Position, found: Accounts) -> str | None:
    """Why a piece cannot stay where it is, in the rules' own terms."""
    for piece, square in position.moved.items():
        if square in found.wrong and piece in state.places:
            return f"{_why_not(state, piece)} Put it back on {state.places[piece]}."
    if state.phase == "deploy" and not position.lifted:
        for square in found.wrong - state.arena.zone(state.active):
            return f"{square} is outside the {state.active}'s zone. Move that piece into the glowing zone."
    return None


def _why_not(state: State, piece: str) -> str:
    title = sentence(state.title(piece))
    if state.phase != "activate":
        return f"{title} cannot move now."
    if side_of(piece) != state.active:
        return f"{title} must wait: it is the {state.active}'s activation."
    if piece in state.gone:
        return f"{title} has had its go this turn."
    return f'{title} cannot get there in {ground.move_of(state, piece)}".'


def hint(state: State, position: Position, found: Accounts) -> str:
    if found.next_to_join:
        return f"Put {state.title(found.next_to_join)} in the glowing zone, then the others in their order."
    if state.phase == "conceal":
        return "The attacker picks, on his phone, which marker hides whom."
    if state.hiding:
        return f"The attacker says, on his phone, how {state.title(state.hiding)} hides."
    if position.armed:
        return "Sensor is for a figure that has yet to go. Press it again to call that off."
    if found.possible and found.possible[0]:
        return "One activation moves either markers or a single figure. Put the others back."
    return _activation(state)


def _activation(state: State) -> str:
    ready = state.to_go(state.active)
    if not ready:
        return "Nothing on the table is left to move. Press Next to pass."
    if state.active != ATTACKER:
        return "Move one pulsing figure, or press Sensor to spot without moving. To pass, press Next."
    moves, hiding = [], ""
    if any(map(is_marker, ready)):
        moves.append(f"up to {counted(state.scenario.markers_per_activation, 'marker')}")
    if not all(map(is_marker, ready)):
        moves.append("one figure")
        hiding = " Sensor hides a figure again." if state.scenario.hide_again else ""
    return f"Move {' or '.join(moves)}, from those that pulse. To pass, press Next.{hiding}"
