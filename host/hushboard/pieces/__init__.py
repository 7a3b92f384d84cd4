"""Which magnet is which, worked out from lifts and placements."""

from hushboard.pieces.tracker import Tracker

__all__ = ["Tracker"]
