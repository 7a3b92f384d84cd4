"""The long run: `python -m tests.pieces.clumsy 1000`. A second number is the first game's seed."""

import sys
import time
import traceback
from collections import Counter
from multiprocessing import Pool

from tests.pieces.clumsy.evenings import ROTA, play


def play_one(seed):
    name, began = ROTA[seed % len(ROTA)], time.process_time()
    try:
        seen, fault = play(name, seed), None
    except Exception:
        seen, fault = Counter(), f"{name}, seed {seed}:\n{traceback.format_exc()}"
    return name, seen, fault, time.process_time() - began


def main(count=1000, first=0):
    games, happened, faults, seconds = Counter(), Counter(), 0, 0
    with Pool() as pool:
        for name, seen, fault, took in pool.imap_unordered(play_one, range(first, first + count)):
            games[name] += 1
            happened += seen
            seconds += took
            if fault:
                faults += 1
                print(fault, flush=True)
    for what, times in (*games.most_common(), *sorted(happened.items())):
        print(f"{times:>8,} {what}")
    print(f"{faults} of {count:,} games had a fault, in {seconds:.0f} s of processor time.")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
