"""Finds a Pico's serial port and opens it, without touching any other."""

import errno
import os
import sys
from collections.abc import Callable, Mapping
from typing import Protocol

import serial
from serial.tools import list_ports

from hushboard.board.events import LinkError

MICROPYTHON_PICO = (0x2E8A, 0x0005)
_BAUD_RATE = 115200  # USB ignores it, except that 1200 would start the Pico's bootloader.
_READ_TIMEOUT_S = 0.05
_WRITE_TIMEOUT_S = 3.0


class PortBusy(LinkError):
    """Another program has the port."""


class OpenPort(Protocol):
    """As much of pyserial's port as a link uses."""

    @property
    def in_waiting(self) -> int: ...
    def read(self, size: int, /) -> bytes: ...
    def write(self, data: bytes, /) -> int | None: ...
    def close(self) -> None: ...


class Port(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def unplugged_reason(self) -> str: ...
    def open(self) -> OpenPort: ...


def plugged_in_picos() -> dict[str, str | None]:
    """The serial number of the Pico on each port that has one."""
    ports = list_ports.comports()
    return {port.device: port.serial_number for port in ports if (port.vid, port.pid) == MICROPYTHON_PICO}


def find_pico() -> str | None:
    """The port of the one Pico that is plugged in and runs MicroPython."""
    ports = sorted(plugged_in_picos())
    if len(ports) > 1:
        raise LinkError(
            f"{len(ports)} Picos are plugged in: {', '.join(ports)}. "
            "Choose one with `--board PORT`, or unplug the others."
        )
    return ports[0] if ports else None


class PicoPort:
    """One device. Once it has been opened, it is followed by its serial number, whatever its port's name."""

    def __init__(
        self,
        name: str,
        read_timeout_s: float = _READ_TIMEOUT_S,
        picos: Callable[[], Mapping[str, str | None]] | None = None,
    ) -> None:
        """`picos` lists the ports and their serial numbers, in place of the system."""
        self.name = name
        self._read_timeout_s = read_timeout_s
        self._picos = picos or (dict if "://" in name else plugged_in_picos)
        self._serial_number: str | None = None

    def open(self) -> serial.Serial:
        picos = self._picos()
        if self._serial_number:
            names = [name for name, number in picos.items() if number == self._serial_number]
            if not names:
                raise LinkError(self.unplugged_reason)
            self.name = names[0]
        try:
            port = serial.serial_for_url(
                self.name,
                _BAUD_RATE,
                timeout=self._read_timeout_s,
                write_timeout=_WRITE_TIMEOUT_S,
                exclusive=True,
            )
        except Exception as error:  # pyserial lets through ValueError and termios.error too.
            raise self._refusal(error) from None
        self._serial_number = picos.get(self.name) or picos.get(os.path.realpath(self.name))
        return port

    @property
    def unplugged_reason(self) -> str:
        return f"The board on {self.name} is not plugged in. Check its USB cable, which must carry data."

    def _refusal(self, error: Exception) -> LinkError:
        code = getattr(error, "errno", None)
        if code is None and sys.platform == "win32":
            # There pyserial gives no number, and a port that exists is refused only because it is in use.
            listed = any(port.device == self.name.upper() for port in list_ports.comports())
            code = errno.EBUSY if listed else errno.ENOENT
        if code in (errno.EBUSY, errno.EAGAIN):
            return PortBusy(
                f"{self.name} is busy: another program has it open. "
                "Close Thonny, mpremote, a serial monitor or another Hushboard, and try again."
            )
        if code in (errno.EACCES, errno.EPERM):
            return LinkError(
                f"You have no permission to open {self.name}. On Linux, join the port's group with "
                "`sudo usermod -aG dialout $USER` (uucp on Arch), then log out and in again."
            )
        if code in (errno.ENOENT, errno.ENODEV, errno.ENXIO):
            return LinkError(self.unplugged_reason)
        return LinkError(f"{self.name} cannot be opened as a serial port ({error}). Name the Pico's port.")
