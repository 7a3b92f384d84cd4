"""Chains of tiles as slow as their datasheets allow, for a cycle-level state machine to scan.

No table is given for 3.3 V, so these are the figures for 2.0 V and up to 125 °C: the worse of NXP's 74HC165
(rev. 03) and TI's SN74HC165 (SCLS116H), and onsemi's MC74HC138A.
"""

from bisect import bisect_left, bisect_right
from itertools import pairwise

from hushboard.grid.square import Square

PULSE_NS = 120
CLOCK_PERIOD_NS = 239
RECOVERY_NS = 150
TO_Q_NS = 250
SERIAL_SET_UP_NS = 60
PARALLEL_SET_UP_NS = 150
"""TI counts it to the fall of /LOAD, which is the stricter reading."""
HOLD_NS = 5
DECODER_NS = 205

# These two are allowances, not from a datasheet.
HOP_NS = 25
"""A 74LVC2G17, its resistor and a ribbon cable, for CLK and /LOAD at each tile."""
ADDRESS_WIRE_NS = 50

_SIDE = 8
_LONGEST_CHAIN = 4


class _Tile:
    def __init__(self, tile):
        self.west, self.north = _SIDE * tile.across, _SIDE * tile.down
        self.delay_ns = HOP_NS * (tile.place + 1)
        self.register = [0] * _SIDE
        self._outputs = [(float("-inf"), 0)]

    def store(self, ns, register):
        self.register = register
        self._outputs.append((ns + TO_Q_NS, register[0]))

    def output(self, ns):
        return next(level for since, level in reversed(self._outputs) if since <= ns)


class SlowTiles:
    """A column stays low for `lag_ns` after its row lets go, while the pull-up charges it."""

    def __init__(self, board, divider, lag_ns):
        self.magnets = set()
        self._settings = board.settings
        self._divider = divider
        self._lag_ns = lag_ns
        self._chains = [
            [_Tile(tile) for tile in board.tiles if tile.lane == lane] for lane in range(len(board.chains))
        ]
        self._rows = [(float("-inf"), 0)]
        self._loading = False

    def drive(self, cycle, pin, level):
        ns = self._divider.shortest_ns(cycle)
        settings = self._settings
        if pin in settings.address_pins:
            bit = settings.address_pins.index(pin)
            row = self._rows[-1][1] & ~(1 << bit) | level << bit
            self._rows.append((ns + ADDRESS_WIRE_NS + DECODER_NS, row))
        elif pin == settings.load_pin:
            self._loading = not level
            if self._loading:
                self._load(ns)
        elif pin == settings.clock_pin and level and not self._loading:
            self._shift(ns)

    def read(self, cycle):
        ns = self._divider.shortest_ns(cycle) - self._divider.input_age_ns
        lanes = zip(self._settings.data_pins, self._chains, strict=False)
        return sum(chain[0].output(ns) << pin for pin, chain in lanes if chain)

    def _load(self, ns):
        rows = self._rows_that_show(ns - PARALLEL_SET_UP_NS)
        for chain in self._chains:
            for tile in chain:
                levels = [
                    int(not any(Square(tile.west + column, tile.north + row) in self.magnets for row in rows))
                    for column in range(_SIDE)
                ]
                tile.store(ns + tile.delay_ns, levels)

    def _rows_that_show(self, ns):
        # The address pins change together, so a row that is selected for no time was never selected.
        spans = pairwise([*self._rows, (float("inf"), None)])
        return {row for (start, row), (end, _) in spans if start < end and start <= ns < end + self._lag_ns}

    def _shift(self, ns):
        for chain in self._chains:
            for tile, farther in pairwise([*chain, None]):
                clocked = ns + tile.delay_ns
                # The last serial input has only its pull-down.
                serial = farther.output(clocked - SERIAL_SET_UP_NS) if farther else 0
                tile.store(clocked, [*tile.register[1:], serial])


def timing(machine, settings, divider):
    """For each requirement: the least ns that the waveform gives it, and the ns that it needs.

    Wherever the delay down the longest chain could count against a time, all of it does.
    """

    def least(starts, ends):
        gaps = [ends[at] - start for start in starts if (at := bisect_left(ends, start)) < len(ends)]
        return divider.shortest_ns(min(gaps))

    loads, loaded = machine.cycles(settings.load_pin, 0), machine.cycles(settings.load_pin, 1)
    falls, rises = machine.cycles(settings.clock_pin, 0), machine.cycles(settings.clock_pin, 1)
    addresses = sorted(cycle for pin in settings.address_pins for cycle, _ in machine.edges[pin])
    period = divider.shortest_ns(min(later - earlier for earlier, later in pairwise(rises)))
    chain = _LONGEST_CHAIN * HOP_NS
    to_sample = TO_Q_NS + chain + divider.input_age_ns
    return {
        "/LOAD low": (least(loads, loaded), PULSE_NS + chain),
        "/LOAD to CLK": (least(loaded, rises), RECOVERY_NS + chain),
        "CLK high": (least(rises, falls), PULSE_NS + chain),
        "CLK low": (least(falls, rises), PULSE_NS + chain),
        "CLK period": (period, max(CLOCK_PERIOD_NS, TO_Q_NS + chain + SERIAL_SET_UP_NS)),
        "CLK to sample": (least(rises, machine.samples), to_sample),
        "/LOAD to sample": (least(loads, machine.samples), to_sample),
        "address to /LOAD": (
            least(addresses, loads),
            ADDRESS_WIRE_NS + DECODER_NS + 1000 * settings.settle_us + PARALLEL_SET_UP_NS,
        ),
        "/LOAD to address": (least(loaded, addresses), HOLD_NS + chain),
    }


def clock_at_end_of_loads(machine, settings):
    """The levels that CLK has had as /LOAD rose."""
    edges = machine.edges[settings.clock_pin]
    levels = [1 - edges[0][1], *(level for _, level in edges)]
    cycles = [cycle for cycle, _ in edges]
    return {
        levels[side(cycles, cycle)]
        for cycle in machine.cycles(settings.load_pin, 1)
        for side in (bisect_left, bisect_right)
    }
