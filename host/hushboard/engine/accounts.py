"""Who went where: every account of a position that both the reeds and the game allow."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from hushboard.engine.hands import Piece, Position, Suspect, listed
from hushboard.grid.square import Square
from hushboard.grid.square_set import NOWHERE, SquareSet

MOST_ACCOUNTS = 24
"""Enough for four pieces that were all in the air at once."""
MOST_TRIES = 400


@dataclass(frozen=True)
class Allowed:
    """The game's word on each piece by itself. Rules about several, such as how many, are for its `check`."""

    ends: Callable[[str], SquareSet]
    """Where a piece may move to or join. Include squares that others may leave. Staying is always allowed."""
    leaving: Collection[str] = ()
    """Pieces that may be taken off the board."""
    joining: Sequence[str] = ()
    """Pieces that may come from beside the board."""
    in_order: bool = True
    """They are asked for one by one, and the first to arrive is the first named. Otherwise any may come."""


@dataclass(frozen=True)
class Account:
    moved: Mapping[str, Square] = field(default_factory=dict)
    """The first to have been set down first."""
    joined: Mapping[str, Square] = field(default_factory=dict)
    left: tuple[str, ...] = ()
    stayed: Mapping[str, Square] = field(default_factory=dict)
    """Pieces that it takes to be back at home, though the reeds cannot tell."""

    @property
    def magnets(self) -> dict[str, Square]:
        """For `Reading.magnets`."""
        return {**self.moved, **self.joined, **self.stayed}

    def __bool__(self) -> bool:
        return bool(self.moved or self.joined or self.left)


@dataclass(frozen=True)
class Accounts:
    possible: tuple[Account, ...] = ()
    """All of them or none, the likeliest first. One in which nothing has changed is false."""
    certain: bool = False
    """There is one, and the reeds vouch for it. Only then may its reading be `obvious`."""
    wrong: SquareSet = NOWHERE
    """Magnets that cannot stay, or that are too mixed up to ask about."""
    in_the_air: tuple[str, ...] = ()
    """Pieces that may be in somebody's hand, for lighting their reach."""
    next_to_join: str | None = None
    """The piece to ask for, if they join in order."""
    too_many: bool = False
    hint: str = ""
    """What stands in the way of a certain account, and what to do about it."""


def accounts(pieces: Sequence[Piece], position: Position, allowed: Allowed) -> Accounts:
    return _Inquiry(pieces, position, allowed).conclude()


