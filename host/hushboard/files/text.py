"""Bytes to text, however an editor or a spreadsheet saved them."""

import codecs
import os
import re
import unicodedata
from pathlib import Path

from hushboard.files.faults import Fault, FileError

MAX_BYTES = 1 << 20
# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# How .xlsx, .ods and .numbers begin; .xls; and what TextEdit saves unless told otherwise.
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf")
_IF_A_WORKBOOK = "Save it as CSV or plain text, or copy its cells and paste them into `hushboard map edit`."
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"))
_NAMED_DELIMITER = re.compile(r'\s*"?sep=([^"])"?[\s,;]*', re.IGNORECASE)


def means_a_file(path: Path) -> bool:
    """For an argument that is a name or a file. If not, it is a mistyped name and gets that advice."""
    # Path.exists raises on a name that is too long or in a forbidden folder.
    return bool(path.suffix) or os.path.exists(path)


def read_text(path: Path, if_too_large: str = "Check the name.") -> str:
    """The file's text with `\\n` line endings and no byte-order mark."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise FileError(path, Fault("there is no such file. Check the name and the folder.")) from None
    except OSError as error:
        raise FileError(path, Fault(f"cannot be read ({error.strerror}). Name a readable file.")) from None
    return decode_text(data, path, if_too_large)


def decode_text(data: bytes, path: Path, if_too_large: str, if_a_workbook: str = _IF_A_WORKBOOK) -> str:
    if data.startswith(_WORKBOOKS):
        raise FileError(path, Fault(f"is not a text file, but a workbook or a document. {if_a_workbook}"))
    if len(data) > MAX_BYTES:
        raise FileError(path, Fault(f"is over 1 MB, far more than any of our files needs. {if_too_large}"))
    text = _decode(data)
    if text is None or "\0" in text:
        raise FileError(path, Fault("is not a text file. Save it as plain text (UTF-8) or CSV."))
    return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").removesuffix("\x1a")


def as_typed(text: str) -> str:
    """Without invisible characters, and with each accent joined to its letter, as macOS does not always."""
    return unicodedata.normalize("NFC", text).translate(_INVISIBLE)


def is_fence(line: str) -> bool:
    """What is copied from a chat or a web page often comes between Markdown's fences."""
    return line.lstrip().startswith("```")


def named_delimiter(line: str) -> str | None:
    """What a first line such as `sep=;` tells Excel."""
    return named[1] if (named := _NAMED_DELIMITER.fullmatch(line)) else None


def _decode(data: bytes) -> str | None:
    marked = [encoding for mark, encoding in _MARKS if data.startswith(mark)]
    for encoding in marked[:1] or _unmarked_encodings(data):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    return None


def _unmarked_encodings(data: bytes) -> list[str]:
    # Our files start in ASCII, so the place of a zero byte gives away UTF-16 and its byte order.
    if data[1:2] == b"\0":
        return ["utf-16-le"]
    if data[:1] == b"\0":
        return ["utf-16-be"]
    return ["utf-8", "cp1252"]
