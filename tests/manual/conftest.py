import subprocess
import sys

import pytest

from tests.manual.pages import EXAMPLE_GAME


@pytest.fixture(scope="session")
def libraries(tmp_path_factory):
    """A folder into which the example game has been built and installed, with no network."""
    folder = tmp_path_factory.mktemp("libraries")
    offline = ["--no-index", "--no-deps", "--no-build-isolation"]
    pip = [sys.executable, "-m", "pip", "install", "--quiet", *offline]
    subprocess.run([*pip, "--target", folder, EXAMPLE_GAME], check=True)
    return folder
