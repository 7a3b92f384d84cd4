"""The board as the table meets it: events in, scenes out. Every kind of board looks the same from here."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from hushboard.board import BoardEvent, Button, Changed, Connected, Lost, Pressed
from hushboard.engine.match import Match
from hushboard.grid.maps import Map
from hushboard.grid.scene import Layer, Scene, stacked
from hushboard.grid.square import Square
from hushboard.grid.square_set import NOWHERE, SquareSet
from hushboard.table import gauges
from hushboard.table.basics import Clock, Timer
from hushboard.table.handling import Handling
from hushboard.virtual import VirtualBoard

# The pause lets the last hunter's hit or miss be seen before the counts cover part of the map.
INTERLUDE_AFTER_SECONDS = 1.0
INTERLUDE_SECONDS = 1.2


@dataclass(frozen=True)
class BoardPort:
    width: int
    height: int
    show: Callable[[Scene], None]
    virtual: VirtualBoard | None = None
    """Stands in for people's hands only. Its reeds and lights still go through the link."""

    def fits(self, game_map: Map) -> bool:
        return game_map.width <= self.width and game_map.height <= self.height


class Tabletop:
    def __init__(self, board: BoardPort | None, clock: Clock, changed: Callable[[], None]) -> None:
        self.board = board
        self._clock = clock
        self._changed = changed
        self._occupied = NOWHERE
        self._lost: str | None = "The board has not answered yet."
        self._match: Match | None = None
        self._handling: Handling | None = None
        self._arranged: SquareSet | None = None
        self._round = 0
        self._interlude = False
        self._timer: Timer | None = None
        self.scene = Scene()

    @property
    def problem(self) -> str | None:
        """Why the board is not being played on, if there is one."""
        if self.board and self._match and not self.board.fits(self._match.setup.map):
            game_map, board = self._match.setup.map, self.board
            return (
                f"{game_map.name} is {game_map.width}×{game_map.height}, and the board only "
                f"{board.width}×{board.height}. Pick a smaller map to play with pieces."
            )
        return self._lost if self.board else None

    @property
    def handling(self) -> Handling | None:
        """None unless pieces on the board are being read."""
        return None if self._lost or not self._match or self._match.result else self._handling

    @property
    def gauge_column(self) -> int | None:
        if not (self.board and self._match) or self.problem:
            return None
        game_map = self._match.setup.map
        roomy = gauges.fit_in_column(self.scene.gauges, game_map.height)
        return game_map.width if roomy and self.board.width > game_map.width else None

    @property
    def counting(self) -> bool:
        """The gauges are covering part of the map. They give way to anyone who handles a piece."""
        handling = self.handling
        return self._interlude and not (handling and (handling.lit or not handling.tracker.at_rest))

    def lay_out(self, match: Match | None) -> None:
        self._match, self._handling, self._arranged = match, None, None
        self._round = match.rules.scene(match.public).round if match else 0
        self._set_interlude(False)
        if match and match.rules.hands and self.board and self.board.fits(match.setup.map):

            def play(seat: str, action: Any) -> Any:
                match.play(seat, action)
                return match.public

            on_map = self._on_map(self._occupied)
            self._handling = Handling(match.rules.hands, match.public, on_map, self._clock, play)

    def take(self, event: BoardEvent, peoples_seats: list[str]) -> None:
        match event:
            case Connected(occupied):
                self._lost, self._occupied, self._arranged = None, occupied, None
                if self._handling:
                    self._handling.resume(self._on_map(occupied))
            case Lost(reason):
                self._lost = reason
            case Changed(square, occupied):
                here = SquareSet.of(square)
                self._occupied = self._occupied | here if occupied else self._occupied - here
                if self._handling and self._on_map(here):
                    self._handling.reed_changed(square, occupied)
            # A press that was made on another position meant something else.
            case Pressed(button, held, occupied) if self._on_map(occupied) == self._on_map(self._occupied):
                self.press(button, held, peoples_seats)

    def press(self, button: Button, held: bool, peoples_seats: list[str]) -> None:
        """Whoever is at the board may move any person's piece, but not a bot's."""
        handling = self.handling
        if handling and not (
            button is Button.CONFIRM and handling.lit and handling.lit.seat not in peoples_seats
        ):
            handling.press(button, held)

    def refresh(self) -> None:
        match = self._match
        self.scene = match.rules.scene(match.public) if match else Scene()
        if match and self._handling:
            self._handling.game_changed(match.public)
            self._arrange(self._handling)
        if match and self.board and not self.problem:
            lights = self.handling.lights() if self.handling else self.scene.lights
            self.scene = replace(self.scene, lights=stacked(self._gauges(match.setup.map), lights))
        if self.board:
            self.board.show(self.scene if not match or self.board.fits(match.setup.map) else Scene())

    def on_map(self, square: Square) -> bool:
        return not self.problem and bool(self._on_map(SquareSet.of(square)))

    def _on_map(self, squares: SquareSet) -> SquareSet:
        if self._match is None:
            return NOWHERE
        return squares & SquareSet.rectangle(self._match.setup.map.width, self._match.setup.map.height)

    def _arrange(self, handling: Handling) -> None:
        """On a virtual board, nobody need carry out a move that was made on a screen or by a bot."""
        homes = handling.tracker.home_squares if handling.tracker.following else None
        if homes is not None and homes != self._arranged and self.board and (virtual := self.board.virtual):
            for square in virtual.magnets - homes:
                virtual.lift(square)
            for square in homes - virtual.magnets:
                virtual.place(square)
        self._arranged = homes

    def _gauges(self, game_map: Map) -> Layer:
        if self.gauge_column is not None:
            return gauges.in_column(self.scene.gauges, self.gauge_column, game_map.height)
        if self.scene.round != self._round:
            self._round = self.scene.round
            self._set_interlude(False, flip_after=INTERLUDE_AFTER_SECONDS)
        if self.counting:
            return gauges.in_rows(self.scene.gauges, game_map.width, game_map.height)
        return {}

    def _set_interlude(self, showing: bool, flip_after: float | None = None) -> None:
        def flip() -> None:
            self._set_interlude(not showing, None if showing else INTERLUDE_SECONDS)
            self._changed()

        if self._timer:
            self._timer.cancel()
        self._interlude = showing
        self._timer = self._clock.call_later(flip_after, flip) if flip_after else None
