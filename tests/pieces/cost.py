"""What a reed change costs, from the tracker to the lights: `python -m tests.pieces.cost`."""

from random import Random
from statistics import median, quantiles
from time import thread_time

from hushboard.engine.catalogue import games
from hushboard.grid.square_set import SquareSet
from tests.pieces.clumsy import Clumsy
from tests.pieces.positions import positions

POSITIONS = 300


def reed_ms(handling, square, closed):
    began = thread_time()
    handling.reed_changed(square, closed)
    handling.lights()
    return 1000 * (thread_time() - began)


def in_random_play(rules):
    """One piece is lifted, set down nearby and taken back."""
    rng = Random(0)
    for handling, clock, free in positions(rules, POSITIONS, rng):
        origin = rng.choice(list(handling.tracker.occupied))
        to = rng.choice(list(SquareSet.around(origin, 2) & free or free))
        for square, closed in ((origin, False), (to, True), (to, False), (origin, True)):
            yield reed_ms(handling, square, closed)
            clock.advance(1)


def with_thirty_look_alikes():
    times = []
    for seed in range(20):
        player = Clumsy(seed)
        table = player.table

        def reed(square, closed, then, table=table):
            times.append(reed_ms(table.handling, square, closed))
            table.clock.advance(then)

        table.reed = reed
        for _ in range(25):
            player.activation()
    return times


def report(what, times):
    worst = quantiles(times, n=100)[-1]
    print(f"{what}: median {median(times):.2f} ms, 99th percentile {worst:.2f} ms, of {len(times):,}")


if __name__ == "__main__":
    report("The clumsy player", with_thirty_look_alikes())
    for rules in games().values():
        if rules.hands:
            report(rules.title, list(in_random_play(rules)))
