"""What is soldered to the emulated RP2040, edge by edge. None of it knows how the firmware numbers things."""

from rp2040py.gpio_pin import GPIOPinState

from hushboard.grid.square import Square

LOW, HIGH = GPIOPinState.LOW, GPIOPinState.HIGH


class Matrix:
    """A reed and a diode at each crossing, cathodes to the rows. Columns rest on the Pico's own pull-ups."""

    def __init__(self, gpio, settings, magnets):
        self._rows = [gpio[pin] for pin in settings.row_pins]
        self._columns = [gpio[pin] for pin in settings.column_pins]
        self._magnets = magnets
        self.scans = 0
        for row in self._rows:
            row.add_listener(self._update)
        self._rows[0].add_listener(self._count)

    def _count(self, level, _before):
        self.scans += level == LOW

    def _update(self, *_):
        low_rows = [row for row, pin in enumerate(self._rows) if pin.value == LOW]
        for column, pin in enumerate(self._columns):
            pulled_low = any(Square(column, row) in self._magnets for row in low_rows)
            pin.set_input_value(pin.pullup_enabled and not pulled_low)


class TileChains:
    """On each tile a 74HC138 pulls one row low and a 74HC165 shifts its columns out, west first."""

    def __init__(self, gpio, board, magnets):
        settings = board.settings
        self._address = [gpio[pin] for pin in settings.address_pins]
        self._load = gpio[settings.load_pin]
        self._data = [gpio[pin] for pin in settings.data_pins]
        self._magnets = magnets
        self._registers = [0] * len(self._data)
        self.chains = [[tile for tile in board.tiles if tile.lane == lane] for lane in range(len(self._data))]
        self.scans = 0
        self._load.add_listener(self._on_load)
        gpio[settings.clock_pin].add_listener(self._on_clock)

    def _on_load(self, level, _before):
        if level != LOW:
            return
        row = sum((pin.value == HIGH) << bit for bit, pin in enumerate(self._address))
        self.scans += row == 0
        for lane, chain in enumerate(self.chains):
            self._registers[lane] = (1 << 8 * len(chain)) - 1
            for square in self._magnets:
                for place, tile in enumerate(chain):
                    if (square.column // 8, square.row) == (tile.across, 8 * tile.down + row):
                        self._registers[lane] ^= 1 << 8 * place + square.column % 8
        self._present()

    def _on_clock(self, level, _before):
        if level == HIGH and self._load.value == HIGH:
            # The pull-down on the last serial input shifts in zeros.
            self._registers = [register >> 1 for register in self._registers]
            self._present()

    def _present(self):
        for pin, register in zip(self._data, self._registers, strict=True):
            pin.set_input_value(register & 1)


class Ws2812Lane:
    """Decodes a pin's waveform as the LEDs would: a long pulse is a 1, and a silence shows the frame."""

    ONE_NS = 575
    LATCH_NS = 280_000
    # The emulator's edges jitter, so these bounds catch a wrong program and do not prove datasheet timing.
    PULSE_NS = (200, 1000)
    LONGEST_GAP_NS = 5000

    def __init__(self, pin, clock):
        self._clock = clock
        self._bits = []
        self._rose_at = self._fell_at = 0
        self._frames = []
        self.faults = []
        pin.add_listener(self._on_edge)

    @property
    def frames(self):
        """The time of the last bit, in ns, and the bytes, of each frame shown so far."""
        self._latch()
        return self._frames

    def _on_edge(self, level, before):
        now = self._clock.nanos
        if level == HIGH:
            self._latch()
            if self._bits and now - self._fell_at > self.LONGEST_GAP_NS:
                self.faults.append(f"a gap of {now - self._fell_at} ns after {len(self._bits)} bits")
            self._rose_at = now
        elif before == HIGH:
            width = now - self._rose_at
            if not self.PULSE_NS[0] <= width <= self.PULSE_NS[1]:
                self.faults.append(f"a pulse of {width} ns")
            self._bits.append("1" if width > self.ONE_NS else "0")
            self._fell_at = now

    def _latch(self):
        if self._bits and self._clock.nanos - self._fell_at >= self.LATCH_NS:
            if len(self._bits) % 24:
                self.faults.append(f"a frame of {len(self._bits)} bits")
            data = int("".join(self._bits), 2).to_bytes((len(self._bits) + 7) // 8)
            self._frames.append((self._fell_at, data))
            self._bits = []
