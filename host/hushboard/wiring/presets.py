"""The five boards that the manual describes."""

from hushboard.errors import UserError
from hushboard.files import did_you_mean
from hushboard.wiring.board_file import BoardFile
from hushboard.wiring.settings import MatrixSettings, TileSettings

_LANE_CAP_MA = 1250  # With the hub's own supply. Boards that may run from USB keep the default.
_FULL_TILES = (
    ("1.1", "1.2", "1.3"),
    ("2.1", "2.2", "2.3"),
    ("3.1", "3.2", "3.3"),
    ("4.1", "4.2", "4.3"),
)

PRESETS = {
    board.preset: board
    for board in (
        BoardFile("patch", MatrixSettings(row_pins=(0, 1, 2), column_pins=(8, 9, 10))),
        BoardFile("starter", MatrixSettings()),
        BoardFile("tile", TileSettings()),
        BoardFile("quad", TileSettings(tiles=(("1.1", "1.2"), ("2.1", "2.2")), cap_ma=_LANE_CAP_MA)),
        BoardFile("full", TileSettings(tiles=_FULL_TILES, cap_ma=_LANE_CAP_MA)),
    )
}


def preset(name: str) -> BoardFile:
    if name not in PRESETS:
        raise UserError(f"There is no board preset {name!r}. {did_you_mean(name, PRESETS)}")
    return PRESETS[name]
