"""Finds the Pico that `--board` means, or says what is plugged in instead. It opens no port."""

import os

from serial.tools import list_ports

from hushboard.board import LinkError, find_pico
from hushboard.board.ports import plugged_in_picos
from hushboard.bringup.bootsel import Bootsel, find_bootsel
from hushboard.bringup.requirements import circuitpython_reason, uf2_advice
from hushboard.bringup.usb_ids import C_PROGRAM_CHIPS, CIRCUITPYTHON_CHIPS

AUTO = "auto"


def micropython_ports() -> set[str]:
    return set(plugged_in_picos())


def in_bootsel() -> Bootsel | None:
    picos = find_bootsel()
    if len(picos) > 1:
        raise LinkError(f"{len(picos)} Picos are in BOOTSEL mode. Unplug all but one.")
    return picos[0] if picos else None


def is_plugged_in(port: str) -> bool:
    return os.path.exists(port) or any(
        found.device.upper() == port.upper() for found in list_ports.comports()
    )


def locate(board: str) -> str:
    port = find_pico() if board == AUTO else board
    if port is None or (not is_plugged_in(port) and in_bootsel()):
        raise LinkError(_absence_reason())
    return port


def _absence_reason() -> str:
    if pico := in_bootsel():
        return (
            f"A {pico.model} is in BOOTSEL mode, as a new one is until it has MicroPython. "
            f"{uf2_advice(pico.chip)} If it has MicroPython, plug it in again without holding BOOTSEL."
        )
    usb_ids = {(port.vid, port.pid): port.device for port in list_ports.comports()}
    for usb_id, chip in CIRCUITPYTHON_CHIPS.items():
        if usb_id in usb_ids:
            return circuitpython_reason(chip)
    for usb_id, chip in C_PROGRAM_CHIPS.items():
        if usb_id in usb_ids:
            return (
                f"The Pico on {usb_ids[usb_id]} runs a C or Arduino program, not MicroPython. To replace it, "
                f"hold BOOTSEL while plugging the Pico in. {uf2_advice(chip)}"
            )
    return (
        "No Pico with MicroPython is plugged in. If yours has none yet, hold its BOOTSEL button while "
        "plugging it in, and run this again. Otherwise check that its USB cable carries data, "
        "or ask `hushboard board doctor`."
    )
