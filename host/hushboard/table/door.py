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

# No vowels, so that a code is never a word, and nothing that can be misread for another sign.
_ALPHABET = "BCDFGHJKMNPQRSTVWXZ23456789"
JOIN_CODE_LENGTH = 6
PAIRING_CODE_LENGTH = 8
GUESSES_A_MINUTE = 10


def device_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class Door:
    """It holds its file locked, which keeps a second `play` off the same data."""

    def __init__(self, data: Path, clock: Clock) -> None:
        self._clock = clock
        self._wrong_guesses: dict[str, deque[float]] = {}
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

    def check_join_code(self, code: str, address: str) -> None:
        self._check(code, self.join_code, address, "Scan the QR code on the table screen, or copy its code.")

    def check_pairing_code(self, code: str, address: str) -> None:
        self._check(code, self.pairing_code, address, "Copy the one that `hushboard play` printed.")

    def close(self) -> None:
        self._connection.close()

    def _check(self, typed: str, code: str, address: str, cure: str) -> None:
        now = self._clock.time()
        guesses = self._wrong_guesses.get(address)
        if guesses and len(guesses) == GUESSES_A_MINUTE and now - guesses[0] < 60:
            raise Refused("Too many wrong codes. Wait a minute and try again.")
        if not hmac.compare_digest("".join(filter(str.isalnum, typed)).upper().encode(), code.encode()):
            self._wrong_guesses.setdefault(address, deque(maxlen=GUESSES_A_MINUTE)).append(now)
            raise Refused(f"That is not the code. {cure}")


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
