"""Who may come in: phones that know the join code, and table screens that were paired."""

import hashlib
import hmac
import secrets
import sqlite3
from collections import deque
from pathlib import Path

from hushboard.errors import UserError
from hushboard.table.basics import Clock, Refused
from hushboard.table.database import connect, transaction
from hushboard.table.guesses import Guesses

# No vowels, so that a code is never a word, and nothing that can be misread for another sign.
_ALPHABET = "BCDFGHJKMNPQRSTVWXZ23456789"
JOIN_CODE_LENGTH = 6
PAIRING_CODE_LENGTH = 8
REMEMBERED_PHONES = 1000


def device_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class Door:
    """It holds its file locked, which keeps a second `play` off the same data."""

    def __init__(self, data: Path, clock: Clock) -> None:
        self._join_guesses, self._pairing_guesses = Guesses(clock), Guesses(clock)
        self._joined: deque[str] = deque(maxlen=REMEMBERED_PHONES)
        self._connection = _open(data / "table.sqlite")
        with transaction(self._connection) as database:
            database.execute("CREATE TABLE IF NOT EXISTS join_code (code TEXT)")
            database.execute("CREATE TABLE IF NOT EXISTS screens (device TEXT PRIMARY KEY)")
            if not database.execute("SELECT code FROM join_code").fetchone():
                database.execute("INSERT INTO join_code VALUES (?)", (_new_code(JOIN_CODE_LENGTH),))
            self.join_code: str = database.execute("SELECT code FROM join_code").fetchone()[0]
            self._screens = {device for (device,) in database.execute("SELECT device FROM screens")}
        self.pairing_code = _new_code(PAIRING_CODE_LENGTH)

    def is_paired(self, device: str) -> bool:
        return device in self._screens

    def pair(self, device: str) -> None:
        with transaction(self._connection) as database:
            database.execute("REPLACE INTO screens VALUES (?)", (device,))
        self._screens.add(device)

    def check_join_code(self, code: str, address: str, device: str) -> None:
        """A phone that has joined before is never made to wait, whatever others have been trying."""
        if device in self._joined and _matches(code, self.join_code):
            return
        cure = "Scan the QR code on the table screen, or copy its code."
        _check(code, self.join_code, self._join_guesses, address, cure)
        self._joined.append(device)

    def check_pairing_code(self, code: str, address: str) -> None:
        cure = "Copy the one that `hushboard play` printed."
        _check(code, self.pairing_code, self._pairing_guesses, address, cure)

    def close(self) -> None:
        self._connection.close()


def _check(typed: str, code: str, guesses: Guesses, address: str, cure: str) -> None:
    guesses.allow(address)
    if not _matches(typed, code):
        guesses.count(address)
        raise Refused(f"That is not the code. {cure}")


def _matches(typed: str, code: str) -> bool:
    return hmac.compare_digest("".join(filter(str.isalnum, typed)).upper().encode(), code.encode())


def _open(path: Path) -> sqlite3.Connection:
    try:
        return connect(path, exclusive=True)
    except OSError as error:
        raise UserError(
            f"{path.parent}: games cannot be saved there ({error.strerror}). Name another folder with --data."
        ) from None
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise UserError(
                f"{path.parent}: another `hushboard play` is using it. Stop that, or use another --data."
            ) from None
        raise UserError(
            f"{path}: cannot be opened ({error}). It holds only the join code and paired screens: delete it."
        ) from None


def _new_code(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))
