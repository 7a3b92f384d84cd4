"""The table between games: the set-up form, and starting or resuming one."""

from hushboard.table.lobby.lobby import Lobby, Wishes

__all__ = ["Lobby", "Wishes"]
