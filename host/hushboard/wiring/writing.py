"""Writes a board file: its preset, and the keys that differ from it."""

from pathlib import Path

import tomlkit
from msgspec.structs import asdict

from hushboard.files import save_text
from hushboard.wiring.board_file import BoardFile
from hushboard.wiring.presets import PRESETS
from hushboard.wiring.reading import FORMAT


def board_file_text(board: BoardFile) -> str:
    plain = asdict(PRESETS[board.preset].settings)
    changed = {key: value for key, value in asdict(board.settings).items() if value != plain[key]}
    return tomlkit.dumps({"format": FORMAT, "preset": board.preset, **changed})


def save_board_file(board: BoardFile, path: Path) -> Path | None:
    """A different file that stood there is kept under another name, which is returned."""
    return save_text(path, board_file_text(board), keep_old=True, cure="Name another folder with --data.")
