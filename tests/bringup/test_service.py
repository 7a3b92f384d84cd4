"""The systemd unit, the udev rule that it leans on, and starting before the network."""

import asyncio
import configparser
import os
import shlex
import shutil
import subprocess
import sysconfig
import zipfile
from importlib.resources import files
from pathlib import Path
from types import SimpleNamespace

import pytest
from hatchling.builders.wheel import WheelBuilder

from hushboard.cli.hosting import serving
from hushboard.testing.rigs import micropython
from hushboard.virtual import VirtualBoard
from hushboard.web import addresses
from hushboard.wiring import preset
from tests.rigs.hosted import PATIENCE_SECONDS

PROJECT = Path(__file__).parents[2]
UNIT = files("hushboard.bringup") / "linux" / "hushboard@.service"
RULE = files("hushboard.bringup") / "linux" / "70-hushboard.rules"


def exec_start():
    unit = configparser.ConfigParser(interpolation=None)
    unit.read_string(UNIT.read_text())
    return unit["Service"]["ExecStart"]


def start(home, options):
    """As systemd does: a bare environment, no terminal, and $OPTIONS split into words."""
    return subprocess.Popen(
        shlex.split(exec_start().replace("$OPTIONS", f"--host 127.0.0.1 --port 0 {options}")),
        env={"HOME": str(home), "PATH": sysconfig.get_path("scripts") + os.pathsep + os.defpath},
        cwd="/",
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


def test_its_command_fails_until_the_pico_is_there_and_then_plays_on_it(tmp_path):
    pico = VirtualBoard(preset("starter"), micropython())
    with start(tmp_path, f"--board {pico.port}") as early:
        assert "is not plugged in" in early.communicate(timeout=PATIENCE_SECONDS)[0]
    assert early.returncode == 1
    with pico, start(tmp_path, f"--board {pico.port}") as later:
        journal = ""
        for line in later.stdout:
            journal += line
            if "Ctrl-C" in line:
                later.terminate()
    assert f"a Pico on {pico.port} (starter, 8×8)" in journal
    assert f"Data folder:  {tmp_path}" in journal
    assert later.returncode == 0


def test_its_port_is_the_link_that_the_rule_makes():
    words = exec_start().split()
    assert f'SYMLINK+="{Path(words[words.index("--board") + 1]).relative_to("/dev")}"' in RULE.read_text()


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd-analyze")
def test_systemd_finds_no_fault_in_it(tmp_path):
    unit = tmp_path / "hushboard@pi.service"
    unit.write_text(UNIT.read_text())
    run = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True, check=False)
    # An unknown key is only warned of, and so are faults in the machine's own units.
    assert (run.returncode, [line for line in run.stderr.splitlines() if "hushboard" in line]) == (0, [])


def test_the_wheel_puts_both_files_where_the_manual_and_the_doctor_say(tmp_path):
    (wheel,) = WheelBuilder(str(PROJECT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        names = [name.partition(".data/data/")[2] or name for name in archive.namelist()]
    for file in (UNIT, RULE):
        assert f"hushboard/bringup/linux/{file.name}" in names
        assert f"share/hushboard/{file.name}" in names
        assert f"share/hushboard/{file.name}" in (PROJECT / "docs" / "raspberry-pi.md").read_text("utf-8")


def test_when_the_network_comes_late_the_qr_code_and_the_journal_get_its_address(monkeypatch, capsys, room):
    wifi = SimpleNamespace(nice_name="wlan0", ips=[SimpleNamespace(ip="192.168.1.20")])
    looks = iter([[], [], [wifi]])
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: next(looks))
    monkeypatch.setattr(serving, "LOOK_FOR_NETWORK_S", 0)
    asyncio.run(serving.invite_once_on_a_network(room.table, "0.0.0.0", 8765))  # It opens no socket.
    assert room.table.invitation["links"][0]["url"].startswith("http://192.168.1.20:8765/join#")
    assert (
        f"http://192.168.1.20:8765/  (pairing code {room.table.door.pairing_code})" in capsys.readouterr().out
    )
