"""An agent who goes where his best card does most."""

from random import Random

from msgspec.structs import replace

from hushboard.games.x_files import actions, reckoning
from hushboard.games.x_files.bots import worth
from hushboard.games.x_files.moves import candidates, cards, talk_choices, turn_choices
from hushboard.games.x_files.regions import NEIGHBOURS
from hushboard.games.x_files.seats import MULDER
from hushboard.games.x_files.state import UNSEEN, Case, State

SPARE_INFLUENCE = 4
"""With so much, more is of little use, and Mulder can afford a look."""
UNKNOWN_CARD = 1.2


def decide(known: State, seat: str, rng: Random) -> actions.Action:
    match known.step:
        case "move":
            return _sleuth(known, seat) or _move(known, seat, rng)
        case "act":
            return _best_deed(known, seat)[1]
        case "perk":
            return actions.Perk(heal=True)
        case "answer":
            return _answer(known, seat)
        case "choose":
            return rng.choice(turn_choices(known, seat))
    # A cigarette to put back, and as many pieces as can be had, come first.
    return turn_choices(known, seat)[0]


def _sleuth(known: State, seat: str) -> actions.Action | None:
    """Mulder looks when he can spare the influence, and passes on what he saw."""
    if known.agents[seat].character != MULDER:
        return None
    if known.turn.peeked:
        tells = [each for each in talk_choices(known, seat) if isinstance(each, actions.Tell)]
        return tells[0] if tells and len(known.agents) > 1 else None
    if known.influence[seat] < SPARE_INFLUENCE or known.turn.offered_to:
        return None
    unseen = (
        (case.name, slot)
        for case in known.unsolved
        for slot, card in case.face_down.items()
        if card == UNSEEN
    )
    return next((actions.Peek(*place) for place in unseen), None)


def _move(known: State, seat: str, rng: Random) -> actions.Action:
    agent = known.agents[seat]

    def promise(region: str) -> tuple[float, bool, bool, float]:
        there = replace(known, agents={**known.agents, seat: replace(agent, region=region)})
        has_case = any(case.region == region for case in known.unsolved)
        return _best_deed(there, seat)[0], has_case, region == agent.region, rng.random()

    region = max((agent.region, *NEIGHBOURS[agent.region]), key=promise)
    return actions.Stay() if region == agent.region else actions.Move(region)


def _best_deed(known: State, seat: str) -> tuple[float, actions.Action]:
    income = reckoning.income(known, seat)
    heal = min(known.agents[seat].wounds, income)
    wanted = min(income - heal, max(0, SPARE_INFLUENCE - known.influence[seat]))
    deeds: list[tuple[float, actions.Action]] = [
        (heal * worth.WOUND + wanted * worth.INFLUENCE, actions.Take(heal))
    ]
    for card in dict.fromkeys(known.hands[seat]):
        legal = (play for play in candidates.plays(known, seat, card) if not cards.play(known, seat, play))
        deeds += ((_worth(known, seat, play), play) for play in legal)
    return max(deeds, key=lambda deed: deed[0])


def _worth(known: State, seat: str, play: actions.Play) -> float:
    card = known.deck.agent_cards[play.card]
    total = worth.side_effects(known, card.effects) - worth.INFLUENCE * reckoning.cost(known, seat, play.card)
    if card.is_ally:
        return total + worth.ALLY * (1 if known.ally is None else 0 if known.ally.side == "agents" else 2)
    if play.case is None:
        return total
    case = known.cases[play.case]
    if play.slot:
        total += _threat(known, case.face_down[play.slot])
    if play.wound:
        total -= worth.WOUND * 2
    return total + _headway(known, case, reckoning.progress(known, seat, card, bool(play.wound)))


def _headway(known: State, case: Case, progress: int) -> float:
    card = known.deck.cases[case.name]
    needed = card.difficulty - case.progress
    # Work on a case that is nearly solved pays sooner.
    headway = min(progress, needed) * (1 + case.progress / card.difficulty / 2)
    if progress < needed:
        return headway
    return headway + worth.SOLVING + card.reward / 2 + min(progress - needed, len(case.face_down)) / 2


def _threat(known: State, card: str) -> float:
    return UNKNOWN_CARD if card == UNSEEN else known.deck.syndicate_cards[card].cost


def _answer(known: State, seat: str) -> actions.Action:
    """It trusts a colleague who asks, and gives the card that suits him best beside itself."""
    asker = known.turn.seat
    return actions.Answer(
        max(
            known.hands[seat],
            key=lambda card: reckoning.cost(known, seat, card) - reckoning.cost(known, asker, card),
        )
    )
