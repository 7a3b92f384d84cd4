"""Which games he plays."""

from contextlib import closing, contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tests.pieces.clumsy.player import Clumsy
from tests.pieces.clumsy.witness import WatchedBoard
from tests.table.room import Room

ON_LARGE_MAPS = 0.03
# Each move waits for the disk, which shows nothing here.
IN_MEMORY = "/dev/shm" if Path("/dev/shm").is_dir() else None


class Evening(NamedTuple):
    game: str
    small_map: str
    large_map: str
    players: range
    share: int
    """Of 20 games in the long run. The longest game is played least."""
    options: tuple[dict, ...] = ({},)


EVENINGS = {
    "specter-ops basic": Evening("specter-ops", "courtyard", "depot", range(2, 5), 4, ({}, {"dice": "real"})),
    "specter-ops full": Evening(
        "specter-ops",
        "courtyard",
        "depot",
        range(2, 6),
        4,
        ({"rules": "full"}, {"rules": "full", "dice": "real"}),
    ),
    "night-raid": Evening("night-raid", "toll-house", "dig-site", range(2, 3), 5),
    "hunger-games": Evening("hunger-games", "pit", "arena", range(2, 5), 5),
    "x-files": Evening("x-files", "field-office", "coast-to-coast", range(2, 6), 2, ({}, {"hands": "open"})),
}

ROTA = [name for name, evening in EVENINGS.items() for _ in range(evening.share)]


@contextmanager
def seated(name, seed):
    """The player, at a game that has just begun."""
    evening, rng = EVENINGS[name], Random(f"{name} {seed}")
    is_large = rng.random() < ON_LARGE_MAPS
    board = WatchedBoard("full" if is_large else "starter")
    game_map = evening.large_map if is_large else evening.small_map
    with (
        TemporaryDirectory(dir=IN_MEMORY) as data,
        closing(Room(Path(data), evening.game, board, game_map, seed)) as room,
    ):
        room.begin(rng.choice(evening.players), rng.choice(evening.options))
        player = Clumsy(room, rng)
        player.seen["games on a large map"] += is_large
        yield player


def play(name, seed):
    """One whole game. Returns a count of all that happened in it."""
    with seated(name, seed) as player:
        return player.play()
