"""The actions that are worth asking `refusals` about."""

from collections.abc import Iterator
from itertools import permutations, product

from hushboard.games.x_files import actions, reckoning
from hushboard.games.x_files.regions import NEIGHBOURS, REGIONS
from hushboard.games.x_files.seats import CHARACTERS, KRYCEK, MULDER
from hushboard.games.x_files.state import SLOTS, State

Actions = Iterator[actions.Action]


def for_the_step(known: State, seat: str) -> Actions:
    hand = list(dict.fromkeys(known.hands[seat]))
    match known.step:
        case "opening" | "scheme":
            yield from _schemes(known, hand)
        case "choose":
            yield from map(actions.Choose, CHARACTERS)
        case "perk":
            yield from map(actions.Perk, (False, True))
        case "move":
            yield from _moves(known, seat, hand)
        case "answer":
            yield from map(actions.Answer, (None, *hand))
        case "act":
            yield from map(actions.Take, range(known.agents[seat].wounds + 1))
            yield from (play for card in hand for play in plays(known, seat, card))
        case "trigger":
            yield from (
                actions.Trigger(slots) for count in (0, *SLOTS) for slots in permutations(SLOTS, count)
            )
        case "sift":
            yield from (actions.PutBack("cigarette"), actions.PutBack("evidence"), actions.PutBack("nothing"))
        case "buy":
            yield from map(actions.Buy, range(reckoning.affordable_pieces(known), -1, -1))


def talk(known: State) -> Actions:
    """What an agent may do at any time."""
    yield actions.Show()
    yield from (actions.Tell(case.name, slot) for case in known.unsolved for slot in case.face_down)


def plays(known: State, seat: str, name: str) -> Iterator[actions.Play]:
    card = known.deck.agent_cards[name]
    move, investigates, cancels = card.effect("move"), card.effect("investigate"), card.effect("cancel")
    victims = known.agents if investigates and known.agents[seat].character == KRYCEK else ()
    for region in REGIONS if move and not move.what else (None,):
        bare = actions.Play(name, region)
        if not (investigates or cancels):
            yield bare
            continue
        there = reckoning.destination(known, seat, bare)
        for case in known.unsolved:
            if case.region == there:
                slots = (cancels and tuple(case.face_down)) or (None,)
                for slot, victim in product(slots, (None, *victims)):
                    yield actions.Play(name, region, case.name, slot, victim)


def _moves(known: State, seat: str, hand: list[str]) -> Actions:
    agent = known.agents[seat]
    yield actions.Stay()
    yield from map(actions.Move, NEIGHBOURS[agent.region])
    if agent.character == MULDER:
        yield from (actions.Peek(case.name, slot) for case in known.unsolved for slot in case.face_down)
    for other, colleague in known.agents.items():
        if other != seat and colleague.region == agent.region:
            yield from (actions.Offer(other, card) for card in hand)


def _schemes(known: State, hand: list[str]) -> Actions:
    yield actions.Done()
    for card in hand:
        yield actions.Play(card)
        for case in known.unsolved:
            yield actions.Lay(card, case.name)
            yield from (actions.Replace(card, case.name, slot) for slot in case.face_down)
