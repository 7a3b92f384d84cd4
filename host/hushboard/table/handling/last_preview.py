"""The move that was lit last. A bump or the next player's quick hand must not lose it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from hushboard.engine.hands import Reading
from hushboard.grid.square import Square
from hushboard.pieces import Tracker


class LastPreview:
    """Holds only until the game moves on, so it is still legal."""

    def __init__(self, reading: Reading[Any, Any], tracker: Tracker, armed: bool) -> None:
        self.reading = replace(reading, obvious=False)
        self.armed = armed
        self._tracker = tracker
        self._suspects = {square: tracker.suspects.get(square) for square in reading.magnets.values()}
        self._lapsed = False
        self._lifted = {*tracker.lifted} - {*reading.magnets}
        self._away = {*tracker.lifted, *tracker.moved}

    def stands_for(self, lit: Reading[Any, Any]) -> bool:
        """Then there is nothing new to remember."""
        return self._stands and _meaning(lit) == _meaning(self.reading)

    def touch(self, square: Square) -> None:
        """Who a doubtful magnet is was the players' word, and that lapses once it is handled."""
        if len(self._suspects.get(square) or ()) < 2:
            return
        (piece,) = (name for name, at in self.reading.magnets.items() if at is square)
        if self._tracker.homes.get(piece) is square:
            del self._suspects[square]
            rest = {name: at for name, at in self.reading.magnets.items() if name != piece}
            self.reading = replace(self.reading, magnets=rest)
        else:
            self._lapsed = True

    @property
    def is_overtaken(self) -> bool:
        """Its pieces stand as they did, but others have left their homes since."""
        tracker = self._tracker
        return self._stands and bool({*tracker.lifted, *tracker.moved} - self._away)

    def is_still_meant(self, readings: Sequence[Reading[Any, Any]]) -> bool:
        """Its pieces stand as they did, and no longer move has grown out of it."""
        magnets = self.reading.magnets.items()
        return (
            bool(magnets) and self._stands and not any(magnets < other.magnets.items() for other in readings)
        )

    @property
    def _stands(self) -> bool:
        tracker = self._tracker
        return (
            not (self._lapsed or tracker.following)
            and self._lifted <= {*tracker.lifted}
            and all(tracker.suspects.get(square) == suspects for square, suspects in self._suspects.items())
        )


def the_same(reading: Reading[Any, Any], among: Sequence[Reading[Any, Any]]) -> Reading[Any, Any] | None:
    return next((other for other in among if _meaning(other) == _meaning(reading)), None)


def _meaning(reading: Reading[Any, Any]) -> tuple[object, ...]:
    return reading.seat, reading.action, reading.text, reading.magnets
