"""From progress on a case, through the Syndicate's answer, to the reward."""

from hushboard.games.x_files import events, reckoning
from hushboard.games.x_files.actions import PutBack, Trigger
from hushboard.games.x_files.events import Tokens
from hushboard.games.x_files.rules import turns
from hushboard.games.x_files.rules.effects import carry_out
from hushboard.games.x_files.rules.referee import Referee
from hushboard.games.x_files.seats import SCULLY, SYNDICATE


def ask_the_syndicate(referee: Referee) -> None:
    """Whatever the cards are and whatever they cost, so that the pause tells nothing."""
    if referee.state.investigated.face_down:
        referee.ask("trigger")
    else:
        _judge(referee)


def trigger(referee: Referee, _seat: str, action: Trigger) -> None:
    case = referee.state.investigated
    cards = {slot: case.face_down[slot] for slot in action.slots}
    for slot, card in cards.items():
        referee.announce(
            events.Triggered(case.name, slot, card, reckoning.cost(referee.state, SYNDICATE, card))
        )
    for card in cards.values():
        carry_out(referee, referee.state.deck.syndicate_cards[card].effects)
    if not cards:
        referee.announce(events.HeldBack())
    _judge(referee)


def put_back(referee: Referee, _seat: str, action: PutBack) -> None:
    drawn = referee.state.turn.sifting or Tokens(0, 0)
    evidence, cigarettes = action.token == "evidence", action.token == "cigarette"
    _reward(referee, Tokens(drawn.evidence - evidence, drawn.cigarettes - cigarettes))


def _judge(referee: Referee) -> None:
    case, seat = referee.state.investigated, referee.state.turn.seat
    card = referee.state.deck.cases[case.name]
    if case.progress < card.difficulty:
        turns.draw_and_buy(referee)
        return
    referee.announce(events.Solved(seat, case.name))
    if referee.state.agents[seat].character == SCULLY and card.reward:
        # She is asked even if the tokens are all alike, or the pause would say that they were not.
        referee.confide(events.Sifting(referee.from_the_bag(card.reward + 1)), seat)
        referee.ask("sift")
    else:
        _reward(referee, referee.from_the_bag(card.reward))


def _reward(referee: Referee, tokens: Tokens) -> None:
    referee.announce(events.Rewarded(referee.state.turn.seat, tokens))
    if tokens.cigarettes:
        referee.bag_cigarettes(-tokens.cigarettes)
    carry_out(referee, referee.state.deck.cases[referee.state.investigated.name].effects)
    turns.draw_and_buy(referee)
