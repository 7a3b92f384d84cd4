"""What a player does in his turn, and what anyone may do at any time."""

from hushboard.games.hunger_games import actions, events, harm, orders
from hushboard.games.hunger_games.rules import turns
from hushboard.games.hunger_games.rules.referee import Referee
from hushboard.games.hunger_games.seats import CORNUCOPIA, owner


def move(referee: Referee, _seat: str, action: actions.Move) -> None:
    referee.announce(events.Moved(dict(sorted(action.to.items()))))
    if action.end_turn:
        turns.hand_on(referee)


def end_turn(referee: Referee, _seat: str, _action: actions.EndTurn) -> None:
    turns.hand_on(referee)


def unmask(referee: Referee, _seat: str, action: actions.Unmask) -> None:
    referee.unmask(action.piece)


def mask(referee: Referee, _seat: str, action: actions.Mask) -> None:
    guise = referee.state.units[action.piece].disguise
    assert guise
    referee.announce(events.Masked(action.piece, guise))


def equip(referee: Referee, _seat: str, action: actions.Equip) -> None:
    referee.announce(events.Equipped(action.piece, referee.d20("equipment")))


def roll_again(referee: Referee, _seat: str, _action: actions.RollAgain) -> None:
    assert referee.state.fresh_gift
    referee.announce(events.Gifted(referee.state.fresh_gift, referee.d20("gift")))


def report(referee: Referee, seat: str, action: actions.Report) -> None:
    """It never hands the turn on, so that the players can enter all of a fight and take any of it back."""
    piece = action.piece
    if piece != CORNUCOPIA:
        referee.unmask(piece)
    damage, most = harm.damage_of(referee.state, piece)
    damage = {"wound": damage + 1, "loss": most, "heal": damage - 1}[action.harm]
    referee.announce(events.Reported(piece, "loss" if damage == most else action.harm, damage, seat))
    if piece != CORNUCOPIA:
        referee.take_stock(owner(piece))


def count(referee: Referee, seat: str, action: actions.Count) -> None:
    spent = orders.allowance(referee.state, seat)[action.counter] - action.left
    referee.whisper(seat, events.Counted(seat, action.counter, spent))


def remind(referee: Referee, seat: str, action: actions.Remind) -> None:
    referee.announce(events.Reminded(seat, " ".join(action.text.split())))


def say(referee: Referee, seat: str, action: actions.Say) -> None:
    to = tuple(sorted(set(action.to)))
    referee.tell((seat, *to), events.Said(seat, to, " ".join(action.text.split())))


def measure(referee: Referee, seat: str, action: actions.Measure) -> None:
    referee.announce(events.Measured(seat, action.start, action.end))


def concede(referee: Referee, seat: str, _action: actions.Concede) -> None:
    referee.dismiss(seat, conceded=True)


def offer_draw(referee: Referee, seat: str, action: actions.OfferDraw) -> None:
    referee.announce(events.DrawOffered(seat, action.withdraw))
    if referee.state.draw_offers.issuperset(referee.state.remaining):
        referee.announce(events.Ended(None))
