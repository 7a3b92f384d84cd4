import pytest

from tests.table import parlour as game


@pytest.fixture
def parlour(monkeypatch, tmp_path):
    """Installs the game `parlour`. Returns the file that exists while its slow bot thinks."""
    return game.install(monkeypatch, tmp_path / "installed")
