"""Hidden and airborne units come onto the table."""

from hushboard.games.hunger_games import actions, events, placing
from hushboard.games.hunger_games.arena import DIRECTIONS
from hushboard.games.hunger_games.lists.skills import Skill
from hushboard.games.hunger_games.rules.referee import Referee


def call_everyone_in(referee: Referee) -> None:
    """The hidden appear by themselves. The airborne are waited for, which the rules mean all to see."""
    # Those whose squares are free go first, or one that is displaced could displace another.
    for is_last_call in (False, True):
        for seat in referee.state.remaining:
            hidden = referee.state.own(seat).hidden
            for line in sorted(hidden, key=hidden.__getitem__):
                if is_last_call or hidden[line] in referee.state.free:
                    appear(referee, seat, actions.Appear(line, as_marker=True))
    for seat in referee.state.remaining:
        if airborne := referee.state.own(seat).airborne:
            referee.announce(events.Due(seat, len(airborne)))


def appear(referee: Referee, seat: str, action: actions.Appear) -> None:
    noted = referee.state.own(seat).hidden[action.line]
    square = placing.nearest_free(referee.state, noted)
    referee.place(seat, action.line, square, "hidden" if square is noted else "displaced", action.as_marker)


def land(referee: Referee, seat: str, action: actions.Land) -> None:
    state, line, aim = referee.state, action.line, action.square
    if action.passed:
        referee.place(seat, line, aim, "landed", action.as_marker)
        return
    if state.phase == "arrivals" and state.own(seat).army[line - 1].has(Skill.AIRBORNE_3):
        direction = referee.dice.roll("drift", DIRECTIONS)
        if state.arena.drifts_off(aim, direction):
            referee.announce(events.DriftedOff(seat, aim, direction))
            referee.whisper(seat, events.Committed(seat, line, None))
            referee.take_stock(seat)
            return
    referee.announce(events.Dispersed(seat, aim, referee.dice.pick("section", list(state.arena.sections))))
    referee.whisper(seat, events.Dropping(seat, line, action.as_marker))


def settle(referee: Referee, seat: str, action: actions.Settle) -> None:
    dropping = referee.state.own(seat).dropping
    assert dropping
    referee.place(seat, dropping.line, action.square, "dispersed", dropping.as_marker)
