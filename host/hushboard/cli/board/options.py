"""The options that the `board` commands share."""

from pathlib import Path
from typing import Annotated

import typer

from hushboard.bringup.locate import AUTO
from hushboard.cli.options import word_or_port
from hushboard.wiring import PRESETS

VIRTUAL = "virtual"

BoardOption = Annotated[
    str,
    typer.Option(
        metavar="auto|virtual|PORT",
        help="auto: the one Pico that is plugged in. virtual: try it with no hardware. PORT: a serial port.",
        callback=word_or_port(AUTO, VIRTUAL),
    ),
]
PresetOption = Annotated[
    str | None,
    typer.Option(
        metavar="NAME|FILE",
        help=f"A board file, or one of: {', '.join(PRESETS)}. "
        "By default the saved board file, or else what the Pico has.",
    ),
]


def carried_on(board: str, preset: str | None, data: Path | None) -> str:
    """What the next command needs in order to mean the same board. Only a virtual one forgets its preset."""
    options = {"--board": board != AUTO and board, "--preset": board == VIRTUAL and preset, "--data": data}
    return "".join(f" {flag} {_quoted(str(value))}" for flag, value in options.items() if value)


def _quoted(argument: str) -> str:
    """Double quotes are the kind that Windows shares with the others."""
    return f'"{argument}"' if " " in argument else argument
