"""Running `hushboard` in this process, as its console script would."""

import io
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

import pytest

from hushboard.cli import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


def hushboard(*arguments):
    out, err = io.StringIO(), io.StringIO()
    command_line = patch("sys.argv", ["hushboard", *map(str, arguments)])
    with command_line, redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as stop:
        main()
    return Outcome(stop.value.code, out.getvalue(), err.getvalue())


def output(*arguments):
    outcome = hushboard(*arguments)
    assert (outcome.status, outcome.err) == (0, "")
    return outcome.out


def complaints(*arguments):
    outcome = hushboard(*arguments)
    assert (outcome.status, outcome.out) == (1, "")
    return outcome.err.splitlines()
