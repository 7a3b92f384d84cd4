"""The game that is on the table: its match, its save, its seats and its bots."""

from collections.abc import Callable
from contextlib import suppress

from hushboard.engine.bots import bot_action, check_bot
from hushboard.engine.contract import IllegalAction, Preview
from hushboard.engine.match import Match
from hushboard.table import commands
from hushboard.table.basics import Asker, Clock, Refused, Timer
from hushboard.table.database import SaveError
from hushboard.table.saves import Save
from hushboard.table.seating import Seating
from hushboard.table.undo import UndoVote

# Long enough to see the last move's lights, and the same whatever the bot is up to.
BOT_PAUSE_SECONDS = 1.5
BOT_PAUSE_AFTER_NEWS_SECONDS = 3.5


class Sitting:
    """`later` runs a change that a timer makes, so that the table can announce it or its failure."""

    def __init__(
        self, match: Match, save: Save, clock: Clock, later: Callable[[Callable[[], None]], None]
    ) -> None:
        self.match = match
        self.save = save
        self.seating = Seating(match.seats, save, clock, later)
        self.undo = UndoVote(match, self.seating)
        self.hints = False
        self._clock = clock
        self._later = later
        self._cue: int | None = None
        self._bot_turn: tuple[str, int] | None = None
        self._bot_timer: Timer | None = None

    def stamp(self, seat: str | None) -> str:
        return f"{self.save.id}.{self.match.stamps[seat]}"

    def act(self, asker: Asker, act: commands.Act) -> None:
        self._check_holds(asker, act.seat)
        if act.stamp != self.stamp(act.seat):
            raise Refused("The game has moved on since that was chosen. Have another look.")
        self.match.play(act.seat, self.match.parse(act.action))

    def weigh(self, asker: Asker, weigh: commands.Weigh) -> dict[str, object]:
        self._check_holds(asker, weigh.seat)
        match = self.match
        try:
            action = match.parse(weigh.action)
            match.check(weigh.seat, action)
        except IllegalAction as refusal:
            return {"action": weigh.action, "legal": False, "preview": Preview(str(refusal))}
        preview = (
            match.rules.preview(match.known(weigh.seat), weigh.seat, action) if match.rules.preview else None
        )
        return {"action": weigh.action, "legal": True, "preview": preview}

    def vote(self, asker: Asker, undo: commands.Undo) -> bool:
        """True if a move has now been taken back."""
        if undo.stamp != self.stamp(None):
            raise Refused("The game has moved on, so undo would now take back something else. Look again.")
        if undo.agree:
            return self.undo.agree(asker)
        self.undo.refuse(asker)
        return False

    def seat_bot(self, seat: str, level: str) -> None:
        if seat in self.match.seats:
            check_bot(self.match.rules, self.match.seats[seat].side, level)
        self.seating.seat_bot(seat, level)

    def wake_bots(self, cue: int) -> None:
        """`cue` is the scene's, which changes when the lights have something to announce."""
        pause = BOT_PAUSE_SECONDS if self._cue in (None, cue) else BOT_PAUSE_AFTER_NEWS_SECONDS
        self._cue = cue
        bots = [seat for seat in self.match.waiting_for if self.seating.holders[seat].bot]
        turn = (bots[0], self.match.stamps[None]) if bots and not self.undo.waiting_for else None
        if turn != self._bot_turn:
            self._stop_bots()
            self._bot_turn = turn
            if turn:
                self._bot_timer = self._clock.call_later(pause, lambda: self._later(self._play_bot))

    def put_away(self) -> None:
        self._stop_bots()
        self.seating.close()
        if self.match.result:
            # This only spares the list of unfinished games from reading it again.
            with suppress(SaveError):
                self.save.retire()
        self.save.close()

    def _play_bot(self) -> None:
        turn, self._bot_turn = self._bot_turn, None
        if turn and (level := self.seating.holders[turn[0]].bot):
            self.match.play(turn[0], bot_action(self.match, turn[0], level))

    def _stop_bots(self) -> None:
        if self._bot_timer:
            self._bot_timer.cancel()

    def _check_holds(self, asker: Asker, seat: str) -> None:
        if seat not in self.seating.seats_of(asker):
            raise Refused("That seat is not yours. Take it first.")
