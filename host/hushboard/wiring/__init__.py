"""How one board is wired: board files, the presets they start from, and what follows from them."""

from hushboard.wiring.board_file import BoardFile, Cell, Tile
from hushboard.wiring.buttons import Button
from hushboard.wiring.presets import PRESETS, preset
from hushboard.wiring.reading import find_wiring, read_board_file
from hushboard.wiring.writing import board_file_text, save_board_file

__all__ = [
    "PRESETS",
    "BoardFile",
    "Button",
    "Cell",
    "Tile",
    "board_file_text",
    "find_wiring",
    "preset",
    "read_board_file",
    "save_board_file",
]
