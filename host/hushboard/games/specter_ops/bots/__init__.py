"""Players for empty seats. Each is handed what its seat knows, and keeps nothing between turns.

They cache what they work out, but a move depends only on the state and the luck that they are given.
"""

from collections.abc import Callable
from functools import partial
from random import Random

from hushboard.games.specter_ops.actions import Action, Look, Roll, Sneak
from hushboard.games.specter_ops.bots import casting, hunter, ploys, skill, treachery
from hushboard.games.specter_ops.bots.skill import Skill
from hushboard.games.specter_ops.moves import setting_up
from hushboard.games.specter_ops.state import State


def play(level: Skill, known: State, seat: str, rng: Random) -> Action:
    if known.throws:
        return Roll(rng.randint(1, 6))
    if setting_up.is_due(known):
        return casting.choose(known, seat, rng)
    if seat in known.agents:
        action = ploys.choose(known, seat, level, rng)
        return treachery.with_lies(known, seat, action, rng) if isinstance(action, Sneak) else action
    if known.arena.has_traitor and (
        said := treachery.vote(known, seat) or treachery.declaration(known, seat)
    ):
        return said
    return Look() if seat in known.blind else hunter.choose(known, seat, level, rng)


BOTS: dict[str, Callable[[State, str, Random], Action]] = {
    "easy": partial(play, skill.EASY),
    "normal": partial(play, skill.NORMAL),
    "hard": partial(play, skill.HARD),
}
