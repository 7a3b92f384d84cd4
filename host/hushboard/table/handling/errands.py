"""What the players are asked to do with pieces that the game has moved without them: words and lights."""

from collections.abc import Mapping

from hushboard.engine.hands import Piece
from hushboard.grid.ruler import between
from hushboard.grid.scene import Layer, Light, stacked
from hushboard.grid.square import Square
from hushboard.grid.square_set import SquareSet
from hushboard.pieces import Tracker
from hushboard.table.handling.signals import WRONG, calling, pulsing

MOST_ERRANDS = 3
MOST_TO_CLEAR = 6
FAINT = 0.3


class Errands:
    def __init__(self, tracker: Tracker, known: Mapping[str, Piece]) -> None:
        """`known` has every piece that there has been, each at its present home."""
        self._tracker = tracker
        self._known = known
        held = tracker.held if len(tracker.held) == 1 else ()
        self.awaited = sorted(
            (known[name] for name in tracker.awaited),
            key=lambda piece: (piece.name not in held, piece.home in tracker.suspects),
        )
        """First the piece in the hand, and last those whose squares are not free yet."""
        standing = tracker.standing
        self._origins = {piece.name: standing[piece.name] for piece in self.awaited if piece.name in standing}

    def lights(self) -> Layer:
        """One errand of each colour is lit from start to goal, so the lights say which piece is meant."""
        first = list({piece.colour: piece for piece in reversed(self.awaited)}.values())
        later = {
            square: Light(piece.colour.dimmed(FAINT))
            for piece in self.awaited
            for square in SquareSet.of(piece.home, self._origins.get(piece.name))
        }
        starts: dict[Square, Light] = {}
        trails: dict[Square, Light] = {}
        for piece in first:
            if piece.home and (origin := self._origins.get(piece.name)):
                starts[origin] = pulsing(piece)
                way = between(origin, piece.home) - self._tracker.occupied
                trails |= dict.fromkeys(way, Light(piece.colour.dimmed(FAINT)))
        strays = dict.fromkeys(self._tracker.in_the_way - SquareSet(self._origins.values()), WRONG)
        return stacked(strays, starts, calling(first), later, trails)

    def hint(self) -> str:
        tracker = self._tracker
        errands = [_fetch(piece, self._origins.get(piece.name)) for piece in self.awaited]
        to_clear = tracker.in_the_way - SquareSet(self._origins.values())
        for name in sorted(tracker.gone.intersection(self._known), key=str):
            piece, for_good = self._known[str(name)], name not in tracker.homes
            if for_good or tracker.alike:
                squares = SquareSet(at for at, suspects in tracker.suspects.items() if name in suspects)
                where = " or ".join(square.name for square in squares) if len(squares) < 3 else "the board"
                errands.append(f"take {piece.title} off {where}{' for good' * for_good}")
                to_clear -= squares
        if len(errands) > MOST_ERRANDS + 1:
            errands[MOST_ERRANDS:] = [f"then {len(errands) - MOST_ERRANDS} more"]
        if len(to_clear) > MOST_TO_CLEAR:
            errands.append(f"clear the {len(to_clear)} squares that blink red")
        elif to_clear:
            errands.append(f"clear {', '.join(square.name for square in to_clear)}")
        return f"To go on at the board, {'; '.join(errands)}."


def _fetch(piece: Piece, origin: Square | None) -> str:
    return (
        f"move {piece.title} from {origin} to {piece.home}"
        if origin
        else f"put {piece.title} on {piece.home}"
    )
