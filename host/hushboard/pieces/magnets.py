"""Who each magnet can be. A name is struck off only when the reeds or the players rule it out."""

from collections.abc import Iterable, Mapping
from copy import copy
from itertools import count
from typing import Self

from hushboard.grid.square import Square

Suspect = str | int
"""A piece by name, or a magnet from beside the board by its place in the order of arrival, from 0."""
Suspects = frozenset[Suspect]


def are_newcomers(suspects: Suspects) -> bool:
    return all(isinstance(who, int) for who in suspects)


class Magnets:
    """There are as many magnets as suspects, so those that are not on the board are in the air."""

    def __init__(self, named: Mapping[Square, str]) -> None:
        self.on: dict[Square, Suspects] = {square: frozenset([name]) for square, name in named.items()}
        """The latest to have been set down is last."""
        self.aloft: Suspects = frozenset()
        """All who may be in the air."""

    @property
    def on_the_board(self) -> Suspects:
        return frozenset().union(*self.on.values())

    @property
    def everyone(self) -> Suspects:
        return self.aloft | self.on_the_board

    def copy(self) -> Self:
        twin = copy(self)
        twin.on = dict(self.on)
        return twin

    def lift(self, square: Square) -> None:
        self.aloft |= self.on.pop(square)

    def place(self, square: Square) -> None:
        """One of those in the air, or else a newcomer."""
        self.put(square, self.aloft or self._newcomer())

    def put(self, square: Square, suspects: Suspects) -> None:
        self.on[square] = suspects
        self._deduce()

    def place_unseen(self, squares: Iterable[Square]) -> None:
        """In an order that nobody knows."""
        squares = list(squares)
        while len(self.everyone) < len(self.on) + len(squares):
            self.aloft |= self._newcomer()
        self.on |= dict.fromkeys(squares, self.aloft)
        self._deduce()

    def hold(self, suspects: Iterable[Suspect]) -> None:
        self.aloft = self.aloft.union(suspects)
        self._deduce()

    def put_aside(self, suspects: Suspects) -> None:
        """They are beside the board, so no magnet is one of them."""
        self._replace(suspects, frozenset())
        self._deduce()

    def rename(self, old: str, new: str) -> None:
        self._replace(frozenset([old]), frozenset([new]))

    def unname(self, name: str) -> None:
        self._replace(frozenset([name]), self._newcomer())

    def name(self, named: Mapping[str, Square]) -> None:
        """The players' word, which outranks the reeds'."""
        before = self.everyone
        for name, square in named.items():
            taken_for, alone = self.on[square], frozenset([name])
            if name in taken_for:
                self._replace(alone, frozenset())
            elif name in self.everyone:
                self._replace(alone, taken_for)
            elif len(taken_for) > 1 or not are_newcomers(taken_for):
                self.aloft |= taken_for
            self.on[square] = alone
        self._deduce()
        if are_newcomers(self.aloft):
            self.put_aside(self.aloft - self.on_the_board)
        self._close_ranks([who for who in before - self.everyone if isinstance(who, int)])

    def _newcomer(self) -> Suspects:
        everyone = self.everyone
        return frozenset([next(place for place in count() if place not in everyone)])

    def _close_ranks(self, named: list[int]) -> None:
        def moved_up(suspects: Suspects) -> Suspects:
            return frozenset(
                who - sum(place < who for place in named) if isinstance(who, int) else who for who in suspects
            )

        if named:
            self.on = {square: moved_up(suspects) for square, suspects in self.on.items()}
            self.aloft = moved_up(self.aloft)

    def _replace(self, old: Suspects, new: Suspects) -> None:
        self.on = {square: whos - old | new if whos & old else whos for square, whos in self.on.items()}
        self.aloft = self.aloft - old | new if self.aloft & old else self.aloft

    def _deduce(self) -> None:
        """A piece that is known to be one magnet is no other."""
        known: set[Suspect] = set()
        doubtful = list(self.on)
        while doubtful:
            open_cases, doubtful = doubtful, []
            for square in open_cases:
                suspects = self.on[square]
                if not known.isdisjoint(suspects):
                    self.on[square] = suspects = suspects - known or self._newcomer()
                if len(suspects) == 1:
                    known |= suspects
                else:
                    doubtful.append(square)
            if len(doubtful) == len(open_cases):
                break
        in_the_air = len(self.everyone) > len(self.on)
        self.aloft = self.aloft.difference(known) if in_the_air else frozenset()
