"""Who holds each seat, and how a taken seat changes hands."""

from collections.abc import Mapping
from dataclasses import dataclass

from hushboard.engine.contract import Seat
from hushboard.table.basics import Asker, Clock, Refused, Timer
from hushboard.table.saves import Holder, Save

COUNTDOWN_SECONDS = 10
NOBODY = Holder()


@dataclass
class Handover:
    to: Holder
    """The phone that asks for the seat, or whatever the table screen wants to give it to."""
    seconds: int | None = None
    """Left of the countdown, once the table screen has started it."""
    timer: Timer | None = None


class Seating:
    """A seat with both a bot and a phone is lent: the phone sees nothing of it, but may take it back."""

    def __init__(self, seats: Mapping[str, Seat], save: Save, clock: Clock) -> None:
        self._seats = seats
        self._save = save
        self._clock = clock
        self.holders = dict.fromkeys(seats, NOBODY) | save.holders()
        self.handovers: dict[str, Handover] = {}
        self._news: list[str] = []

    @property
    def peoples_seats(self) -> list[str]:
        """Those that no bot holds, whether or not a phone does."""
        return [seat for seat, holder in self.holders.items() if not holder.bot]

    @property
    def bots(self) -> dict[str, str]:
        """A level by seat."""
        return {seat: holder.bot for seat, holder in self.holders.items() if holder.bot}

    def seats_of(self, asker: Asker) -> list[str]:
        """Those that it may see and act for. The table screen has every seat with no secret and no bot."""
        if asker.is_table:
            return [
                name for name, seat in self._seats.items() if not (seat.secretive or self.holders[name].bot)
            ]
        return [name for name, holder in self.holders.items() if holder == Holder(asker.device)]

    def claim(self, seat: str, asker: Asker) -> None:
        """Takes a free seat, or asks for a taken one."""
        holder = self._holder(seat)
        if holder == NOBODY or (holder.bot and holder.device == asker.device):
            self._give(seat, Holder(asker.device))
        elif holder.device != asker.device:
            self._ask_for(seat, Holder(asker.device))

    def leave(self, seat: str, asker: Asker) -> None:
        if self._holder(seat).device != asker.device:
            raise Refused("That seat is not yours.")
        self._give(seat, NOBODY)

    def seat_bot(self, seat: str, level: str | None, asker: Asker) -> None:
        """Seats a bot, changes its level or, with no level, frees its seat."""
        holder = self._holder(seat)
        if level is None and not holder.bot:
            raise Refused("No bot holds that seat.")
        if not asker.is_table:
            if holder.device != asker.device:
                raise Refused("That seat is not yours. The table screen can give it to a bot.")
            self._give(seat, Holder(asker.device, level))
        elif level and (holder.bot or holder == NOBODY):
            self._give(seat, holder._replace(bot=level))
        else:
            self._ask_for(seat, Holder(bot=level))
            self.allow(seat, asker)

    def allow(self, seat: str, asker: Asker) -> None:
        handover = self._handover(seat)
        if not asker.is_table and self.holders[seat].device == asker.device:
            self._give(seat, handover.to)
        elif not asker.is_table:
            raise Refused("Only the seat's player or the table screen can allow that.")
        elif handover.seconds is None:
            self._count_down(seat, COUNTDOWN_SECONDS)

    def deny(self, seat: str, asker: Asker) -> None:
        if not asker.is_table and asker.device not in (
            self._handover(seat).to.device,
            self.holders[seat].device,
        ):
            raise Refused("Only the seat's player or the table screen can refuse that.")
        self._drop_handover(seat)

    def take_news(self) -> list[str]:
        """Every change of hands is announced, so that nobody can slip into a seat, read it and leave."""
        news, self._news = self._news, []
        return news

    def close(self) -> None:
        for seat in list(self.handovers):
            self._drop_handover(seat)

    def _ask_for(self, seat: str, holder: Holder) -> None:
        if self.handovers.setdefault(seat, Handover(holder)).to != holder:
            raise Refused("That seat has already been asked for. Wait for the answer.")

    def _count_down(self, seat: str, seconds: int) -> None:
        handover = self.handovers[seat]
        # Set first, so that a change of hands which cannot be saved is tried again.
        handover.timer = self._clock.call_later(1, lambda: self._count_down(seat, max(seconds - 1, 0)))
        if seconds:
            handover.seconds = seconds
        else:
            self._give(seat, handover.to)

    def _give(self, seat: str, holder: Holder) -> None:
        self._save.seat(seat, holder)
        self.holders[seat] = holder
        change = "went to a phone" if holder.device else "is free again"
        if holder.bot:
            change = f"went to the {holder.bot} bot"
        self._news.append(f"The {self._seats[seat].title} seat {change}.")
        self._drop_handover(seat)

    def _drop_handover(self, seat: str) -> None:
        handover = self.handovers.pop(seat, None)
        if handover and handover.timer:
            handover.timer.cancel()

    def _holder(self, seat: str) -> Holder:
        if seat not in self.holders:
            raise Refused(f"This game has no seat {seat!r}. Pick one from the list.")
        return self.holders[seat]

    def _handover(self, seat: str) -> Handover:
        if seat not in self.handovers:
            raise Refused("Nobody is asking for that seat any more.")
        return self.handovers[seat]
