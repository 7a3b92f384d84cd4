"""What closed switches do to the Pico's inputs, on a board that is soldered in a certain way."""

from hushboard_firmware.messages import BUTTON_WORD, FIRST_REED_WORD, MAX_LANES, TILE_SIDE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hushboard_firmware.parts import Config

_FIRST_LANE_BITS = 0x11111111


class Soldering:
    def __init__(self, build: "dict[str, Any]") -> None:
        """`build` is what `Build.for_the_model` gives. Switches go by the numbers of its own wiring."""
        self._build = build
        self._wiring: Config = build["soldered"]
        self._buttons = {32 * BUTTON_WORD + at: pin for at, pin in enumerate(self._wiring["button_pins"])}

    def conducting(self, closed: set[int], dropping_out: bool) -> set[int]:
        switches = (closed | set(self._build["stuck"])) - set(self._build["dead"])
        return switches - set(self._build["chattering"]) if dropping_out else switches

    def pin_mv(self, pin: int) -> int:
        supply_mv: int = self._build["supply_mv"]
        return supply_mv // 2 if pin in self._wiring["supply_pins"] else 0

    def low_pins(self, conducting: set[int], driven_low: int) -> int:
        """A bit for each pin that is low, as in `driven_low`."""
        low = driven_low
        for pin in self._build["grounded_pins"]:
            low |= 1 << pin
        for switch, pin in self._buttons.items():
            if switch in conducting:
                low |= 1 << pin
        links = self._links(conducting) if "matrix" in self._wiring else []
        while pulled := {pin for source, pin in links if low >> source & 1 and not low >> pin & 1}:
            low |= sum(1 << pin for pin in pulled)
        return low

    def _links(self, conducting: set[int]) -> list[tuple[int, int]]:
        """Pairs of pins, of which the first can pull the second low."""
        links = []
        for pair in self._build["bridged"]:
            one, other = (self._ends(switch)[1] for switch in pair)
            links += [(one, other), (other, one)]
        for switch in _reeds(conducting):
            cathode, anode = self._ends(switch)
            if switch in self._build["no_diode"]:
                links += [(cathode, anode), (anode, cathode)]
            else:
                links.append(
                    (anode, cathode) if switch in self._build["reversed_diode"] else (cathode, anode)
                )
        return links

    def _ends(self, switch: int) -> tuple[int, int]:
        """The pins toward which a reed's diode should point, and away from which."""
        matrix = self._wiring["matrix"]
        return matrix["drive_pins"][switch // 32 - FIRST_REED_WORD], matrix["sense_pins"][switch % 32]

    def tile_levels(self, conducting: set[int], chains: list[int], places: int) -> list[int]:
        """A whole scan's words. Beyond the last tile of a chain, the pull-down gives nothing but lows."""
        connected = [
            sum(_FIRST_LANE_BITS << lane for lane, length in enumerate(chains[:MAX_LANES]) if place < length)
            for place in range(places)
        ]
        levels = connected * TILE_SIDE
        for switch in _reeds(conducting) if "tiles" in self._wiring else []:
            row, place = self._row_and_place(switch)
            if place < places:
                levels[row * places + place] &= ~sum(1 << bit for bit in self._joined_bits(switch, place))
        return levels

    def _row_and_place(self, switch: int) -> tuple[int, int]:
        return divmod(switch // 32 - FIRST_REED_WORD, max(self._wiring["tiles"]["chains"]))

    def _joined_bits(self, switch: int, place: int) -> set[int]:
        """Its own column's, and those of any on its tile that solder joins to it."""
        bits = {switch % 32}
        for one, other in self._build["bridged"]:
            if self._row_and_place(one)[1] == place and switch % 32 in (one % 32, other % 32):
                bits |= {one % 32, other % 32}
        return bits


def _reeds(switches: set[int]) -> list[int]:
    return [switch for switch in switches if switch // 32 >= FIRST_REED_WORD]
