"""Whether a reed closes under its own piece and under no other, computed with magpylib."""

from pathlib import Path

from hushboard_hardware import copper
from hushboard_hardware.magnets.figures import GEOMETRIES, tables
from hushboard_hardware.magnets.plot import write_plot
from hushboard_hardware.pages import fill


def write(hardware: Path) -> None:
    """Draws the plot in `hardware`/reeds, and brings the tables of the page there up to date.

    It reads the tile's PCB, so that must be written first.
    """
    folder = hardware / "reeds"
    write_plot(GEOMETRIES, folder / "where-a-piece-is-read.svg")
    fill(folder / "README.md", tables(copper.read(copper.board_file(hardware, "tile"))))
