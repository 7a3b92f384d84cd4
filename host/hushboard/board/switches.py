"""The board's numbered switches, read as pieces, button presses and missing tiles."""

from collections.abc import Iterable, Iterator

from hushboard.board.events import BoardEvent, Changed, Connected, Lost, Pressed
from hushboard.grid.square import Square
from hushboard.grid.square_set import SquareSet
from hushboard.wiring import BoardFile, Button, Tile
from hushboard_firmware.messages import HELD_BIT, TILE_SIDE

_DOWN = {button.switch: button for button in Button}
_HELD = {switch + HELD_BIT: button for switch, button in _DOWN.items()}


class Switches:
    """Follows one unbroken run of reports. A gap calls for a new one, so no press spans a gap."""

    def __init__(self, board: BoardFile, closed: Iterable[int]) -> None:
        self.closed = set(closed)
        self._tiles = board.tiles
        # A masked reed is left without a square, so nothing that it does becomes an event.
        self._squares = {
            switch: square
            for cell, switch in board.reeds.items()
            if (square := Square(*cell)) not in board.masked
        }
        self._pressed_on: dict[Button, SquareSet] = {}

    def summary(self) -> Connected | Lost:
        if missing := self._missing_tiles():
            return Lost(_missing_tiles_reason(missing))
        return Connected(self._occupied())

    def change(self, opened: list[int], closed: list[int]) -> list[BoardEvent]:
        """What one scan's changes mean."""
        was_missing = self._missing_tiles()
        self.closed.difference_update(opened)
        self.closed.update(closed)
        if self._missing_tiles() != was_missing:
            self._pressed_on.clear()
            return [self.summary()]
        if was_missing:
            return []
        return [*self._moves(opened, False), *self._moves(closed, True), *self._presses(opened, closed)]

    def _moves(self, switches: list[int], occupied: bool) -> list[Changed]:
        return [Changed(square, occupied) for square in self._squares_of(switches)]

    def _presses(self, opened: list[int], closed: list[int]) -> Iterator[Pressed]:
        ended = [(_HELD[switch], True) for switch in closed if switch in _HELD]
        ended += [(_DOWN[switch], False) for switch in opened if switch in _DOWN]
        for button, held in ended:
            if button in self._pressed_on:
                yield Pressed(button, held, self._pressed_on.pop(button))
        for switch in closed:
            if switch in _DOWN:
                self._pressed_on[_DOWN[switch]] = self._occupied()

    def _occupied(self) -> SquareSet:
        return self._squares_of(self.closed)

    def _squares_of(self, switches: Iterable[int]) -> SquareSet:
        return SquareSet(self._squares[switch] for switch in switches if switch in self._squares)

    def _missing_tiles(self) -> list[Tile]:
        return [tile for tile in self._tiles if tile.missing_switch in self.closed]


def _missing_tiles_reason(missing: list[Tile]) -> str:
    # Every tile beyond a break is silent too, so the one nearest the hub is the one to look at.
    tile = missing[0]
    column, row = TILE_SIDE * tile.across, TILE_SIDE * tile.down
    corners = f"{Square(column, row)} to {Square(column + TILE_SIDE - 1, row + TILE_SIDE - 1)}"
    others = f", nor {', '.join(other.name for other in missing[1:])}" if missing[1:] else ""
    return (
        f"Tile {tile.name} (squares {corners}) does not answer{others}. Check its ribbon cable on lane "
        f"{tile.lane + 1}, or list only the tiles that you have under `tiles` in a board file."
    )
