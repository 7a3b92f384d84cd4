"""Saved games: one SQLite file each, holding the set-up, the dice key, the events and the seats."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple, Self

import msgspec

from hushboard.engine.catalogue import games
from hushboard.engine.codec import decode_squares, encode
from hushboard.engine.contract import Setup
from hushboard.engine.match import Entry, Match, Step, Undo
from hushboard.table.database import SaveError, cannot_save, connect, transaction

FORMAT = 1
_SCHEMA = (
    "CREATE TABLE game (name TEXT, version INTEGER, setup TEXT, key BLOB, started TEXT, closed INTEGER)",
    "CREATE TABLE entries (number INTEGER PRIMARY KEY, entry TEXT NOT NULL)",
    "CREATE TABLE seats (seat TEXT PRIMARY KEY, device TEXT, bot TEXT)",
    f"PRAGMA user_version = {FORMAT}",
)


class Holder(NamedTuple):
    """A phone, a bot, or nobody."""

    device: str | None = None
    bot: str | None = None


class Save:
    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self.path = path
        self.id = int(path.stem)
        self._connection = connection

    @classmethod
    def create(cls, folder: Path, match: Match, holders: Mapping[str, Holder]) -> Self:
        """Saves a game that has just been dealt, and from then on each of its entries."""
        path = folder / f"{max((int(path.stem) for path in save_paths(folder)), default=0) + 1}.sqlite"
        try:
            save = cls(path, connect(path))
        except (sqlite3.Error, OSError) as error:
            raise cannot_save(error) from error
        try:
            save._begin(match, holders)
        except SaveError:
            save.close()
            path.unlink()
            raise
        match.save = save.append
        return save

    @classmethod
    def open(cls, path: Path, copy: Path | None = None) -> Self:
        """Given a `copy`, it opens that, and `path` only names the game."""
        try:
            connection = connect(copy or path)
        except (sqlite3.Error, OSError) as error:
            raise damaged(path, error) from error
        save = cls(path, connection)
        try:
            if save._rows("PRAGMA user_version")[0][0] > FORMAT:
                raise _too_new(path)
        except SaveError:
            save.close()
            raise
        return save

    @property
    def started(self) -> str:
        return str(self._game("started")[0])

    @property
    def retired(self) -> bool:
        return bool(self._game("closed")[0])

    def load(self) -> Match:
        """Applies the events, and never judges them again."""
        name, version, setup, key = self._game("name, version, setup, key")
        if name not in games():
            raise SaveError(
                f"{self.path}: is a game of {name}, which is not installed. Install it to resume."
            )
        rules = games()[name]
        if version > rules.version:
            raise _too_new(self.path)
        shape: Any = Step[rules.events] | Undo[rules.events]  # type: ignore[name-defined]
        decoder = msgspec.json.Decoder(shape, dec_hook=decode_squares)
        try:
            entries = [
                decoder.decode(text) for (text,) in self._rows("SELECT entry FROM entries ORDER BY number")
            ]
            return Match(rules, msgspec.json.decode(setup, type=Setup), key, entries, self.append)
        except msgspec.DecodeError as error:
            raise damaged(self.path, error) from error

    def holders(self) -> dict[str, Holder]:
        return {seat: Holder(*holder) for seat, *holder in self._rows("SELECT seat, device, bot FROM seats")}

    def append(self, entry: Entry) -> None:
        with transaction(self._connection):
            self._insert(entry)

    def seat(self, seat: str, holder: Holder) -> None:
        with transaction(self._connection) as database:
            database.execute("REPLACE INTO seats VALUES (?, ?, ?)", (seat, *holder))

    def retire(self) -> None:
        """It stays on disk, but is no longer offered for resuming."""
        with transaction(self._connection) as database:
            database.execute("UPDATE game SET closed = 1")

    def close(self) -> None:
        self._connection.close()

    def _begin(self, match: Match, holders: Mapping[str, Holder]) -> None:
        started = datetime.now(UTC).isoformat(timespec="seconds")
        game = (match.rules.name, match.rules.version, encode(match.setup).decode(), match.key, started)
        with transaction(self._connection) as database:
            for statement in _SCHEMA:
                database.execute(statement)
            database.execute("INSERT INTO game VALUES (?, ?, ?, ?, ?, 0)", game)
            for step in match.steps:
                self._insert(step)
            for seat, holder in holders.items():
                database.execute("INSERT INTO seats VALUES (?, ?, ?)", (seat, *holder))

    def _insert(self, entry: Entry) -> None:
        self._connection.execute("INSERT INTO entries (entry) VALUES (?)", (encode(entry).decode(),))

    def _game(self, columns: str) -> Any:
        rows = self._rows(f"SELECT {columns} FROM game")
        if not rows:
            raise damaged(self.path, "it names no game")
        return rows[0]

    def _rows(self, query: str) -> list[Any]:
        try:
            return self._connection.execute(query).fetchall()
        except sqlite3.Error as error:
            raise damaged(self.path, error) from error


class Unfinished(msgspec.Struct, frozen=True):
    id: int
    title: str
    map: str
    started: str
    round: int


def unfinished(folder: Path) -> Iterator[Unfinished | SaveError]:
    """The newest first. A save that cannot be read stands in the list as its error."""
    for path in sorted(save_paths(folder), key=lambda path: -int(path.stem)):
        try:
            with closing(Save.open(path)) as save:
                if not save.retired and not (match := save.load()).result:
                    round_number = match.rules.scene(match.public).round
                    yield Unfinished(
                        save.id, match.rules.title, match.setup.map.name, save.started, round_number
                    )
        except SaveError as error:
            yield error


def save_paths(folder: Path) -> list[Path]:
    return [path for path in folder.glob("*.sqlite") if path.stem.isdecimal()]


def damaged(path: Path, cause: object) -> SaveError:
    return SaveError(f"{path}: cannot be read ({cause}). Restore it from a backup or move it away.")


def _too_new(path: Path) -> SaveError:
    return SaveError(f"{path}: was saved by a newer Hushboard. Update Hushboard to resume it.")
