"""From `--board` to a workshop."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from hushboard.bringup.hookup import PicoHookup
from hushboard.bringup.installing.pico_files import PicoFiles
from hushboard.bringup.installing.rescue import wiring_on_pico
from hushboard.bringup.locate import locate
from hushboard.bringup.probe import Probe
from hushboard.bringup.prompt import Prompt
from hushboard.bringup.rehearsal import VirtualHookup, VirtualMaker
from hushboard.bringup.requirements import check_runs_the_firmware
from hushboard.bringup.workshop import Workshop
from hushboard.cli.board.options import VIRTUAL
from hushboard.cli.board.terminal import Terminal
from hushboard.cli.data import chosen_wiring, picos_own_comes_first
from hushboard.virtual import Build
from hushboard.wiring import PRESETS, BoardFile

REHEARSAL = "This is a rehearsal: virtual hands do what is asked on the virtual board, and nothing is saved."
_VIRTUAL_PRESET = "starter"


class Opened(NamedTuple):
    shop: Workshop
    terminal: Terminal
    port: str | None
    """None for the virtual board."""
    wiring: BoardFile | None
    """What the board is taken to be, if anything says."""


@contextmanager
def opened(
    board: str, preset: str | None, folder: Path, soldered: Callable[[BoardFile], BoardFile] | None = None
) -> Iterator[Opened]:
    """Afterward a Pico runs as it was installed, however this ends. `soldered` rewires a virtual board."""
    chosen = chosen_wiring(preset, folder)
    if board == VIRTUAL:
        wiring = chosen or PRESETS[_VIRTUAL_PRESET]
        with closing(VirtualHookup(Build(soldered(wiring) if soldered else wiring), wiring)) as hookup:
            terminal = Terminal(VirtualMaker(hookup))
            yield Opened(Workshop(Probe(hookup), terminal), terminal, None, wiring)
        return
    port = locate(board)
    with Prompt(port) as prompt:
        check_runs_the_firmware(prompt.describe(), port)
        on_pico = wiring_on_pico(PicoFiles(prompt))
        if picos_own_comes_first(on_pico, preset, chosen, folder):
            chosen = on_pico
        terminal = Terminal()
        yield Opened(Workshop(Probe(PicoHookup(prompt)), terminal), terminal, port, chosen)
