"""The Pico's USB serial port. Ctrl-C stays on, so mpremote can always get in."""

import select
import sys

from hushboard_firmware.compat import const, micropython, ptr8

_MOST_BYTES_A_TICK = const(16)  # Keeps a long message from holding up the next scan.


class UsbPort:
    def __init__(self) -> None:
        # The text streams would rewrite CR and LF.
        self._input = sys.stdin.buffer
        self._output = sys.stdout.buffer
        self._byte = bytearray(1)
        self._poller = select.poll()
        self._poller.register(sys.stdout, select.POLLOUT)
        self._writable()  # The first poll allocates.

    def fill(self, buffer: bytearray) -> None:
        self._input.readinto(buffer)

    @micropython.viper
    def send(self, data: ptr8, start: int, end: int) -> int:
        # A write that does not fit stalls for 500 ms, and a poll promises room for only one byte.
        if end > start + _MOST_BYTES_A_TICK:
            end = start + _MOST_BYTES_A_TICK
        while start < end and self._writable():
            self._byte[0] = data[start]
            self._output.write(self._byte)
            start += 1
        return start

    @micropython.viper
    def _writable(self) -> bool:
        writable = False
        for _ in self._poller.ipoll(0):
            writable = True
        return writable
