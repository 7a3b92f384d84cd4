"""A board with no hardware: the firmware's own source, run against a model of the wiring."""

from hushboard.virtual.board import VirtualBoard

__all__ = ["VirtualBoard"]
