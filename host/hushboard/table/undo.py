"""Taking a move back, once every side agrees; or a player's own report, by himself."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from hushboard.engine.contract import Line
from hushboard.engine.match import Match
from hushboard.table.basics import Asker, Refused
from hushboard.table.seating import Seating

FURTHEST_BACK = 200
"""In public moves. Otherwise each move among bots would cost more than the one before."""


class Offer(NamedTuple):
    keep: int
    """How many steps would still stand. This counts hidden steps too, so it is never shown."""
    lines: list[Line]
    """The public events that would go."""
    seat: str
    """Whose step it is."""


class UndoVote:
    def __init__(self, match: Match, seating: Seating) -> None:
        self._match = match
        self._seating = seating
        self._agreed: set[str] = set()
        self._voting_on: tuple[int, Offer | None] | None = None
        self._offered_for: object = None
        self._offers: tuple[Offer | None, list[Offer]] = None, []

    @property
    def offer(self) -> Offer | None:
        """Back to before a person's last public step. A bot would only make its own move again."""
        return self._current_offers()[0]

    def own_report(self, asker: Asker) -> Offer | None:
        """The asker's last report, if the table has seen nothing since but other reports."""
        own = self._seating.seats_of(asker)
        return next((report for report in self._current_offers()[1] if report.seat in own), None)

    @property
    def waiting_for(self) -> list[str]:
        """The sides that have yet to agree; none unless a vote is open."""
        if self._voting_on != self._question:
            return []
        return [side for side in dict.fromkeys(map(self._side, self._voters)) if side not in self._agreed]

    def sides_of(self, asker: Asker) -> set[str]:
        """A phone with seats on several sides speaks only for those where it plays alone."""
        own = self._seating.seats_of(asker)
        sides = set(map(self._side, own))
        others = [seat for seat in self._seating.peoples_seats if seat not in own]
        return sides - set(map(self._side, others)) if len(sides) > 1 else sides

    def agree(self, asker: Asker) -> bool:
        """Opens a vote if none is open. True if the move has now been taken back."""
        offer, sides = self.offer, self._voting_sides(asker)
        if self._match.result:
            raise Refused("The game is over, and stays over. Start a new one.")
        if offer is None:
            raise Refused("There is no move to take back yet.")
        if (report := self.own_report(asker)) and report.keep == offer.keep:
            self.retract(asker)
            return True
        if not self.waiting_for:
            self._agreed, self._voting_on = set(), self._question
        self._agreed |= sides
        if self.waiting_for:
            return False
        self._match.undo(offer.keep)
        return True

    def retract(self, asker: Asker) -> None:
        """Takes back his own last report, and leaves the others' standing."""
        if (report := self.own_report(asker)) is None:
            raise Refused("You have no report that can be taken back alone. Ask the others for an undo.")
        self._match.undo(report.keep, alone=True)

    def refuse(self, asker: Asker) -> None:
        self._voting_sides(asker)
        self._voting_on = None

    @property
    def _question(self) -> tuple[int, Offer | None]:
        """A public move closes a vote. So does a change of hands after which undo would take back another."""
        return self._match.stamps[None], self.offer

    @property
    def _voters(self) -> list[str]:
        """Whoever is out of the game may have gone home. He is asked only about his own move."""
        match, offer = self._match, self.offer
        return [
            seat
            for seat in self._seating.peoples_seats
            if not match.rules.is_out(match.public, seat) or (offer and offer.seat == seat)
        ]

    def _current_offers(self) -> tuple[Offer | None, list[Offer]]:
        situation = self._match.stamps[None], self._seating.peoples_seats
        if situation != self._offered_for:
            self._offered_for = situation
            self._offers = (None, []) if self._match.result else (self._last_move(), self._last_reports())
        return self._offers

    def _last_move(self) -> Offer | None:
        match, people = self._match, self._seating.peoples_seats
        for keep in self._public_steps() if people else ():
            if (seat := match.steps[keep].seat) and seat in people:
                lines = [line for number in range(keep, len(match.steps)) for line in self._lines(number)]
                return Offer(keep, lines, seat)
        return None

    def _last_reports(self) -> list[Offer]:
        """The latest first."""
        reports = []
        for keep in self._public_steps():
            seat, lines = self._match.steps[keep].seat, self._lines(keep)
            if not (seat and any(line.reported for line in lines)):
                break
            reports.append(Offer(keep, lines, seat))
        return reports

    def _public_steps(self) -> Iterator[int]:
        """Their numbers, the latest first. If hidden steps counted, undo's reach would tell of them."""
        steps = self._match.steps
        public = (keep for keep in reversed(range(len(steps))) if self._match.bears_on(steps[keep], None))
        return islice(public, FURTHEST_BACK)

    def _lines(self, number: int) -> list[Line]:
        rules, public = self._match.rules, self._match.public
        events = [told.event for told in self._match.steps[number].told if told.reaches(None)]
        narrated = [rules.narrate(public, event) for event in events if not rules.aside(event)]
        return [line for line in narrated if line and not line.heading]

    def _side(self, name: str) -> str:
        """A seat with secrets is a side by itself, since it may be working for the other one."""
        seat = self._match.seats[name]
        return name if seat.secretive else seat.side

    def _voting_sides(self, asker: Asker) -> set[str]:
        if sides := self.sides_of(asker):
            return sides
        raise Refused("Only a player can decide about undo. Use a phone that has a seat.")
