"""`table.sqlite`: the join code and the paired screens. Its lock keeps a second `play` off the data."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from hushboard.errors import UserError
from hushboard.files.saving import OWNERS_FILE, make_folder
from hushboard.table.saves.database import (
    MAKE_ROOM,
    cause_of,
    connect,
    is_damage,
    result_code,
    settle,
    transaction,
)

NAME = "table.sqlite"
FORMAT = 1


class DoorFile:
    def __init__(self, data: Path, new_code: str) -> None:
        """`new_code` becomes the join code if there is none yet. Raises UserError."""
        path = data / NAME
        with _explained(path), ExitStack() as on_failure:
            make_folder(data)
            # Closing a file drops its process's locks on it, so one that is there is left to SQLite.
            if not path.exists():
                path.touch(OWNERS_FILE)
            self._connection = database = on_failure.enter_context(closing(connect(path, exclusive=True)))
            (found,) = database.execute("PRAGMA user_version").fetchone()
            if found > FORMAT:
                raise UserError(f"{path}: was saved by a newer Hushboard. Update Hushboard, or delete it.")
            if not found:
                _begin(database, new_code)
            self.join_code = str(
                database.execute("SELECT max(code) FROM join_code").fetchone()[0] or new_code
            )
            self.screens = {device for (device,) in database.execute("SELECT device FROM screens")}
            on_failure.pop_all()
        settle(database)

    def pair(self, device: str) -> None:
        with transaction(self._connection) as database:
            database.execute("REPLACE INTO screens (device) VALUES (?)", (device,))
        settle(database)
        self.screens.add(device)

    def close(self) -> None:
        self._connection.close()


def refuse_if_in_use(data: Path) -> None:
    """For asking early: a second `play` would else complain of the port or the board that the first has."""
    if os.path.exists(data / NAME):
        with _explained(data / NAME):
            connect(data / NAME, exclusive=True).close()


def _begin(database: sqlite3.Connection, code: str) -> None:
    with database:
        database.execute("BEGIN IMMEDIATE")
        database.execute("CREATE TABLE join_code (code TEXT)")
        database.execute("CREATE TABLE screens (device TEXT PRIMARY KEY)")
        database.execute("INSERT INTO join_code (code) VALUES (?)", (code,))
        database.execute(f"PRAGMA user_version = {FORMAT}")


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        if result_code(error) == sqlite3.SQLITE_BUSY:
            text = f"{path.parent}: another `hushboard play` is using it. Stop that, or use another --data."
        elif is_damage(error):
            text = f"{path}: is damaged. It holds only the join code and the paired screens: delete it."
        else:
            text = (
                f"{path.parent}: games cannot be saved there ({cause_of(error)}). "
                f"{MAKE_ROOM} Or name another folder with --data."
            )
        raise UserError(text) from None
