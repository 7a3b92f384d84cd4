"""Real MicroPython for the tests. `python -m tests.rigs.micropython` installs it in .tools/ if need be."""

import asyncio
import os
import sys
from pathlib import Path

import pytest

PREFIX = Path(__file__).parents[2] / ".tools" / "micropython"
INSTALLED = PREFIX / "bin" / "micropython"


def interpreter() -> Path:
    """The one that MICROPYTHON names, or else the one in .tools/. Without either, the test is skipped."""
    if named := os.environ.get("MICROPYTHON"):
        if not Path(named).is_file():
            pytest.fail(f"MICROPYTHON names {named}, which is not a file. Name the interpreter, or unset it.")
        return Path(named).absolute()
    if not INSTALLED.is_file():
        pytest.skip("needs MicroPython: run `python -m tests.rigs.micropython`, or set MICROPYTHON")
    return INSTALLED


async def _install():
    from rattler import VirtualPackage, install, solve

    records = await solve(["conda-forge"], ["micropython>=1.23"], virtual_packages=VirtualPackage.detect())
    await install(records, target_prefix=PREFIX, show_progress=False)


def main():
    if os.environ.get("MICROPYTHON") or INSTALLED.is_file():
        return
    consequence = "The tests that need it will be skipped, unless MICROPYTHON names an interpreter."
    if sys.platform == "win32":
        print(f"MicroPython is tested on a pseudo-terminal, which Windows lacks. {consequence}")
        return
    try:
        asyncio.run(_install())
    except Exception as error:  # rattler's errors share no narrower base.
        print(f"MicroPython could not be installed from conda-forge: {error}\n{consequence}")
    else:
        print(f"Installed MicroPython in {PREFIX}")


if __name__ == "__main__":
    main()
