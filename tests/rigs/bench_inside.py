"""The far side of `bench.py`, under CPython or MicroPython: obeys a line of JSON, and answers with one."""

import json
import sys
from binascii import hexlify, unhexlify

from model import machine, rp2
from model.circuit import CIRCUIT

from hushboard_firmware.compat import TICKS_MASK, words
from hushboard_firmware.debounce import Debouncer
from hushboard_firmware.frames import Deframer, frame


class NothingMoreToRead(Exception):
    pass


class Inside:
    """The firmware's port and clock, and the commands."""

    def ticks_ms(self):
        return self.now & TICKS_MASK

    def ticks_us(self):
        return self.now * 1000 & TICKS_MASK

    def sleep_us(self, duration):
        pass

    def fill(self, buffer):
        if len(self.inbound) < len(buffer):
            raise NothingMoreToRead
        buffer[:], self.inbound = self.inbound[: len(buffer)], self.inbound[len(buffer) :]

    def send(self, data, start, end):
        if not self.host_reads:
            return start
        self.outbound += bytes(data[start:end])
        return end

    def boot(self, wiring, chains, now):
        sys.modules["machine"], sys.modules["rp2"] = machine, rp2
        from hushboard_firmware.board import Board

        if hasattr(self, "board"):
            self.board.close()
        self.now, self.inbound, self.outbound, self.host_reads = now, b"", b"", True
        CIRCUIT.wire(json.loads(wiring))
        CIRCUIT.chains = chains
        self.board = Board(wiring.encode(), self, self)
        self.board.start()

    def write(self, data):
        self.inbound += unhexlify(data)
        try:
            self.board.serve()
        except NothingMoreToRead:
            return

    def run(self, ms, step):
        for _ in range(ms // step):
            self.now += step
            machine.fire_timers()
        data, self.outbound = self.outbound, b""
        return hexlify(data).decode()

    def set_switch(self, switch, closed):
        CIRCUIT.closed.add(switch) if closed else CIRCUIT.closed.discard(switch)

    def set_chains(self, chains):
        CIRCUIT.chains = chains

    def set_host_reads(self, reads):
        self.host_reads = reads

    def lanes(self):
        return [hexlify(CIRCUIT.lanes[pin]).decode() for pin in CIRCUIT.config["leds"]["pins"]]

    def frame(self, message):
        return hexlify(frame(unhexlify(message))).decode()

    def deframe(self, longest, pieces):
        deframer = Deframer(longest)
        return [hexlify(found).decode() for piece in pieces for found in deframer.messages(unhexlify(piece))]

    def debounce(self, scans, close_ms, open_ms):
        """For scans of [time, closed switches], the changes as [time, switch, closed]."""
        raw = words(2)
        debouncer = Debouncer(raw, close_ms, open_ms)
        changes = []
        for time, closed in scans:
            for word in range(len(raw)):
                raw[word] = sum(1 << switch % 32 for switch in closed if switch // 32 == word)
            for change in debouncer.changes[: debouncer.update(time & TICKS_MASK)]:
                changes.append([time, change >> 1, bool(change & 1)])
        return changes


inside = Inside()
while line := sys.stdin.readline():
    command, arguments = json.loads(line)
    print(json.dumps(getattr(inside, command)(*arguments)))
    if sys.implementation.name != "micropython":
        sys.stdout.flush()
