import subprocess
import sys
from pathlib import Path

import pytest

import hushboard_firmware

SOURCES = sorted(Path(hushboard_firmware.__file__).parent.glob("*.py"))


@pytest.mark.parametrize("source", SOURCES, ids=lambda source: source.name)
def test_it_compiles_for_the_pico(source, tmp_path):
    command = [sys.executable, "-m", "mpy_cross", "-march=armv6m", "-o", tmp_path / "out.mpy", source]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.stderr, (tmp_path / "out.mpy").exists()) == ("", True)
