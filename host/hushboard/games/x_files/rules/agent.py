"""What comes of an agent's actions."""

from hushboard.games.x_files import actions, events, reckoning
from hushboard.games.x_files.rules import investigation, turns
from hushboard.games.x_files.rules.effects import carry_out
from hushboard.games.x_files.rules.referee import Referee, exchanged
from hushboard.games.x_files.seats import AGENTS
from hushboard.games.x_files.state import POSTER_PIECES


def choose(referee: Referee, seat: str, action: actions.Choose) -> None:
    referee.announce(events.Chose(seat, action.character))
    turns.next_to_choose(referee)


def perk(referee: Referee, seat: str, action: actions.Perk) -> None:
    if action.heal:
        referee.wound(seat, -1)
    else:
        referee.gain(seat, 1)
    referee.ask("move")


def peek(referee: Referee, seat: str, action: actions.Peek) -> None:
    case, slot = action.case, action.slot
    referee.announce(events.Peeked(seat, case, slot))
    referee.gain(seat, -reckoning.PEEK_COST)
    referee.confide(events.FaceSeen(case, slot, referee.state.cases[case].face_down[slot]), seat)


def tell(referee: Referee, seat: str, action: actions.Tell) -> None:
    case, slot = action.case, action.slot
    referee.announce(events.Disclosed(seat, case, slot, referee.state.cases[case].face_down[slot]))


def show(referee: Referee, seat: str, _action: actions.Show) -> None:
    # Sorted, because the order in which they were drawn is not on show.
    referee.announce(events.Showed(seat, tuple(sorted(referee.state.hands[seat]))))


def move(referee: Referee, seat: str, action: actions.Move) -> None:
    referee.move(seat, action.region)
    referee.ask("act")


def stay(referee: Referee, seat: str, _action: actions.Stay) -> None:
    referee.announce(events.Stayed(seat))
    referee.ask("act")


def offer(referee: Referee, seat: str, action: actions.Offer) -> None:
    referee.announce(events.Offered(seat, action.to))
    referee.confide(events.OfferSeen(action.card), seat, action.to)
    referee.ask("answer")


def answer(referee: Referee, seat: str, action: actions.Answer) -> None:
    hands, asker, offered = referee.state.hands, referee.state.turn.seat, referee.state.turn.offered_card
    referee.announce(events.Answered(seat, asker, swapped=action.card is not None))
    if action.card is None or offered is None:
        referee.ask("move")
        return
    for owner, given, taken in ((asker, offered, action.card), (seat, action.card, offered)):
        referee.confide(events.Holds(owner, exchanged(hands[owner], given, taken), (taken,)), owner)
    referee.ask("act")


def take(referee: Referee, seat: str, action: actions.Take) -> None:
    referee.gain(seat, reckoning.income(referee.state, seat) - action.heal)
    referee.wound(seat, -action.heal)
    turns.draw_and_buy(referee)


def play(referee: Referee, seat: str, action: actions.Play) -> None:
    """A card moves first, then cancels, then investigates, and then does the rest as it is written."""
    before = referee.state
    card, case = before.deck.agent_cards[action.card], action.case
    referee.announce(events.Played(seat, card.name, reckoning.cost(before, seat, card.name)))
    referee.move(seat, reckoning.destination(before, seat, action))
    if case and action.slot:
        referee.announce(events.Cancelled(case, action.slot, before.cases[case].face_down[action.slot]))
    if action.wound:
        referee.wound(action.wound, 1)
    if case and card.effect("investigate"):
        referee.announce(
            events.Investigated(seat, case, reckoning.progress(before, seat, card, bool(action.wound)))
        )
    carry_out(referee, (effect for effect in card.effects if effect.verb != "cancel"))
    if referee.state.turn.case:
        investigation.ask_the_syndicate(referee)
    else:
        turns.draw_and_buy(referee)


def buy(referee: Referee, _seat: str, action: actions.Buy) -> None:
    if action.pieces:
        referee.announce(events.Bought(action.pieces))
    if referee.state.poster == POSTER_PIECES:
        referee.announce(events.Ended(AGENTS))
    else:
        turns.next_turn(referee)
