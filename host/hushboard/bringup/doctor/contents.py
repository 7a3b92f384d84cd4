"""What only the Pico's prompt can tell: which MicroPython it has, and which files."""

from typing import NamedTuple

from hushboard.board.image import MAIN, PACKAGE, STARTER, WIRING, image
from hushboard.bringup.bootsel import MODELS
from hushboard.bringup.doctor.findings import INSTALL, PUT_MICROPYTHON_ON, Check, Finding
from hushboard.bringup.installing.pico_files import PicoFiles
from hushboard.bringup.installing.precompile import CannotCompile, precompiled
from hushboard.bringup.installing.rescue import wiring_on_pico
from hushboard.bringup.interpreter import Interpreter
from hushboard.bringup.prompt import Prompt
from hushboard.bringup.requirements import (
    check_is_a_pico,
    dotted,
    download_advice,
    interpreters_shortcoming,
    silicon,
)
from hushboard.errors import UserError
from hushboard.wiring import PRESETS, BoardFile


class Contents(NamedTuple):
    micropython: Finding
    firmware: Finding
    wiring: BoardFile | None = None
    """The board file that was installed with the firmware."""


def look_inside(port: str, was_running: bool) -> Contents:
    """Stops the Pico's program meanwhile, and changes no file. Raises LinkError."""
    with Prompt(port) as pico:
        interpreter = pico.describe()
        micropython = _check_micropython(interpreter, port)
        if micropython.failed:
            return Contents(micropython, Check.FIRMWARE.not_checked("It needs another MicroPython first."))
        files = PicoFiles(pico)
        return Contents(micropython, _check_firmware(files, interpreter, was_running), wiring_on_pico(files))


def _check_micropython(interpreter: Interpreter, port: str) -> Finding:
    if interpreter.name != "micropython":
        return Check.MICROPYTHON.failed(f"The Pico runs {interpreter.name} instead.", PUT_MICROPYTHON_ON)
    try:
        check_is_a_pico(interpreter, port)
    except UserError as error:
        return Check.MICROPYTHON.failed(str(error))
    version = dotted(interpreter.version)
    if reason := interpreters_shortcoming(interpreter):
        cure = f"{download_advice(interpreter.chip)} and run `hushboard board install --uf2 FILE`."
        return Check.MICROPYTHON.failed(f"Its version, {version}, {reason}.", cure)
    return Check.MICROPYTHON.passed(f"Version {version}, on a {MODELS[silicon(interpreter.chip)]}.")


def _check_firmware(files: PicoFiles, interpreter: Interpreter, was_running: bool) -> Finding:
    starts_ours = files.holds(MAIN, STARTER)
    if not was_running:
        if MAIN in files and not starts_ours:
            cure = f"{INSTALL} It saves a copy of that main.py first."
            return Check.FIRMWARE.failed("The Pico's main.py does not start the Hushboard firmware.", cure)
        if PACKAGE not in files:
            return Check.FIRMWARE.failed("The Pico has no Hushboard firmware.", INSTALL)
    if missing := [name for name in (WIRING, MAIN) if name not in files]:
        cause = f"The Pico lacks {' and '.join(missing)}, as after an install that was cut off."
        return Check.FIRMWARE.failed(cause, INSTALL)
    sources = image(PRESETS["starter"])  # The package is the same for every wiring.
    try:
        current = files.has_package_of(sources) or files.has_package_of(precompiled(sources, interpreter))
    except CannotCompile as reason:
        if f"{PACKAGE}/board.mpy" in files:
            return Check.FIRMWARE.not_checked(f"It is compiled, and cannot be compared, since {reason}.")
        current = False
    if current and starts_ours:
        return Check.FIRMWARE.passed("It is this Hushboard's, file for file.")
    return Check.FIRMWARE.warning("It is not this Hushboard's copy: it is out of date, or altered.", INSTALL)
