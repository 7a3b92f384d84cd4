"""Which MicroPython the firmware needs, and how to get it."""

from hushboard.bringup.bootsel import MODELS
from hushboard.bringup.interpreter import Interpreter
from hushboard.errors import UserError

OLDEST = (1, 25)
RISC_V = "RP2350-RISCV"
# Until then, viper for RISC-V could overwrite the variable that indexes a ptr16 or a ptr32.
_OLDEST_ON_RISC_V = (1, 28)
_PAGES = {
    "RP2040": "https://micropython.org/download/RPI_PICO",
    "RP2350": "https://micropython.org/download/RPI_PICO2",
}


def dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))


def silicon(chip: str) -> str:
    """The chip, whichever of a Pico 2's two kinds of core is running."""
    return chip[: len("RP2040")]


def download_advice(chip: str) -> str:
    return f"Download MicroPython {dotted(OLDEST)} or newer, as a .uf2 file, from {_PAGES[silicon(chip)]}"


def uf2_advice(chip: str) -> str:
    return f"{download_advice(chip)} and run this command again with `--uf2 FILE`."


def circuitpython_reason(chip: str) -> str:
    return (
        "The Pico runs CircuitPython, and Hushboard needs MicroPython. Copy what you want to keep from its "
        "CIRCUITPY drive, which will be lost, then hold BOOTSEL while plugging the Pico in. "
        f"{uf2_advice(chip)}"
    )


def shortcoming(chip: str, version: tuple[int, ...]) -> str | None:
    """Why that MicroPython will not do, in words that follow its name."""
    if version < OLDEST:
        return f"is too old: Hushboard needs {dotted(OLDEST)}"
    if chip == RISC_V and version < _OLDEST_ON_RISC_V:
        return (
            f"is the RISC-V build, whose viper compiler had faults until {dotted(_OLDEST_ON_RISC_V)}: "
            "take the Arm build, which has no RISCV in its name"
        )
    return None


def interpreters_shortcoming(interpreter: Interpreter) -> str | None:
    """The same for one that is running, and so can tell how it was built."""
    reason = shortcoming(interpreter.chip, interpreter.version)
    if reason is None and interpreter.mpy_arch is None:
        return "was built without the viper compiler, which the firmware needs"
    return reason


def check_is_a_pico(interpreter: Interpreter, port: str) -> None:
    """Raises UserError unless it is some MicroPython on a Pico's chip."""
    if silicon(interpreter.chip) not in MODELS:
        raise UserError(
            f"The board on {port} has the chip {interpreter.chip}, and Hushboard needs a Pico's RP2040 or a "
            "Pico 2's RP2350. Name the Pico's port with `--board PORT`."
        )
    if interpreter.name != "micropython":
        raise UserError(circuitpython_reason(interpreter.chip))


def check_runs_the_firmware(interpreter: Interpreter, port: str) -> None:
    check_is_a_pico(interpreter, port)
    if reason := interpreters_shortcoming(interpreter):
        version = dotted(interpreter.version)
        raise UserError(f"The Pico's MicroPython {version} {reason}. {uf2_advice(interpreter.chip)}")
