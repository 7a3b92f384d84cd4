"""A Syndicate that keeps every slot filled, and pays for whatever hurts more than it costs."""

from random import Random

from hushboard.games.x_files import actions, reckoning
from hushboard.games.x_files.bots import worth
from hushboard.games.x_files.moves import turn_choices
from hushboard.games.x_files.seats import SYNDICATE
from hushboard.games.x_files.state import SLOTS, State

FREED_SLOT = 0.1


def decide(known: State, rng: Random) -> actions.Action:
    if known.step == "trigger":
        triggers = [each for each in turn_choices(known, SYNDICATE) if isinstance(each, actions.Trigger)]
        return max(triggers, key=lambda trigger: _harm(known, trigger))
    return _ally(known) or _lay(known, rng) or actions.Done()


def _ally(known: State) -> actions.Action | None:
    """It replaces one of its own only to unclog a hand that holds several."""
    allies = [card for card in known.hands[SYNDICATE] if known.deck.syndicate_cards[card].is_ally]
    has_one = known.ally is not None and known.ally.side == SYNDICATE
    if known.step == "opening" or (has_one and len(allies) < 2):
        return None
    affordable = (
        card for card in allies if reckoning.cost(known, SYNDICATE, card) <= known.influence[SYNDICATE]
    )
    return next(map(actions.Play, affordable), None)


def _lay(known: State, rng: Random) -> actions.Action | None:
    cards = [card for card in known.hands[SYNDICATE] if not known.deck.syndicate_cards[card].is_ally]
    cases = [case for case in known.unsolved if len(case.face_down) < len(SLOTS)]
    if not (cards and cases):
        return None
    # By lot, or the agents would learn that the first card laid is the worst and the last a bluff.
    case = min(cases, key=lambda case: (len(case.face_down), -case.progress))
    return actions.Lay(rng.choice(cards), case.name)


def _harm(known: State, trigger: actions.Trigger) -> float:
    case = known.investigated
    cards = [known.deck.syndicate_cards[case.face_down[slot]] for slot in trigger.slots]
    effects = [effect for card in cards for effect in card.effects]
    cancelled = known.turn.progress * any(effect.verb == "cancel" for effect in effects)
    left = max(
        0, case.progress - cancelled - sum(effect.amount for effect in effects if effect.verb == "stall")
    )
    difficulty = known.deck.cases[case.name].difficulty
    setback = max(0, min(case.progress, difficulty) - left) + worth.SOLVING * (
        left < difficulty <= case.progress
    )
    price = sum(reckoning.cost(known, SYNDICATE, card.name) for card in cards)
    return setback - worth.side_effects(known, effects) - worth.INFLUENCE * price + FREED_SLOT * len(cards)
