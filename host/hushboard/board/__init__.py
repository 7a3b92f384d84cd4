"""The host's end of the cable: finding a Pico, hearing its pieces and buttons, and showing it scenes."""

from hushboard.board.events import BoardEvent, Changed, Connected, LinkError, Lost, Pressed
from hushboard.board.link import Link
from hushboard.board.ports import find_pico
from hushboard.board.scenes import gamma
from hushboard.board.session import HEARTBEATS
from hushboard.wiring import Button

__all__ = [
    "HEARTBEATS",
    "BoardEvent",
    "Button",
    "Changed",
    "Connected",
    "Link",
    "LinkError",
    "Lost",
    "Pressed",
    "find_pico",
    "gamma",
]
