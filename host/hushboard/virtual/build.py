"""A board as it was really built, which need not be what its Pico has been told."""

import json
from collections.abc import Iterable
from dataclasses import dataclass

from hushboard.grid.square import Square
from hushboard.grid.square_set import NOWHERE, SquareSet
from hushboard.wiring import BoardFile


@dataclass(frozen=True)
class Build:
    """How everything is soldered, and what is wrong with it."""

    wiring: BoardFile
    stuck: SquareSet = NOWHERE
    dead: SquareSet = NOWHERE
    """A broken row or column is all of its squares."""
    chattering: SquareSet = NOWHERE
    """While closed, they keep dropping out."""
    chatter_scans: int = 3
    """How long each drop-out lasts, and each closing between them."""
    grounded_pins: tuple[int, ...] = ()
    no_diode: SquareSet = NOWHERE
    reversed_diode: SquareSet = NOWHERE
    """These two apply to a hand-wired matrix."""
    bridged: tuple[tuple[Square, Square], ...] = ()
    """Solder joins the lines on which the Pico senses those two squares."""
    missing_tiles: tuple[str, ...] = ()
    """Those beyond them in their chains are cut off too."""
    dark_leds: SquareSet = NOWHERE
    lit_leds: SquareSet = NOWHERE
    led_breaks: SquareSet = NOWHERE
    """No data reaches these, or those after them."""
    one_from_ns: int = 560
    """The shortest pulse that its LEDs take for a 1."""
    supply_mv: int = 5000
    lag_us: int = 0
    """How long a matrix's lines take to read high again once they are let go."""

    @property
    def chains(self) -> list[int]:
        """How many tiles of each lane are connected."""
        missing = [tile for tile in self.wiring.tiles if tile.name in self.missing_tiles]
        return [
            min([length, *(tile.place for tile in missing if tile.lane == lane)])
            for lane, length in enumerate(self.wiring.chains)
        ]

    def reed(self, square: Square) -> int:
        """The model's number for it."""
        reed = self.wiring.reeds.get((square.column, square.row))
        if reed is None:
            raise ValueError(f"{square} is off this {self.wiring.width}×{self.wiring.height} board.")
        return reed

    def for_the_model(self) -> dict[str, object]:
        def reeds(squares: Iterable[Square]) -> list[int]:
            return [*map(self.reed, squares)]

        faults = ("stuck", "dead", "chattering", "no_diode", "reversed_diode")
        return {
            "soldered": json.loads(self.wiring.pico_json),
            **{fault: reeds(getattr(self, fault)) for fault in faults},
            "bridged": [*map(reeds, self.bridged)],
            "chatter_scans": self.chatter_scans,
            "grounded_pins": self.grounded_pins,
            "supply_mv": self.supply_mv,
            "lag_us": self.lag_us,
        }
