"""The measure, which Sensor arms: from the first square that is pointed at to the latest."""

from collections.abc import Sequence

from hushboard.engine.hands import Gesture
from hushboard.games.hunger_games.actions import Action
from hushboard.games.hunger_games.state import State
from hushboard.games.hunger_games.words.phrases import measurement
from hushboard.grid.ruler import between
from hushboard.grid.scene import RED, WHITE, Effect, Light
from hushboard.grid.square import Square

CLEAR = Light(WHITE.dimmed(0.7))
BLOCKED = Light(RED, Effect.BLINK, period_ms=800)
_DONE = "Sensor ends the measure."


def measuring(state: State, pointed: Sequence[Square]) -> Gesture[State, Action]:
    squares = [square for square in pointed if square in state.arena.terrain.squares]
    if not squares:
        return Gesture(f"To measure, lift a piece and put it back, or set a magnet on a square. {_DONE}")
    start = squares[0]
    end = next((square for square in reversed(squares) if square is not start), None)
    if end is None:
        return Gesture(
            f"Measuring from {start}. Point at the other end in the same way.", under={start: CLEAR}
        )
    light = BLOCKED if state.arena.is_blocked(start, end) else CLEAR
    line = dict.fromkeys((start, *between(start, end), end), light)
    return Gesture(f"{measurement(state.arena, start, end)} {_DONE}", under=line)
