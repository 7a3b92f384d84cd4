"""The firmware on the modelled pins, on either interpreter, with a clock that moves only when told to."""

import json
import subprocess
from array import array
from pathlib import Path

import pytest
from msgspec.structs import replace

from hushboard.board import Button
from hushboard.board.session import Session
from hushboard.grid.square import Square
from hushboard.virtual.process import model_command
from hushboard.wiring import BoardFile, preset
from tests.rigs.micropython import interpreter


@pytest.fixture(params=["cpython", "micropython"])
def micropython(request):
    """What to give a VirtualBoard or a Bench, so that a test runs on both interpreters."""
    return interpreter() if request.param == "micropython" else None


@pytest.fixture
def bench(micropython):
    code = f"sys.path.append({str(Path(__file__).parent)!r})\nimport bench_inside"
    command = model_command(micropython, code)
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        yield Bench(process)


def altered(name, **settings):
    return BoardFile(name, replace(preset(name).settings, **settings))


class Bench:
    def __init__(self, process):
        self._process = process

    def call(self, command, *arguments):
        print(json.dumps([command, arguments]), file=self._process.stdin, flush=True)
        answer = self._process.stdout.readline()
        assert answer, f"the firmware crashed in {command}"
        return json.loads(answer)

    def boot(self, board, now=0):
        """Starts the firmware afresh. Magnets stay where they are."""
        self.board = board
        self.call("boot", board.pico_json.decode(), board.chains, now)

    def connect(self, board, now=0):
        """Boots, and shakes hands through a real Session. Returns the events."""
        self.boot(board, now)
        self.session = Session(board)
        return self.talk(20)

    def write(self, data):
        self.call("write", data.hex())

    def run(self, ms, step=1):
        """Lets time pass, with a scan every `step` ms, and returns what the board sent."""
        return bytes.fromhex(self.call("run", ms, step))

    def talk(self, ms=40, step=1):
        """Lets time pass with the session connected, and returns its events."""
        events = []
        for _ in range(2):
            self.write(self.session.outgoing())
            events += self.session.receive(self.run(ms // 2, step))
        return events

    def idle(self, beats):
        """Half a second for each heartbeat."""
        events = []
        for _ in range(beats):
            self.session.beat()
            events += self.talk(500, step=25)
        return events

    def magnet(self, name, there=True):
        square = Square.parse(name)
        self.call("set_switch", self.board.reeds[square.column, square.row], there)

    def button(self, button, down):
        self.call("set_switch", list(Button).index(button), down)

    def lanes(self):
        """For each lane, the three bytes sent to each LED, in the order sent."""
        return [
            [word.to_bytes(4)[:3] for word in array("I", bytes.fromhex(lane))] for lane in self.call("lanes")
        ]

    def lit(self):
        """Red, green and blue under each square that is not dark."""
        sent = [led for lane in self.lanes() for led in lane]
        order = self.board.settings.colour_order
        return {
            Square(*cell).name: tuple(sent[led][order.index(channel)] for channel in "RGB")
            for cell, led in self.board.leds.items()
            if any(sent[led])
        }
