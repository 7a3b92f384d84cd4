"""Tallies what every reed does. The firmware debounces next to nothing meanwhile, so chatter shows."""

from hushboard.bringup.probe import Probe, Report
from hushboard.bringup.survey import Contact, MatrixSurvey
from hushboard.grid.square import Square
from hushboard.grid.square_set import NOWHERE, SquareSet
from hushboard.wiring import BoardFile
from hushboard.wiring.settings import MatrixSettings

# A passing magnet closes a reed up to three times, once for each lobe of its field.
# So chatter is this many closings within this many ms, either quick or lasting.
_CHATTER = ((6, 200), (12, 2000))


class Watch:
    def __init__(self, probe: Probe, wiring: BoardFile) -> None:
        """Starts the firmware afresh."""
        self._probe = probe
        self.wiring = wiring
        quick = wiring.changed(close_ms=1, open_ms=1)
        self._survey = None if wiring.tiles else MatrixSurvey(quick.preset, quick.settings)
        self._by_switch = {switch: Square(*cell) for cell, switch in wiring.reeds.items()}
        self._by_contact: dict[Contact, Square] = {}
        if isinstance(settings := wiring.settings, MatrixSettings):
            for square in wiring.squares:
                row, column = settings.row_pins[square.row], settings.column_pins[square.column]
                self._by_contact[(row, column) if settings.cathodes == "rows" else (column, row)] = square
        self.forward = self.backward = self.chattering = NOWHERE
        """The squares that have conducted the way that their diodes should, and the other way."""
        self.contacts: set[Contact] = set()
        """All that a matrix's pins have shown."""
        self.twins: set[tuple[Square, Square]] = set()
        """Squares that closed in one scan and then opened in one."""
        self.switches: set[int] = set()
        self._closed_with: dict[Square, SquareSet] = {}
        self._closed_at: dict[Square, list[float]] = {}
        self._read = 0
        probe.start(self._survey or quick)
        self._note(Report(probe.now_ms, probe.closed, frozenset()))

    def catch_up(self) -> None:
        new, self._read = self._probe.reports[self._read :], len(self._probe.reports)
        for report in new:
            self._note(report)

    def _squares(self, switches: frozenset[int], backward: bool = False) -> SquareSet:
        if self._survey is None:
            return NOWHERE if backward else SquareSet.of(*map(self._by_switch.get, switches))
        contacts = self._survey.contacts(switches)
        return SquareSet.of(*(self._by_contact.get((b, a) if backward else (a, b)) for a, b in contacts))

    def _note(self, report: Report) -> None:
        closed, opened = self._squares(report.closed), self._squares(report.opened)
        self.switches |= report.closed
        self.forward |= closed
        self.backward |= self._squares(report.closed, backward=True)
        if self._survey:
            self.contacts |= self._survey.contacts(report.closed)
        for square in opened:
            together = self._closed_with.pop(square, NOWHERE) & opened
            self.twins.update((square, other) for other in together if square < other)
        for square in closed:
            self._closed_with[square] = closed
            times = self._closed_at.setdefault(square, [])
            times.append(report.at_ms)
            if any(len(times) >= count and report.at_ms - times[-count] <= ms for count, ms in _CHATTER):
                self.chattering |= SquareSet.of(square)
