"""What the firmware's answers, or its silence, say of the board."""

import re
from collections.abc import Iterator

from msgspec.structs import asdict

from hushboard.board.handshake import install_advice
from hushboard.board.readout import LEAST_SUPPLY_VOLTS
from hushboard.bringup.doctor.findings import INSTALL, Check, Finding, not_checked
from hushboard.bringup.doctor.interview import Interview
from hushboard.wiring import PRESETS, BoardFile
from hushboard_firmware import messages

_NO_SUPPLY_VOLTS = 1.0
_TRACEBACK = re.compile(r"Traceback \(most recent call last\):\n((?: +.*\n)*)(\S.*)")
_BY_EYE = (
    "Three seconds after this ends, every seventh LED should breathe dim blue. "
    "If none does, measure 5 V at the first LED, and check that its ground joins the Pico's."
)


def check_start_up(first: Interview, last: Interview) -> Finding:
    """`last` was held after a restart, unless it is `first`."""
    if last.welcome is None or _TRACEBACK.search(last.printed):
        return _why_silent(last.printed)
    if last.buttons_down:
        names = " and ".join(button.title() for button in last.buttons_down)
        return Check.START_UP.failed(
            f"The firmware runs, but the {names} button is down, so the next power-up will be a safe boot.",
            "Let go of it. If nobody is pressing it, look for a short from its pin to ground.",
        )
    if first.welcome is None:
        return Check.START_UP.warning(
            "The firmware was stopped, and runs now that it has been started again.",
            "A button held at power-up leaves it at MicroPython's prompt, and so do Ctrl-C, Thonny, "
            "mpremote and a crash. Plugging it in again also starts it.",
        )
    return Check.START_UP.passed("The firmware runs.")


def _why_silent(printed: str) -> Finding:
    if safe_boot := re.search(r"Safe boot: (.*)", printed):
        return Check.START_UP.failed(
            f"The firmware stops at a safe boot: {safe_boot[1]}", "Then unplug the Pico and plug it in again."
        )
    if tracebacks := _TRACEBACK.findall(printed):
        calls, error = tracebacks[-1]
        places = re.findall(r'File "(.+?)", line (\d+)', calls)
        where = f", at {':'.join(places[-1])}" if places else ""
        return Check.START_UP.failed(
            f"The firmware crashes with `{error}`{where}.",
            f"{INSTALL} If it crashes again, remove any boot.py from the Pico.",
        )
    return Check.START_UP.failed(
        "The firmware does not answer, and prints no error.",
        "Unplug the Pico and plug it in again. If that does not help, remove any boot.py from it and run "
        "`hushboard board install`.",
    )


def check_answers(
    answers: Interview, wanted: BoardFile | None, installed: BoardFile | None, file_is_faulty: bool
) -> Iterator[Finding]:
    """`installed` is the board file on the Pico, if that is known."""
    if answers.welcome is None:
        yield from not_checked(Check.PROTOCOL, Check.LED_SUPPLY, "The firmware does not answer.")
        return
    if (version := answers.welcome.version) != messages.VERSION:
        cause = f"The firmware speaks version {version}, and this Hushboard speaks {messages.VERSION}."
        yield Check.PROTOCOL.failed(cause, INSTALL)
        yield from not_checked(Check.WIRING, Check.LED_SUPPLY, "The firmware is not understood.")
        return
    yield Check.PROTOCOL.passed(f"Both speak version {version}.")
    wiring = answers.wiring
    if file_is_faulty:
        yield Check.WIRING.not_checked("The board file is faulty.")
    elif wiring is None:
        yield _why_wiring_differs(answers.welcome.preset, wanted, installed)
    else:
        size = f"{wiring.preset} board, {wiring.width}×{wiring.height}"
        yield Check.WIRING.passed(f"It is set up as a {size}{', as expected' if wanted else ''}.")
    if wiring is None:
        yield from not_checked(Check.TILES, Check.LED_SUPPLY, "The Pico's wiring is not known.")
    else:
        yield _check_tiles(answers, wiring)
        yield _check_supply(answers, wiring)


def _why_wiring_differs(name: str, wanted: BoardFile | None, installed: BoardFile | None) -> Finding:
    if installed and installed == (wanted or PRESETS.get(name)):
        cause = "The Pico has the right board file, but a hushboard.json that was altered, or is out of date."
        return Check.WIRING.failed(cause, INSTALL)
    if wanted is None:
        return Check.WIRING.failed(
            f"The Pico has a board file of its own, based on {name}, and this computer has none.",
            "Run `hushboard board install`, which fetches it from the Pico.",
        )
    if name != wanted.preset:
        cause = f"The Pico is set up as a {name} board, not as a {wanted.preset}."
    else:
        differences = _differences(installed, wanted) if installed else ""
        cause = f"The Pico's wiring differs from the board file's{differences}."
    cure = f"If the Pico is right, correct the board file or --preset. Otherwise {install_advice(wanted)}."
    return Check.WIRING.failed(cause, cure)


def _differences(installed: BoardFile, wanted: BoardFile) -> str:
    def spelt(value: object) -> str:
        return f"[{', '.join(map(spelt, value))}]" if isinstance(value, tuple) else str(value)

    there, here = asdict(installed.settings), asdict(wanted.settings)
    keys = [key for key in here if there.get(key, here[key]) != here[key]]
    listed = "; ".join(f"{key} is {spelt(there[key])} there and {spelt(here[key])} here" for key in keys)
    return listed and f": {listed}"


def _check_tiles(answers: Interview, wiring: BoardFile) -> Finding:
    if not wiring.tiles:
        return Check.TILES.not_checked("A hand-wired board has none.")
    if answers.missing_tiles:
        return Check.TILES.failed(answers.missing_tiles)
    if answers.buttons_down is None:
        return Check.TILES.not_checked("The firmware has reported no scan.")
    return Check.TILES.passed(f"Every tile answers ({len(wiring.tiles)}).")


def _check_supply(answers: Interview, wiring: BoardFile) -> Finding:
    if answers.readout is None:
        return Check.LED_SUPPLY.failed(
            "The firmware said hello, but gave no readings.",
            f"{INSTALL} If that does not help, try another cable.",
        )
    if not wiring.settings.supply_pins:
        return Check.LED_SUPPLY.not_checked("This board has no pin that measures it.", _BY_EYE)
    volts = answers.readout.supply_volts
    reading = f"{volts:.1f} V, measured on GP{wiring.settings.supply_pins[0]}"
    if volts < _NO_SUPPLY_VOLTS:
        return Check.LED_SUPPLY.failed(
            f"It is missing: {reading}.",
            "Plug in the 5 V supply and switch it on. If the LEDs do light, look at the two resistors on "
            "that pin, or set `supply_pins = []` in the board file if it has none.",
        )
    if volts < LEAST_SUPPLY_VOLTS:
        return Check.LED_SUPPLY.failed(
            f"It is low: {reading}, where the LEDs need {LEAST_SUPPLY_VOLTS:.1f} V.",
            "Use a 5 V supply that can give the board's current, on short thick wires, and look for a short.",
        )
    return Check.LED_SUPPLY.passed(f"{reading}.")
