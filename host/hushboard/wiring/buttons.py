"""The board's three buttons."""

from enum import StrEnum

from hushboard_firmware.messages import BUTTON_WORD


class Button(StrEnum):
    """In the order of a board file's `button_pins`."""

    CONFIRM = "confirm"
    NEXT = "next"
    SENSOR = "sensor"

    @property
    def switch(self) -> int:
        """The number by which the firmware reports that it is down."""
        return 32 * BUTTON_WORD + list(Button).index(self)
