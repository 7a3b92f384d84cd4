"""`hushboard simulate`."""

import json
import os
import subprocess
import sys

import pytest

from .commands import complaints, output

SMALL = ["simulate", "specter-ops", "--map", "courtyard", "--games", "6"]
EASY = ["--bot", "agent=easy", "--bot", "hunters=easy"]


def test_json_names_every_side_even_one_that_never_won():
    report = json.loads(
        output(*SMALL, "--seed", 1, "--bot", "hunters=easy", "--option", "rules=basic", "--json")
    )
    assert (report["games"], report["wins"]) == (6, {"agent": 0, "hunters": 6})
    assert report["bots"] == {"agent": "random", "hunters": "easy"}
    assert sum(report["reasons"].values()) == 6


def test_the_table_gives_the_same_counts():
    wins = json.loads(output(*SMALL, *EASY, "--players", 4, "--json"))["wins"]
    lines = output(*SMALL, *EASY, "--players", 4).splitlines()
    assert lines[0] == "Specter Ops on Courtyard: 6 games, 4 players, seed 0"
    assert [line.split()[:4] for line in lines[3:5]] == [
        [side, "easy", str(count), f"{count / 6:.1%}"] for side, count in wins.items()
    ]


def test_both_outputs_give_the_intervals():
    intervals = json.loads(output(*SMALL, "--json"))["intervals"]
    assert intervals == {"agent": [0, 0.3903], "hunters": [0.6097, 1]}
    assert "0.0% to 39.0%" in output(*SMALL)


def test_the_seed_decides_the_games():
    normal = ["--bot", "agent=normal", "--bot", "hunters=normal", "--json"]
    results = {str(json.loads(output(*SMALL, *normal, "--seed", seed))["wins"]) for seed in range(4)}
    assert len(results) > 1


def test_a_seed_gives_the_same_result_in_any_process():
    arguments = [*SMALL, *EASY, "--games", "20", "--seed", "7", "--json"]
    command = [sys.executable, "-m", "hushboard", *arguments]
    for hash_seed in "12":
        printed = subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": hash_seed}, text=True)
        assert printed == output(*arguments)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--games", "0"], "--games is 0. Ask for 1 or more."),
        (["--players", "9"], "is for 2 to 5 players, not 9"),
        (["--map", "yard"], "has no map 'yard'"),
        (["--bot", "easy"], "--bot 'easy' needs a name and a value. Write it as --bot SIDE=LEVEL."),
        (["--bot", "hunter=easy"], "Did you mean 'hunters'?"),
        (["--bot", "agent=brutal"], "Use one of: random, easy"),
        (["--bot", "agent=easy", "--bot", "agent=random"], "sets agent to both 'easy' and 'random'"),
        (["--option", "rules="], "--option 'rules=' needs a name and a value"),
        (["--option", "colour=red"], "has no option 'colour'"),
    ],
)
def test_a_mistake_gets_one_message(arguments, complaint):
    (message,) = complaints(*SMALL, "--json", *arguments)
    assert complaint in message
