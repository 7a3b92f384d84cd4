"""What effects are worth to the agents, in points of progress. The Syndicate wants the opposite."""

from collections.abc import Iterable

from hushboard.games.x_files.deck.cards import Effect
from hushboard.games.x_files.reckoning import aimed_at
from hushboard.games.x_files.seats import SYNDICATE
from hushboard.games.x_files.state import MOST_WOUNDS, State

WOUND = 1.5
INFLUENCE = 0.3
CARD = 0.4
SOLVING = 2.0
"""Beyond the progress itself: it brings evidence, and spares a concealment."""
ALLY = 2.5


def side_effects(known: State, effects: Iterable[Effect]) -> float:
    """All but progress, which depends on the case."""
    return sum(
        _to_that_seat(known, seat, effect) * (-1 if seat == SYNDICATE else 1)
        for effect in effects
        for seat in aimed_at(known, effect)
    )


def _to_that_seat(known: State, seat: str, effect: Effect) -> float:
    match effect.verb:
        case "wound":
            return -WOUND * min(effect.amount, MOST_WOUNDS - known.agents[seat].wounds)
        case "heal":
            return WOUND * min(effect.amount, known.agents[seat].wounds)
        case "gain":
            return INFLUENCE * effect.amount
        case "lose":
            return -INFLUENCE * min(effect.amount, known.influence[seat])
        case "draw":
            return CARD * effect.amount
        case "discard":
            return -CARD * min(effect.amount, len(known.hands[seat]))
        case "move" if effect.what and effect.what != known.agents[seat].region:
            return -CARD
    return 0
