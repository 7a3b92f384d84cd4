"""Writes a file without harming what was there."""

import os
from collections.abc import Callable
from pathlib import Path

from hushboard.files import Fault, FileError
from hushboard.files.saving import cannot_write, write_whole

_SIGNATURE = b"%PDF-"


def save_pdf(content: bytes, path: Path) -> None:
    """An older PDF is replaced whole or not at all. Nothing else is ever replaced."""
    save_whole(content, path, _why_not)


def save_whole(content: bytes, path: Path, why_not: Callable[[Path, Path], str | None]) -> None:
    """`why_not` is given the path as typed, and the file that it leads to."""
    target = Path(os.path.realpath(path))
    try:
        if reason := why_not(path, target):
            raise FileError(path, Fault(reason))
        write_whole(target, content)
    except OSError as error:
        cure = "Close it if it is open, or name another file with --out."
        raise cannot_write(path, error, cure) from None


def _why_not(path: Path, target: Path) -> str | None:
    if target.is_dir():
        return f"is a folder. Name a file in it, like {path / 'overlay.pdf'}."
    if target.exists() and not _holds_a_pdf_or_nothing(target):
        return "is there already and is not a PDF, so it was left alone. Name another file with --out."
    if path.suffix.lower() != ".pdf":
        return "the overlay is a PDF. Give --out a name that ends in .pdf."
    if not target.parent.is_dir():
        return f"there is no folder {target.parent}. Make it, or name another with --out."
    return None


def _holds_a_pdf_or_nothing(path: Path) -> bool:
    if not path.is_file():
        return False
    # Opened for writing too, so that a file which its owner has made read-only is refused.
    with path.open("r+b") as file:
        return file.read(len(_SIGNATURE)) in (_SIGNATURE, b"")
