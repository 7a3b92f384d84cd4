"""On a virtual board, nobody need carry out a move that was made on a screen or by a bot."""

from hushboard.grid.square import Square
from hushboard.grid.square_set import NOWHERE, SquareSet
from hushboard.pieces.layout import Homes
from hushboard.table.handling.handling import Handling
from hushboard.virtual import VirtualBoard


class Arranger:
    """The reeds report its moves some time later, like anyone's. So it moves nothing while any is due."""

    def __init__(self, virtual: VirtualBoard, masked: SquareSet, handling: Handling) -> None:
        self._virtual = virtual
        self._masked = masked
        self._handling = handling
        self._homes: Homes = {}
        """Where the game had the pieces when they were last arranged."""
        self._unreported = NOWHERE
        self.start_over()

    def start_over(self) -> None:
        """Until every piece is at home again, nothing that the reeds report is a player's move."""
        self._unreported, self._starting_over = NOWHERE, True

    def reed_changed(self, square: Square, occupied: bool) -> None:
        if self._starting_over and self._unreported == SquareSet.of(square):
            self._starting_over = False
            self._handling.trust()
        self._unreported -= SquareSet.of(square)
        if occupied:
            # Nothing slides here, however soon a neighbour is lifted.
            self._handling.tracker.pause()

    def arrange(self, reported: SquareSet) -> None:
        handling, tracker = self._handling, self._handling.tracker
        if self._unreported and tracker.homes != self._homes:
            self.start_over()
        # Its magnets have no faces, so any will do for the piece that is asked for.
        if self._starting_over:
            handling.trust()
        handling.trust_errands()
        handling.vouch(self._masked)  # No piece can be dragged off one untold.
        if self._unreported or reported != self._virtual.magnets - self._masked:
            return
        if tracker.following:
            awaited = SquareSet.of(*(tracker.homes[piece] for piece in tracker.awaited))
            self._move((tracker.occupied - tracker.in_the_way | awaited) - self._masked, reported)
        self._starting_over &= bool(self._unreported)

    def _move(self, wanted: SquareSet, standing: SquareSet) -> None:
        for square in standing - wanted:
            self._virtual.lift(square)
        for square in wanted - standing:
            self._virtual.place(square)
        self._homes = self._handling.tracker.homes
        self._unreported = (standing - wanted) | (wanted - standing)
