"""The modelled Pico's pins, and what is happening to the reeds, buttons and LEDs that are wired to them."""

from .soldering import Soldering

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hushboard_firmware.parts import Config


class Circuit:
    def __init__(self) -> None:
        self.power_off()

    def power_off(self) -> None:
        self.closed: set[int] = set()
        """The reeds under a magnet and the buttons under a finger, by switch number."""
        self.pulled_up = 0
        self.low_outputs = 0
        """These two have a bit for each pin."""
        self.chains: list[int] = []
        """How many tiles are connected on each lane."""
        self.lanes: dict[int, bytes] = {}
        """The words last sent down each LED pin."""
        self.lit_anew = False
        self.lag_us = 0
        """How long a line of the matrix takes to read high again once it has been let go."""
        self.ticks = 0
        self._lingering_us: dict[int, int] = {}
        # Nearly every scan is like the one before, so its readings are kept until something changes.
        self._read_with: tuple[set[int], list[int], bool] | None = None
        self._conducting: set[int] = set()
        self._low_pins: dict[int, int] = {}
        self._tile_levels: dict[int, list[int]] = {}

    def wire(self, config: "Config", build: "dict[str, Any]") -> None:
        """The firmware has been told `config`. How things are, and the switches' numbers, are `build`'s."""
        self.config = config
        self.lag_us = build["lag_us"]
        self._soldering = Soldering(build)
        self._chatter_scans: int = build["chatter_scans"] if build["chattering"] else 0

    def levels(self) -> int:
        """A bit for each pin that reads high."""
        self._notice_changes()
        driven_low = self.low_outputs
        for outputs in self._lingering_us:
            driven_low |= outputs
        if driven_low not in self._low_pins:
            self._low_pins[driven_low] = self._soldering.low_pins(self._conducting, driven_low)
        return self.pulled_up & ~self._low_pins[driven_low]

    def shift_tiles_out(self, places: int) -> list[int]:
        self._notice_changes()
        if places not in self._tile_levels:
            self._tile_levels[places] = self._soldering.tile_levels(self._conducting, self.chains, places)
        return self._tile_levels[places]

    def pin_mv(self, pin: int) -> int:
        return self._soldering.pin_mv(pin)

    def wait(self, duration_us: int) -> None:
        """Lines recover only in the firmware's own waits, as if every scan came right after the last."""
        if self._lingering_us:
            lingering = self._lingering_us.items()
            self._lingering_us = {outputs: us - duration_us for outputs, us in lingering if us > duration_us}
        if self.lag_us:
            self._lingering_us[self.low_outputs] = self.lag_us

    def light(self, pin: int, words: bytes) -> None:
        if self.lanes.get(pin) != words:
            self.lanes[pin] = words
            self.lit_anew = True

    def _notice_changes(self) -> None:
        dropping_out = self._chatter_scans > 0 and self.ticks // self._chatter_scans % 2 == 1
        last = self._read_with
        if last is None or last[0] != self.closed or last[1] != self.chains or last[2] != dropping_out:
            self._read_with = set(self.closed), list(self.chains), dropping_out
            self._conducting = self._soldering.conducting(self.closed, dropping_out)
            self._low_pins, self._tile_levels = {}, {}


CIRCUIT = Circuit()
"""There is one to a process, as there is one set of pins to a Pico."""
