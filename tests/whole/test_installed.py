"""Hushboard installed away from the checkout. It borrows this Python's libraries, to need no network."""

import shutil
import subprocess
import sys
import sysconfig
import urllib.request
import venv
from pathlib import Path

import pytest

from tests.rigs.hosted import Hosted, play_a_game
from tests.testing.runs import as_a_maker

PROJECT = Path(__file__).parents[2]
OFFLINE = ["--quiet", "--no-index", "--no-deps", "--no-build-isolation"]


def run(*command, cwd=None):
    return subprocess.run(list(map(str, command)), check=True, capture_output=True, text=True, cwd=cwd).stdout


def copy_of_the_project(copy):
    for folder in ("host", "firmware"):
        shutil.copytree(PROJECT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(PROJECT / name, copy)
    return copy


def as_wheel(repository):
    run(sys.executable, "-m", "pip", "wheel", *OFFLINE, "--wheel-dir", repository.parent, repository)
    return next(repository.parent.glob("*.whl"))


def as_git_url(repository):
    if not shutil.which("git"):
        pytest.skip("needs git")
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], [*identity, "commit", "-m", "Everything"]):
        run("git", *command, cwd=repository)
    return f"git+{repository.as_uri()}"


def installed(tmp_path, package):
    """The Python of a new environment that has it."""
    repository = copy_of_the_project(tmp_path / "repository")
    builder = venv.EnvBuilder()
    builder.create(tmp_path / "venv")
    python = builder.ensure_directories(tmp_path / "venv").env_exe
    libraries = Path(run(python, "-c", "import sysconfig; print(sysconfig.get_path('purelib'))").strip())
    run(sys.executable, "-m", "pip", "install", *OFFLINE, "--target", libraries, package(repository))
    # Python reads no .pth file in a folder that one names, so the checkout stays off the path.
    (libraries / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    shutil.rmtree(repository, ignore_errors=True)
    where = "import hushboard as h, hushboard_firmware as f; print(h.__file__); print(f.__file__)"
    assert all(Path(line).is_relative_to(libraries) for line in run(python, "-c", where).splitlines())
    return python


@pytest.fixture(scope="module")
def from_a_wheel(tmp_path_factory):
    return installed(tmp_path_factory.mktemp("wheel"), as_wheel)


@pytest.fixture
def from_a_git_url(tmp_path):
    return installed(tmp_path, as_git_url)


def test_the_wheel_offers_the_test_plugin(tmp_path, from_a_wheel):
    source = """
        def test_mine(board):
            game = board.start_game("specter-ops", position={"vehicle": "A5"})
            assert board.occupied == {game.view(None)["vehicle"]["square"]} == {"A5"}
    """
    finished = as_a_maker(tmp_path, source, "test_mine.py", "--preset=starter", python=from_a_wheel).finish()
    assert finished.passed == {"test_mine[virtual-starter]"}, finished.output


@pytest.mark.parametrize("source", ["from_a_wheel", "from_a_git_url"])
def test_an_installed_copy_plays(tmp_path, request, source):
    python = request.getfixturevalue(source)
    with Hosted(tmp_path / "data", command=[python, "-m", "hushboard"]) as hosted:
        assert play_a_game(hosted).topics["game"]["result"]["winners"] == ["hunters"]
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        for path in ("/", "/join", "/static/table/main.js", "/games/specter-ops/panels.css"):
            with direct.open(hosted.url + path) as response:
                assert len(response.read()) > 100
