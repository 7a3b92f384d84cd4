"""SQLite files that survive a crash and that only their owner can read."""

import os
import sqlite3
import stat
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from hushboard.errors import UserError
from hushboard.files.saving import OWNERS_FILE, OWNERS_FOLDER, make_folder, write_whole

_BUSY_SECONDS = 0.5
_BESIDE = ("-wal", "-shm", "-journal")
_DAMAGE = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
MAKE_ROOM = "Free some disk space, or else check that this account may write there."


class SaveError(UserError):
    pass


def create(path: Path, fill: Callable[[sqlite3.Connection], None]) -> None:
    """Made in memory, so that no crash or full disk can leave half of it. Raises OSError."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as database:
        fill(database)
        make_folder(path.parent)
        write_whole(path, database.serialize(), OWNERS_FILE)


def connect(path: Path, exclusive: bool = False) -> sqlite3.Connection:
    """To write. With `exclusive` it is locked until it is closed, or the process ends in any way."""
    # SQLite gives the files that it makes beside this one the same mode.
    keep_private(path, *files_beside(path))
    connection = _open(path, "mode=rw")
    try:
        if exclusive:
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def connect_to_read(path: Path) -> sqlite3.Connection:
    """It changes nothing, however damaged the file is. Unless a crash left a log, it needs no disk space."""
    has_log = os.path.exists(log_of(path)) and os.path.getsize(path) > 0
    return _open(path, "mode=ro" if has_log else "mode=ro&immutable=1")


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
    try:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            yield connection
    except sqlite3.Error as error:
        raise cannot_save(error) from error


def settle(connection: sqlite3.Connection) -> None:
    """Carries the commits from the log into the file itself, and empties the log.

    SQLite drops a damaged log without a word, and people copy a file without its log. If this fails, the
    commits stay in the log.
    """
    with suppress(sqlite3.Error):
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()


def log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def files_beside(path: Path) -> list[Path]:
    return [path.with_name(path.name + suffix) for suffix in _BESIDE]


def keep_private(*paths: Path) -> None:
    """For what has come back from a backup with other modes. Some file systems have none."""
    for path in paths:
        with suppress(OSError):
            if (mode := stat.S_IMODE(path.stat().st_mode)) & ~OWNERS_FOLDER:
                path.chmod(mode & OWNERS_FOLDER)


def is_damage(error: Exception) -> bool:
    """As against trouble with the disk, which leaves the file as good as it was."""
    code = result_code(error)
    return not isinstance(error, OSError) and (code is None or code in _DAMAGE)


def result_code(error: Exception) -> int | None:
    """None unless SQLite itself raised it. Only then is its text sure to quote no row."""
    code: int | None = getattr(error, "sqlite_errorcode", None)
    return code and code & 0xFF


def cause_of(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)


def cannot_save(error: Exception) -> SaveError:
    cure = "Free some disk space on the host, and try again."
    if result_code(error) == sqlite3.SQLITE_BUSY:
        cure = "Close the other program that has the saved game open, and try again."
    return SaveError(f"That could not be saved ({cause_of(error)}), so nothing has changed. {cure}")


def _open(path: Path, query: str) -> sqlite3.Connection:
    uri = f"file:{quote(os.fsencode(path), safe='')}?{query}"
    return sqlite3.connect(uri, uri=True, timeout=_BUSY_SECONDS, isolation_level=None)
