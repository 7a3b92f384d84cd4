from contextlib import ExitStack, closing
from itertools import count

import pytest

from tests.table import parlour as game
from tests.web.served import Served


@pytest.fixture
def serve(tmp_path, monkeypatch):
    numbers = count()
    with ExitStack() as stack:
        yield lambda **wishes: stack.enter_context(
            closing(Served(tmp_path / f"served{next(numbers)}", monkeypatch, **wishes))
        )


@pytest.fixture
def parlour(monkeypatch, tmp_path):
    return game.install(monkeypatch, tmp_path / "installed")
