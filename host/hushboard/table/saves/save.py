"""One saved game, in a SQLite file of its own: starting it, loading it and adding to it."""

import re
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Self

from hushboard.engine.match import Entry, Match
from hushboard.table.saves import database, save_format
from hushboard.table.saves.database import SaveError, transaction
from hushboard.table.saves.save_format import Damaged, Holder, Place, Unsupported

FOLDER = "games"
"""Within the data folder."""
_NAME = re.compile(r"([1-9][0-9]*)\.sqlite")


class Save:
    def __init__(self, path: Path, connection: sqlite3.Connection, is_on_the_table: bool = False) -> None:
        self.path = path
        self.id = int(path.stem)
        self._connection = connection
        self._is_on_the_table = is_on_the_table
        self._holders: dict[str, Holder] = {}
        self._games_version = 0
        self._settled_at: int | None = None
        with reading(path), ExitStack() as on_failure:
            on_failure.callback(connection.close)
            self.started, self.place, self.hints = save_format.read_heading(connection)
            on_failure.pop_all()

    @classmethod
    def create(cls, folder: Path, match: Match, holders: Mapping[str, Holder], hints: bool = False) -> Self:
        """Saves a game that has just been dealt, and from then on each of its entries."""
        path = folder / f"{_next_number(folder)}.sqlite"
        try:
            database.create(path, lambda new: save_format.write_game(new, match, holders, hints))
            save = cls(path, database.connect(path), is_on_the_table=True)
        except (sqlite3.Error, OSError, SaveError) as error:
            for each in (path, *database.files_beside(path)):
                with suppress(OSError):
                    each.unlink()
            cause = error.__cause__ if isinstance(error.__cause__, Exception) else error
            raise database.cannot_save(cause) from error
        save._holders, match.save = dict(holders), save.append
        return save

    @classmethod
    def open(cls, path: Path) -> Self:
        with reading(path):
            return cls(path, database.connect(path))

    @classmethod
    def open_to_read(cls, path: Path, copy: Path | None = None) -> Self:
        """Given a `copy`, it opens that, and `path` only names the game."""
        with reading(path):
            return cls(path, database.connect_to_read(copy or path))

    @classmethod
    def resume(cls, path: Path) -> tuple[Match, Self]:
        save = cls.open(path)
        with ExitStack() as on_failure:
            on_failure.callback(save.close)
            match = save.load()
            on_failure.pop_all()
        save._is_on_the_table = True
        # On a full disk the game can still be looked at, and its first move says what is wrong.
        with suppress(SaveError):
            save._move_to(Place.ON_THE_TABLE)
        return match, save

    def load(self) -> Match:
        with reading(self.path):
            match = save_format.read_match(self._connection)
            self._holders = save_format.read_holders(self._connection, match)
        self._games_version, match.save = match.rules.version, self.append
        return match

    def holders(self) -> dict[str, Holder]:
        """As they were when it was made or loaded."""
        return self._holders

    def append(self, entry: Entry) -> None:
        with transaction(self._connection):
            save_format.write_entry(self._connection, entry)
            save_format.write_version(self._connection, self._games_version)
            if self._is_on_the_table and self.place is Place.PUT_ASIDE:
                save_format.write_place(self._connection, Place.ON_THE_TABLE)

    def seat(self, seat: str, holder: Holder) -> None:
        with transaction(self._connection):
            save_format.write_holder(self._connection, seat, holder)

    def settle(self) -> None:
        """After this the one file holds the whole game. The lights need not wait for it, but screens do."""
        if self._settled_at != self._connection.total_changes:
            self._settled_at = self._connection.total_changes
            database.settle(self._connection)

    def retire(self) -> None:
        """It stays on disk, but is no longer offered for resuming."""
        self._move_to(Place.CLOSED)

    def close(self) -> None:
        if self._is_on_the_table and self.place is not Place.CLOSED:
            with suppress(SaveError):
                self._move_to(Place.PUT_ASIDE)
        self._connection.close()

    def _move_to(self, place: Place) -> None:
        with transaction(self._connection):
            save_format.write_place(self._connection, place)
        self.place = place


def save_paths(folder: Path) -> dict[int, Path]:
    """By number, the newest last."""
    paths = {int(path.stem): path for path in folder.glob("*.sqlite") if _NAME.fullmatch(path.name)}
    return dict(sorted(paths.items()))


def _next_number(folder: Path) -> int:
    """Past any log or renamed save too, which a new game of that number would mix with."""
    found = (_NAME.match(path.name) for path in folder.glob("*.sqlite*"))
    return max((int(name[1]) for name in found if name), default=0) + 1


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Makes a SaveError of any failure. It quotes nothing from the save, since the table screen shows it."""
    try:
        yield
    except SaveError:
        raise
    except Unsupported as error:
        raise SaveError(f"{path}: {error}") from None
    except Exception as error:  # A damaged file can hold anything in any column.
        if not database.is_damage(error):
            cause = database.cause_of(error)
            raise SaveError(f"{path}: cannot be opened ({cause}). {database.MAKE_ROOM}") from error
        code = database.result_code(error)
        quotes_nothing = isinstance(error, Damaged) or code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
        raise SaveError(
            f"{path}: cannot be read ({error if quotes_nothing else 'its contents are damaged'}). "
            f"Move it away, with any {database.log_of(path).name}, and put back a copy if you have one."
        ) from None
