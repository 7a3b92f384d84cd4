"""The pieces and buttons during a game: what they mean, and what the players are told to do with them."""

from hushboard.table.handling.handling import STEADY_SECONDS, Handling

__all__ = ["STEADY_SECONDS", "Handling"]
