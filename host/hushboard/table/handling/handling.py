"""Pieces and buttons to a preview, and a confirmed preview to a move. It sees public state only."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from hushboard.board import Button
from hushboard.engine.hands import Gesture, Hands, Piece, Position, Reading
from hushboard.grid.square import Square
from hushboard.grid.square_set import NOWHERE, SquareSet
from hushboard.pieces import Tracker
from hushboard.table.basics import Clock
from hushboard.table.handling.last_preview import LastPreview, the_same
from hushboard.table.handling.masks import Masks
from hushboard.table.handling.reminders import Reminders
from hushboard.table.handling.zones import at_their_squares

STEADY_SECONDS = 0.3
LATE_HINT = "Another piece was lifted before Confirm. Press Next to light the first move again: {}"
BOT_HINT = "A bot plays this turn. Wait for its move to be lit."


class Handling:
    def __init__(
        self,
        hands: Hands[Any, Any],
        public: Any,
        occupied: SquareSet,
        masked: SquareSet,
        clock: Clock,
        play: Callable[[str, Any], Any],
    ) -> None:
        """`play` makes a move and returns the public state after it."""
        self.hands = hands
        self._clock = clock
        self._play = play
        self.public = public
        self._as_given = self.pieces = hands.pieces(public)
        """In `pieces`, one with a zone has its own square of it for a home."""
        self.known: dict[str, Piece] = {piece.name: piece for piece in self.pieces}
        """Those that have left the game too, since they may yet have to be taken off."""
        self.tracker = Tracker(self._homes, occupied, masked, _are_alike(self.pieces))
        self._vouched = NOWHERE
        """Masked squares whose pieces are said to be still there, since anything last moved."""
        self.reminders = Reminders(self.tracker)
        self._peoples_seats: list[str] = []
        self.armed = False
        self._pointed: tuple[Square, ...] = ()
        self._mover: str | None = None
        """The seat last picked with Next, which stays picked while its pieces are adjusted."""
        self._chosen: Reading[Any, Any] | None = None
        self.lit: Reading[Any, Any] | None = None
        self._lit_since = clock.time()
        self._stirred_at = -STEADY_SECONDS
        """When a piece was last handled, or a move confirmed."""
        self._last: LastPreview | None = None
        self._late = False
        """Confirm was pressed for the last preview, after another piece had put it out."""
        self._moved()

    @property
    def busy(self) -> bool:
        return self.lit is not None or not self.tracker.at_rest

    @property
    def asks_who_is_who(self) -> bool:
        """Every home is filled, but perhaps not by its own piece."""
        tracker = self.tracker
        doubts = tracker.unsure or tracker.following or (tracker.alike and tracker.doubtful)
        return tracker.at_rest and bool(doubts) and not self.lit

    @property
    def can_confirm(self) -> bool:
        return self.asks_who_is_who or self.reminders.ask_for_a_check or self.lit is not None

    @property
    def claimed(self) -> Mapping[str, Square]:
        """Where the move that is being made has its pieces."""
        return (self.lit or self.gesture).magnets

    @property
    def magnets(self) -> dict[Square, Piece | None]:
        """Each magnet on the map, and the piece that it is taken for."""
        claimed = self.claimed
        standing = {piece: square for piece, square in self.tracker.standing.items() if piece not in claimed}
        named = {square: self.known.get(piece) for piece, square in (*standing.items(), *claimed.items())}
        return {square: named.get(square) for square in self.tracker.occupied}

    def follow_the_game(self, public: Any, peoples_seats: list[str]) -> None:
        """Whoever is at the board may move any person's piece, but not a bot's."""
        if public is not self.public or peoples_seats != self._peoples_seats:
            self._peoples_seats = peoples_seats
            self._hear_news(public)
            # What was told for a move that is now off must not wait for a table screen to take it back.
            if self.tracker.told_otherwise and self._move_is_off:
                self.cancel()

    def cancel(self) -> None:
        """Calls every piece home. Where colours tell them apart, a filled home is taken to hold its own."""
        self.tracker.call_home()
        self._start_afresh()

    def trust(self) -> None:
        """The magnet on each home is that piece."""
        self.tracker.trust_homes()
        self.cancel()

    def trust_errands(self) -> None:
        """For magnets with no faces, of which any will do for the piece that is asked for."""
        self.reminders.forget_swaps()
        self.tracker.presumed = frozenset()
        if self.tracker.following:
            self.tracker.trust_errands()
            self._read()

    def resume(self, occupied: SquareSet) -> None:
        self.tracker.resume(occupied)
        self._start_afresh()

    def reed_changed(self, square: Square, occupied: bool) -> None:
        self._stirred_at = now = self._clock.time()
        (self.tracker.place if occupied else self.tracker.lift)(square, now)
        self.reminders.reed_changed(square, occupied, now)
        self._moved(square)

    def tell(self, square: Square, occupied: bool, to: Square | None = None) -> None:
        """The players speak for a masked reed, and may name where its piece went."""
        tracker = self.tracker
        if tracker.following:
            return
        if occupied == (square in tracker.occupied):
            self.vouch(SquareSet.of(square))
            return
        if to and not occupied:
            tracker.tell_moved(square, to)
        else:
            tracker.tell(square, occupied)
        self._moved(square)

    def vouch(self, squares: SquareSet) -> None:
        """Whatever is believed to be on those masked squares is still there."""
        if squares - self._vouched:
            self._vouched |= squares
            self._read()

    def press(self, button: Button, held: bool) -> None:
        if button is Button.CONFIRM:
            self._confirm()
        elif button is Button.SENSOR:
            self.armed, self._pointed, self._chosen = not self.armed, (), None
            self._last = None
            self._read()
        elif held:
            self.cancel()
        elif readings := self.gesture.readings:
            self._chosen = readings[(readings.index(self.lit) + 1) % len(readings) if self.lit else 0]
            self._mover = self._chosen.seat
            self._light_a_reading()

    @property
    def _homes(self) -> dict[str, Square | None]:
        return {piece.name: piece.home for piece in self.pieces}

    @property
    def _move_is_off(self) -> bool:
        """Where several pieces make one move, having no reading may only mean that it is half made."""
        if self.tracker.alike:
            return bool(self.gesture.wrong)
        return not any(reading.magnets for reading in self.gesture.readings)

    def _confirm(self) -> None:
        now = self._clock.time()
        if self.lit:
            if now - self._lit_since >= STEADY_SECONDS:
                self._stirred_at = now
                self._advance(self._play(self.lit.seat, self.lit.action), self.lit)
        elif self.can_confirm:
            # An early or doubled press must not answer a question that nobody has read.
            if now - self._stirred_at >= STEADY_SECONDS:
                self.trust()
        elif self._last and self._last.is_overtaken:
            self._late = True
            self._read()

    def _advance(self, public: Any, played: Reading[Any, Any] | None) -> None:
        tracker, before = self.tracker, self.magnets
        self.public, self._as_given = public, self.hands.pieces(public)
        tracker.alike |= _are_alike(self._as_given)
        if played:
            self.reminders.forget_swaps()
            tracker.name(played.magnets)
        self._take_stock()
        (tracker.carried_out if played else tracker.expect)(self._homes)
        self.reminders.game_moved_on(before)
        self._start_afresh()

    def _hear_news(self, public: Any) -> None:
        """It takes away neither a move that is lit and still legal, nor a measure."""
        lit, since, armed, pointed = self.lit, self._lit_since, self.armed, self._pointed
        self._advance(public, None)
        if armed and self.hands.points:
            self.armed, self._pointed = armed, pointed
            self._read()
        if lit and lit.magnets and (same := the_same(lit, self.gesture.readings)):
            self._chosen, self.lit, self._lit_since = same, same, since
            self._light_a_reading()

    def _take_stock(self) -> None:
        self.pieces = at_their_squares(self._as_given, self.tracker)
        self.known |= {piece.name: piece for piece in self.pieces}

    def _start_afresh(self) -> None:
        self._mover, self.lit, self._last = None, None, None
        self._moved()

    def _moved(self, square: Square | None = None) -> None:
        if square and self.armed and self.hands.points:
            self._pointed += () if square in self._pointed[-1:] else (square,)
        else:
            self.armed, self._pointed = False, ()
        self._chosen, self._vouched = None, NOWHERE
        if any(piece.zone for piece in self.pieces):
            self._take_stock()
            self.tracker.rehome(self._homes)
        if square and self._last:
            self._last.touch(square)
        self._read()

    def _gesture(self, tracker: Tracker, armed: bool = False) -> Gesture[Any, Any]:
        if tracker.following or (tracker.unsure and tracker.at_rest):
            return Gesture("")
        position = Position(
            tracker.moved,
            tracker.lifted,
            tracker.unknown,
            armed,
            tracker.handled,
            tracker.held,
            self._pointed,
        )
        gesture = self.hands.read(self.public, position)
        readings = tuple(reading for reading in gesture.readings if reading.seat in self._peoples_seats)
        hint = BOT_HINT if gesture.readings and not readings else gesture.hint
        if tracker.at_rest and tracker.alike and tracker.doubtful:
            # Who is who comes first, so only a swap is on offer.
            readings = tuple(each for each in readings if not each.magnets.items() <= tracker.homes.items())
        return replace(gesture, readings=readings, hint=hint)

    def _read(self) -> None:
        self.gesture = self._gesture(self.tracker, self.armed)
        self._late &= bool(self._last and self._last.is_overtaken)
        if self._last:
            self._recall(self._last)
        self.masks = Masks(self.tracker, self.pieces, self._vouched, self._gesture)
        self._light_a_reading()

    def _recall(self, last: LastPreview) -> None:
        gesture = self.gesture
        if last.is_still_meant(gesture.readings):
            as_then = self._gesture(self.tracker, armed=True) if last.armed else gesture
            if same := the_same(last.reading, as_then.readings):
                self.gesture, self.armed, self._chosen = as_then, last.armed, same
                return
        if self._late:
            others = (each for each in gesture.readings if not the_same(each, [last.reading]))
            hint = LATE_HINT.format(last.reading.text)
            self.gesture = replace(gesture, readings=(last.reading, *others), hint=hint)

    def _light_a_reading(self) -> None:
        obvious = [
            reading
            for reading in self.gesture.readings
            if reading.obvious
            and not self.tracker.unsure
            and not self.masks.doubtful & SquareSet(reading.magnets.values())
        ]
        lit = self._chosen or min(obvious, key=lambda reading: reading.seat != self._mover, default=None)
        if lit != self.lit:
            self.lit, self._lit_since = lit, self._clock.time()
        if lit and not (self._last and self._last.stands_for(lit)):
            self._last, self._late = LastPreview(lit, self.tracker, self.armed), False


def _are_alike(pieces: tuple[Piece, ...]) -> bool:
    return len({piece.colour for piece in pieces}) < len(pieces) or any(piece.zone for piece in pieces)
