"""The firmware's source under CPython or MicroPython, against the virtual board's model of the wiring."""

import contextlib
import math
import struct
import subprocess
from collections.abc import Iterable
from pathlib import Path

from hushboard.grid.square import Square
from hushboard.virtual.build import Build
from hushboard.virtual.lamps import Lamps, on_the_wire
from hushboard.virtual.model import pipe
from hushboard.virtual.process import model_command, power_up
from hushboard.wiring import BoardFile, Button

_GPIO_PINS = 30


class ModelledPico:
    """Runs under the `micropython` given, or else under this Python. Time passes only in `run`."""

    def __init__(
        self,
        micropython: Path | None,
        wiring: BoardFile,
        magnets: Iterable[Square] = (),
        *,
        clock_ms: float = 0,
        build: Build | None = None,
    ) -> None:
        """With no `build`, the board is sound and wired as its firmware is told."""
        self._build = build or Build(wiring)
        self.tick_ms = 1
        """The time between two scans."""
        command = model_command(micropython, "from model.stepped import main\nmain()")
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.power_up(wiring, magnets, clock_ms)

    def power_up(self, wiring: BoardFile, magnets: Iterable[Square], clock_ms: float = 0) -> None:
        """Starts the firmware afresh, told that wiring. The board stays as it was built."""
        self.wiring = wiring
        self.now_ms = 0.0
        self._from_board = bytearray()
        self.led_words = b""
        """What the LED lanes' PIO programs were last given."""
        self._lamps: Lamps | None = None
        self._pulled_up = 0
        self._send(pipe.POWER_UP, power_up(wiring, self._build, magnets, self._build.chains, round(clock_ms)))
        self.run(0)

    def run(self, ms: float, until_heard: bool = False) -> None:
        assert self._process.stdin is not None
        assert self._process.stdout is not None
        self._send(pipe.RUN, struct.pack(pipe.RUN_FORMAT, math.ceil(ms), self.tick_ms, until_heard))
        with contextlib.suppress(BrokenPipeError):
            self._process.stdin.flush()
        while received := pipe.read_packet(self._process.stdout):
            kind, payload = received
            if kind == pipe.SERIAL:
                self._from_board += payload
            elif kind == pipe.LIGHTS:
                self.led_words = payload
            else:
                passed, self._pulled_up = struct.unpack(pipe.RAN_FORMAT, payload)
                self.now_ms += passed
                return
        raise AssertionError(f"The firmware has crashed (status {self._process.wait()}). See standard error.")

    def write(self, data: bytes) -> None:
        self._send(pipe.SERIAL, data)

    def read(self) -> bytes:
        data = bytes(self._from_board)
        self._from_board.clear()
        return data

    def set_host_reads(self, reads: bool) -> None:
        self._send(pipe.HOST_READS, b"%d" % reads)

    def set_magnet(self, square: Square, present: bool) -> None:
        self._send(pipe.CLOSE if present else pipe.OPEN, b"%d" % self._build.reed(square))

    def set_button(self, button: str, down: bool) -> None:
        self._send(pipe.CLOSE if down else pipe.OPEN, b"%d" % Button(button).switch)

    def connect_tiles(self, chains: Iterable[int]) -> None:
        self._send(pipe.CHAINS, bytes(chains))

    def slow_lines(self, lag_us: int) -> None:
        self._send(pipe.LAG, b"%d" % lag_us)

    def lanes(self) -> list[bytes]:
        sent = on_the_wire(self.led_words)
        size = 3 * self.wiring.leds_per_lane
        return [sent[start : start + size] for start in range(0, len(sent), size)]

    def lights(self) -> bytes:
        """As an eye sees them: red, green and blue for each square in reading order."""
        self._lamps = self._lamps or Lamps(self._build, self.wiring)
        return self._lamps.see(self.led_words)

    def pulled_up(self) -> set[int]:
        return {pin for pin in range(_GPIO_PINS) if self._pulled_up >> pin & 1}

    def close(self) -> None:
        self._process.kill()
        # Closes the pipes and collects the status. What the process never read cannot be flushed.
        with contextlib.suppress(OSError), self._process:
            pass

    def _send(self, kind: int, payload: bytes) -> None:
        assert self._process.stdin is not None
        with contextlib.suppress(BrokenPipeError):  # The next `run` says so.
            self._process.stdin.write(pipe.packet(kind, payload))
