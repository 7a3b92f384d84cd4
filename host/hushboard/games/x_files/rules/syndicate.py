"""What comes of the Syndicate's actions on its own turn."""

from hushboard.games.x_files import actions, events, reckoning
from hushboard.games.x_files.rules import turns
from hushboard.games.x_files.rules.referee import Referee, exchanged
from hushboard.games.x_files.state import SLOTS


def lay(referee: Referee, seat: str, action: actions.Lay) -> None:
    slot = next(slot for slot in SLOTS if slot not in referee.state.cases[action.case].face_down)
    _lay(referee, seat, action.card, action.case, slot)


def replace(referee: Referee, seat: str, action: actions.Replace) -> None:
    referee.gain(seat, -reckoning.REPLACE_COST)
    referee.announce(events.TookBack(action.case, action.slot))
    _lay(referee, seat, action.card, action.case, action.slot)


def play_ally(referee: Referee, seat: str, action: actions.Play) -> None:
    referee.announce(events.Played(seat, action.card, reckoning.cost(referee.state, seat, action.card)))


def done(referee: Referee, _seat: str, _action: actions.Done) -> None:
    if referee.state.step == "opening":
        turns.next_to_choose(referee)
    else:
        turns.next_round(referee)


def _lay(referee: Referee, seat: str, card: str, case: str, slot: int) -> None:
    hand = exchanged(referee.state.hands[seat], card)
    referee.announce(events.Laid(case, slot))
    referee.confide(events.FaceSeen(case, slot, card), seat)
    referee.confide(events.Holds(seat, hand), seat)
