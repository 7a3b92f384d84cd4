"""A seeded player who knows which magnet is which, fumbles, and does what the table tells him."""

import re
from collections import Counter
from random import Random

from hushboard.grid.square import Square
from hushboard.grid.square_set import SquareSet
from tests.pieces.skirmish import MOST_MOVED, Evening, State, ends

FIELD = SquareSet.rectangle(10, 10)
STRAY = "a fridge magnet"


class Clumsy:
    def __init__(self, seed):
        self.rng = Random(seed)
        self.board = {at: str(n) for n, at in enumerate(self.rng.sample(list(FIELD), 30), 1)}
        """The truth."""
        self.table = Evening(State(self.truth, field=FIELD))
        self.recruits = (str(number) for number in range(31, 1000))
        self.seen = Counter()

    @property
    def truth(self):
        return {name: at for at, name in self.board.items()}

    def activation(self):
        rng = self.rng
        if rng.random() < 0.25:
            self.table.report(wounded=tuple(rng.sample(list(self.truth), 2)))
        if len(self.board) < 30 and not self.table.state.due and rng.random() < 0.5:
            self.table.report(due=(next(self.recruits), next(self.recruits)))
        deeds = {
            self.carry: 8,
            self.slide: 5,
            self.juggle: 3,
            self.take_a_place: 2,
            self.bump: 3,
            self.stray: 1,
            self.join: 3,
            self.join_with_full_hands: 1,
            self.leave: 2,
            self.hear_news: 3,
            self.mix_up_errands: 1,
            self.sweep: 0.3,
            self.replug: 0.3,
        }
        for deed in rng.choices(list(deeds), list(deeds.values()), k=rng.randint(1, 4)):
            self.seen[deed.__name__] += 1
            is_last = deed()
            self.check_the_preview()
            if is_last:
                break
        self.finish()

    # Hands

    def up(self, square, then=None):
        self.table.reed(square, False, then or self.rng.uniform(0.2, 2))
        return self.board.pop(square)

    def down(self, name, square, then=None):
        self.board[square] = name
        self.table.reed(square, True, then or self.rng.uniform(0.3, 2))

    def anyone(self):
        return self.rng.choice(list(self.board))

    def free(self, near, steps=2):
        taken = SquareSet(self.board)
        return self.rng.choice(list((SquareSet.around(near, steps) & FIELD) - taken or FIELD - taken))

    def carry(self):
        origin = self.anyone()
        name, to = self.up(origin), self.free(origin)
        if self.rng.random() < 0.3:
            self.down(name, to, 0.03)
            self.up(to, 0.03)
        self.down(name, to)

    def slide(self):
        at = self.anyone()
        for _ in range(3):
            to, rest = self.free(at, 1), self.rng.uniform(0.1, 3)
            if at.distance_to(to) == 1 and self.rng.random() < 0.5:
                self.down(self.board[at], to, self.rng.uniform(0.01, 0.2))
                self.up(at, rest)
            else:
                self.down(self.up(at, self.rng.uniform(0.01, 0.2)), to, rest)
            at = to
        self.table.clock.advance(0.3)

    def juggle(self):
        origins = self.rng.sample(list(self.board), 2)
        held = [(self.up(origin), origin) for origin in origins]
        for name, origin in self.rng.sample(held, 2):
            near = self.rng.choice([origin, origin, *origins])
            self.down(name, self.free(near, self.rng.choice([0, 2, 2])))

    def take_a_place(self):
        origin = self.anyone()
        first = self.up(origin)
        other = min(self.board, key=origin.distance_to)
        second = self.up(other)
        self.down(first, other)
        self.down(second, self.free(origin, self.rng.choice([0, 2])))

    def bump(self):
        origin = self.anyone()
        carried = self.up(origin) if self.rng.random() < 0.5 else None
        at = self.anyone()
        self.down(self.up(at, self.rng.choice([0.02, 0.1, 0.4, 1])), at)
        if carried:
            self.down(carried, self.free(origin))

    def stray(self):
        at = self.free(self.anyone())
        self.down(STRAY, at)
        self.up(at)

    def next_recruit(self):
        return next((name for name in self.table.state.due if name not in self.truth), None)

    def join(self):
        if name := self.next_recruit():
            self.down(name, self.free(self.anyone()))

    def join_with_full_hands(self):
        """As a move by itself. Amid other business, the table does not claim to offer the true reading."""
        if (name := self.next_recruit()) and self.truth == self.table.state.homes:
            origin = self.anyone()
            carried = self.up(origin)
            self.down(name, self.free(origin))
            self.down(carried, self.free(origin))
            return True
        return False

    def leave(self):
        if wounded := [name for name in self.table.state.wounded if name in self.truth]:
            self.up(self.truth[wounded[0]])

    def hear_news(self):
        homes = self.table.state.homes
        name = self.rng.choice(list(homes))
        off = [each for each in homes if each not in self.truth]
        taken = SquareSet(homes.values()) | SquareSet(self.board)
        to = self.rng.choice(list(FIELD - taken))
        if off:
            self.table.report(dict.fromkeys(off))
        else:
            self.table.report(self.rng.choice([{}, {name: None}, {name: to}, {next(self.recruits): to}]))
        self.run_errands()

    def mix_up_errands(self):
        """A phone moves two pieces, and he takes each to the other's goal."""
        homes = self.table.state.homes
        if self.truth == homes and not self.table.handling.can_confirm:
            names, goals = (
                self.rng.sample(list(homes), 2),
                self.rng.sample(list(FIELD - SquareSet(self.board)), 2),
            )
            self.table.report(dict(zip(names, goals, strict=True)))
            for name, goal in zip(names, reversed(goals), strict=True):
                self.down(self.up(self.truth[name]), goal)
            self.run_errands()

    def sweep(self):
        swept = [(self.up(at, 0.01), at) for at in self.rng.sample(list(self.board), self.rng.randint(3, 20))]
        self.table.clock.advance(3)
        for name, at in self.rng.sample(swept, len(swept)):
            self.down(name, at)

    def replug(self):
        self.table.handling.resume(SquareSet(self.board))

    # Doing as he is told

    def run_errands(self):
        """From the hint's words alone."""
        for _ in range(100):
            hint = self.table.hint
            if not hint.startswith("To go on"):
                return
            if self.truth == self.table.state.homes:
                assert "press Confirm" in hint
                self.table.press("confirm")
            elif not self.run_an_errand(hint):
                self.seen["put right by the screen"] += 1
                self.put_right()
        raise AssertionError(f"no way out of: {self.table.hint}")

    def run_an_errand(self, hint):
        truth = self.truth
        for name, to in re.findall(r"marker (\d+) (?:from \w+ to|on) (\w+)", hint):
            if Square.parse(to) not in self.board:
                self.down(self.up(truth[name]) if name in truth else name, Square.parse(to))
                return True
        for name in re.findall(r"take marker (\d+) off", hint):
            if name in truth:
                self.up(truth[name])
                return True
        return False

    def put_right(self):
        """As the screen's map has the pieces."""
        homes = self.table.state.homes
        for at in [at for at, name in self.board.items() if homes.get(name) is not at]:
            self.up(at)
        for name, at in homes.items():
            if at not in self.board:
                self.down(name, at)

    # What must hold

    def check_the_preview(self):
        lit = self.table.handling.lit
        assert lit is None or lit.action == self.truth, f"it guessed: {lit.text}"

    @property
    def is_legal(self):
        state, truth = self.table.state, self.truth
        moved = [name for name, at in truth.items() if state.homes.get(name, at) is not at]
        return (
            len(moved) <= MOST_MOVED
            and all(truth[name] in ends(state, name) for name in moved)
            and all(name in truth or name in state.wounded for name in state.homes)
        )

    def finish(self):
        table, truth = self.table, self.truth
        table.clock.advance(0.5)
        offers = [reading.action for reading in table.handling.gesture.readings]
        if truth in offers:
            self.seen["lit unasked" if table.handling.lit else "asked"] += 1
            while table.handling.lit is None or table.handling.lit.action != truth:
                table.press("next")
            table.press("confirm")
            assert table.state.homes == truth
        elif truth != table.state.homes:
            excused = "Too many" in table.hint or table.handling.can_confirm
            assert excused or not self.is_legal, f"the true move is not among {table.offers}: {table.hint}"
            self.seen["put back"] += 1
            table.press("next", held=True)
            self.run_errands()
        if table.handling.can_confirm and not table.preview:
            self.seen["checked"] += 1
            self.put_right()
            table.press("confirm")
        assert self.truth == table.state.homes
        assert dict(table.handling.tracker.standing) == self.truth, table.hint
        assert table.hint.startswith(("Move.", "Set down marker")), table.hint
