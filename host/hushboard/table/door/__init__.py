"""Who may come in."""

from hushboard.table.door.door import Door, device_of

__all__ = ["Door", "device_of"]
