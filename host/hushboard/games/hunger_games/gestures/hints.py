"""What to do next at the board, while no move is lit."""

from hushboard.engine.accounts import Accounts
from hushboard.engine.hands import Position
from hushboard.games.hunger_games.actions import PlaceMarker
from hushboard.games.hunger_games.moves import refusal
from hushboard.games.hunger_games.seats import owner
from hushboard.games.hunger_games.state import Phase, State, waiting_for

_HINTS: dict[Phase, str] = {
    "lists": "Each player enters a list on his own phone.",
    "markers": "Put a magnet on a lit square, as {player}'s deployment marker.",
    "deploy": "{player} deploys on the phone, as the list is private. The board then asks for the pieces.",
    "arrivals": "{player} lands an airborne unit, on the phone.",
    "dispersal": "Put {player}'s unit on the {section}, where his colour is lit.",
    "turn": "Move {player}'s pieces, or press Next to end the turn. For a loss, take the piece off.",
    "interval": "Enter any other losses of that fight. Then Next ends the turn.",
}


def hint(state: State) -> str:
    section = state.dispersal and state.dispersal.section.title
    return _HINTS[state.phase].format(player=waiting_for(state)[0].title(), section=section)


def objection(state: State, position: Position, found: Accounts) -> str | None:
    """Why a unit or a new marker cannot stay where it is, in the rules' own terms."""
    for piece, square in position.moved.items():
        if square in found.wrong and piece in state.standing:
            may_move = state.phase == "turn" and owner(piece) == state.active
            why = f"cannot stand on {square}" if may_move else f"moves only in {owner(piece).title()}'s turn"
            return f"{state.title(piece)} {why}. Put it back on {state.units[piece].square}."
    if state.phase == "markers" and not (position.lifted or position.moved):
        for square in found.wrong:
            return refusal(state, waiting_for(state)[0], PlaceMarker(square))
    return None