class _Inquiry:
    def __init__(self, pieces: Sequence[Piece], position: Position, allowed: Allowed) -> None:
        self._allowed = allowed
        self._titles = {piece.name: piece.title for piece in pieces}
        self._homes = {piece.name: piece.home for piece in pieces if piece.home}
        self._zones = {piece.name: piece.zone for piece in pieces}
        self._suspects = suspects = position.suspects()
        named = {*position.lifted, *position.held, *(who for whos in suspects.values() for who in whos)}
        self._handled = [name for name in self._homes if name in named]
        self._must_stand = {name for name in self._handled if name not in allowed.leaving}
        self._plain = {square: self._names(whos) for square, whos in suspects.items()}
        self._sure = {names[0] for at, names in self._plain.items() if self._is_sure(at)}
        self._ends: dict[str, SquareSet] = {}
        self._tries = 0
        self._in_the_air = position.in_the_air()
        arrived = {name for names in self._plain.values() for name in names}
        self._arrived = [name for name in allowed.joining if name in arrived]
        self._waiting = [name for name in allowed.joining if name not in arrived]
        # No reed can tell the piece in one hand from one that the other brings onto the board.
        self._joiners = self._arrived + self._waiting[: len(self._handled) - len(self._must_stand)]
        self._mistakable = [
            square
            for square, names in self._plain.items()
            if any(name in self._homes for name in names)
            and any(self._may_end(name, square) for name in self._any_joiner)
        ]
        """Magnets that were taken for a piece of the board's, but may have come from beside it."""

    @property
    def _any_joiner(self) -> Sequence[str]:
        return self._joiners if self._allowed.in_order else self._allowed.joining

    def conclude(self) -> Accounts:
        options = {square: self._options(square) for square in self._suspects}
        wrong = SquareSet(square for square, names in options.items() if not names)
        doubtful = SquareSet(square for square in options if not self._is_sure(square))
        waits = any(name in self._must_stand for name in self._in_the_air)
        found: list[Account] = []
        if not wrong and len(self._must_stand) <= len(options):
            fewest_first = sorted(options.items(), key=lambda option: len(option[1]))
            found = list(islice(self._search(fewest_first, {}), MOST_ACCOUNTS + 1))
        too_many = len(found) > MOST_ACCOUNTS or self._tries > MOST_TRIES
        if too_many or not (found or wrong or waits):
            astray = options if too_many else doubtful
            found, wrong = [], SquareSet(at for at in astray if not self._may_be_at_home(at))
        certain = len(found) == 1 and not doubtful and self._is_plain(found[0])
        found.sort(key=self._unlikeliness)
        all_is_well = certain or (found and not found[0] and not doubtful)
        return Accounts(
            possible=tuple(found),
            certain=certain,
            wrong=wrong,
            in_the_air=self._in_the_air,
            next_to_join=next(iter(self._waiting), None) if self._allowed.in_order else None,
            too_many=too_many,
            hint="" if all_is_well else self._hint(found, wrong, too_many),
        )

    def _names(self, suspects: Sequence[Suspect]) -> list[str]:
        joining, names = self._allowed.joining, list[str]()
        for who in suspects:
            if isinstance(who, str):
                names.append(who)
            else:
                names += joining[who : who + 1] if self._allowed.in_order else joining
        return list(dict.fromkeys(names))

    def _is_sure(self, square: Square) -> bool:
        return len(self._suspects[square]) == len(self._plain[square]) == 1

    def _may_be_at_home(self, square: Square) -> bool:
        return any(self._is_home(name, square) for name in self._plain[square])

    def _is_home(self, name: str, square: Square) -> bool:
        return name in self._homes and (square is self._homes[name] or square in self._zones[name])

    def _options(self, square: Square) -> list[str]:
        names = self._plain[square]
        if square in self._mistakable:
            names = [*names, *self._any_joiner]
        if self._mistakable and (places := [who for who in self._suspects[square] if isinstance(who, int)]):
            later = self._allowed.joining[min(places) : max(places) + len(self._mistakable) + 1]
            names = [*names, *self._handled, *(name for name in later if name in self._joiners)]
        if not self._plain[square]:
            # A magnet that rests across two squares, or drops beside a lifted piece, passes for a newcomer.
            names = [*names, *self._in_the_air, *self._waiting]
        return [name for name in dict.fromkeys(names) if self._may_end(name, square)]

    def _may_end(self, name: str, square: Square) -> bool:
        if self._is_home(name, square):
            return True
        if name not in self._ends:
            self._ends[name] = self._allowed.ends(name)
        return square in self._ends[name]

    def _search(self, rest: list[tuple[Square, list[str]]], taken: dict[str, Square]) -> Iterator[Account]:
        self._tries += 1
        if self._tries > MOST_TRIES or len(self._must_stand - taken.keys()) > len(rest):
            return
        if not rest:
            if not self._jumps_the_queue(taken):
                yield self._account(taken)
            return
        square, names = rest[0]
        for name in names:
            if name not in taken:
                yield from self._search(rest[1:], taken | {name: square})

    def _jumps_the_queue(self, taken: Mapping[str, Square]) -> bool:
        joined = [name in taken for name in self._joiners]
        return self._allowed.in_order and joined != sorted(joined, reverse=True)

    def _account(self, taken: Mapping[str, Square]) -> Account:
        homes, who = self._homes, {square: name for name, square in taken.items()}
        stand = {who[square]: square for square in self._suspects}
        return Account(
            moved={name: at for name, at in stand.items() if name in homes and not self._is_home(name, at)},
            joined={name: taken[name] for name in self._allowed.joining if name in taken},
            left=tuple(name for name in self._handled if name not in taken),
            stayed={
                name: at for name, at in stand.items() if self._is_home(name, at) and name not in self._sure
            },
        )

    def _is_plain(self, account: Account) -> bool:
        """Not if a piece that is due may have come down first, with the one that moves still in a hand."""
        due = self._waiting[:1] if self._allowed.in_order else self._waiting
        may_have_joined = any(self._may_end(name, at) for name in due for at in account.moved.values())
        return not (account.left or may_have_joined or self._surprises(account))

    def _surprises(self, account: Account) -> int:
        return sum(name not in self._plain[square] for name, square in account.magnets.items())

    def _unlikeliness(self, account: Account) -> tuple[int, int, int]:
        journeys = [(self._homes[name], to) for name, to in account.moved.items()]
        travel = sum((to.column - home.column) ** 2 + (to.row - home.row) ** 2 for home, to in journeys)
        return self._surprises(account), len(journeys), travel

    def _hint(self, found: Sequence[Account], wrong: SquareSet, too_many: bool) -> str:
        if too_many:
            return "Too many pieces are mixed up. Hold Next, put them back, and move them one at a time."
        if wrong:
            return self._objection(next(iter(wrong)))
        if found and not all(account.left for account in found):
            return "The board cannot tell which piece is which. Press Next until the right move is lit."
        titles = [self._titles[name] for name in self._in_the_air]
        if not titles:
            return "No move leaves the pieces like this. Put them back, and move them one at a time."
        aloft = len(self._handled) - len(self._suspects)
        who = "what you are holding" if 0 < aloft < len(titles) else listed(titles)
        return f"Set {who} down{', or press Next to take a piece off for good' * bool(found)}."

    def _objection(self, square: Square) -> str:
        if not self._is_sure(square):
            return f"No move ends with that piece on {square}. Put it back, or take it off the board."
        (name,) = self._plain[square]
        remedy = f"Put it back on {self._homes[name]}" if name in self._homes else "Move it to a lit square"
        return f"{square} is no place for {self._titles.get(name, name)} now. {remedy}."
