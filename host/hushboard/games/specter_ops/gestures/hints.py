"""What to do next, in words, while no reading is lit."""

from collections.abc import Sequence

from hushboard.engine.hands import Position, Reading
from hushboard.engine.phrases import sentence
from hushboard.games.specter_ops.actions import Action, Divine, Look, Vote, Walk
from hushboard.games.specter_ops.gestures import guidance
from hushboard.games.specter_ops.gestures.candidates import hunters_to_act
from hushboard.games.specter_ops.moves import ground
from hushboard.games.specter_ops.seats import SEATS
from hushboard.games.specter_ops.state import State, waiting_for
from hushboard.games.specter_ops.words.phrases import agent_name
from hushboard.grid.square_set import SquareSet

_BY_NEXT = {Look: "a blinded hunter's look", Divine: "the Prophet's vision", Vote: "votes"}


def hint(state: State, position: Position, wrong: SquareSet, found: Sequence[Reading[State, Action]]) -> str:
    if wrong:
        return f"No move ends with a piece on {next(iter(wrong))}. Put it back, or take it off the board."
    if position.unknown:
        return "The board cannot tell which piece that is. Press Next until the right move is lit."
    if position.lifted:
        return _in_hand(state, position.lifted[-1], found)
    if not hunters_to_act(state):
        return f"Wait while {agent_name(waiting_for(state)[0])} moves in secret."
    return _at_rest(state, found)


def _in_hand(state: State, name: str, found: Sequence[Reading[State, Action]]) -> str:
    title = next(piece.title for piece in guidance.pieces(state) if piece.name == name)
    reach = guidance.reach(state, Position(lifted=(name,)))
    if not reach:
        return f"It is not the moment to move {title}. Put it back on its lit square."
    gets_in = any(reading.seat == name and reading.action == Walk(state.vehicle) for reading in found)
    text = f"Set {title} down on a lit square{', or press Next to get in' * gets_in}."
    if name in state.stunned:
        return f"{text} {title} is stunned, and cannot go far or attack."
    if len(set(reach.values())) > 1:
        return f"{text} After a run to one that pulses, he attacks only on his own square."
    return text


def _at_rest(state: State, found: Sequence[Reading[State, Action]]) -> str:
    to_act = hunters_to_act(state)
    controls = any(ground.has_the_controls(state, hunter) for hunter in to_act)
    ways = {
        "move a hunter": any(state.hunters[hunter] for hunter in to_act),
        "drive the vehicle": controls and state.vehicle_steps_left > 0,
        "set a figure beside the vehicle": any(hunter in state.passengers for hunter in to_act),
        "press Sensor": controls and not state.driven,
    }
    text = sentence(
        f"{', '.join(way for way, is_open in ways.items() if is_open)}, or press Next to stay put."
    )
    if state.active:
        text = f"{SEATS[state.active].title} sees again, and moves next. {text}"
    offered = {type(reading.action) for reading in found}
    more = [words for kind, words in _BY_NEXT.items() if kind in offered]
    if any(getattr(reading.action, "face", None) for reading in found):
        more.insert(0, "the Gun's facings")
    return f"{text} Next also offers {' and '.join(more)}." if more else text
