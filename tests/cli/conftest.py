import pytest

from tests.engine.toy import toy  # noqa: F401


@pytest.fixture(autouse=True)
def empty_folders(tmp_path, monkeypatch):
    """Commands run in `tmp_path`, and take its `data` for the user's data folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "data")
