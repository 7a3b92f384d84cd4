"""A board that is not soldered as its board file says, for `calibrate` to rehearse on."""

from hushboard.wiring import BoardFile
from hushboard.wiring.settings import TileSettings


def miswired(wiring: BoardFile) -> BoardFile:
    """The same size on the same pins, with the slips that makers make."""
    settings = wiring.settings
    confirm, next_button, sensor = settings.button_pins
    wiring = wiring.changed(
        button_pins=(next_button, confirm, sensor),
        colour_order="GRB" if settings.colour_order == "RGB" else "RGB",
    )
    if isinstance(settings, TileSettings):
        return wiring.changed(tiles=tuple(row[::-1] for row in settings.tiles), tile_turn=90)
    rows = settings.row_pins
    return wiring.changed(
        row_pins=rows[1:] + rows[:1], column_pins=settings.column_pins[::-1], led_start="south-east"
    )
