"""Characters and cards, before the first move."""

from random import Random

from hushboard.games.specter_ops import characters, equipment
from hushboard.games.specter_ops.actions import Equip, Pick
from hushboard.games.specter_ops.moves import setting_up
from hushboard.games.specter_ops.seats import AGENT
from hushboard.games.specter_ops.state import State


def choose(state: State, seat: str, rng: Random) -> Pick | Equip:
    """By lot, so that nobody can guess its hand: its character's own card, and then different ones."""
    if seat in state.hunters:
        return rng.choice(list(setting_up.choices(state, seat)))
    character = rng.choice(list(characters.AGENTS)) if seat == AGENT else None
    deck = equipment.deck(character)
    kinds = list(dict.fromkeys(deck))
    rng.shuffle(kinds)
    kinds.sort(key=lambda name: not equipment.CARDS[name].owner)
    hand = [*kinds, *(name for name in kinds if deck.count(name) > 1)][
        : setting_up.cards_to_take(state, seat)
    ]
    traitor = rng.choice(list(state.hunters)) if seat == AGENT and state.arena.has_traitor else None
    footholds = list(setting_up.footholds(state, seat))
    square = rng.choice(footholds) if len(footholds) > 1 else None
    return Equip(tuple(sorted(hand)), character, traitor, square)
