"""The commands on a game with nested tables, zones, a scale, many sides and draws."""

import json
import tomllib

import numpy as np
import pytest

from tests.engine.toy import HALL
from tests.printing.proofs import DOTS, marks, proofs

from .commands import complaints, output

GUESTS = HALL[HALL.index("[[toy.guests]]") :]
pytestmark = pytest.mark.usefixtures("toy")


def test_simulate_counts_the_seated_sides_and_the_draws_though_all_wait_at_once():
    report = json.loads(output("simulate", "toy", "--players", 3, "--games", 15, "--json"))
    assert list(report["wins"]) == list(report["bots"]) == ["north", "east", "south"]
    assert 0 < report["draws"] == report["reasons"]["A tie."] == 15 - sum(report["wins"].values())
    assert ["Drawn", str(report["draws"])] in [
        line.split()[:2] for line in output("simulate", "toy", "--players", 3, "--games", 15).splitlines()
    ]


def test_simulate_refuses_a_bot_for_a_side_with_no_seat():
    assert complaints("simulate", "toy", "--games", 1, "--bot", "west=random") == [
        "With 2 players, the side 'west' has no seat. Use one of: north, east."
    ]


def test_check_names_faults_in_nested_tables_at_their_lines(tmp_path):
    (tmp_path / "a.toml").write_text(HALL.replace("age = 30", "age = 3").replace("2.0", "99.0"))
    assert [line[:34] for line in complaints("map", "check", "a.toml")] == [
        "a.toml:12: inches in [toy]: expect",
        "a.toml:20: Second is too young.",
    ]
    (tmp_path / "a.toml").write_text(HALL.replace("age = 30", "aeg = 30").replace('name = "Third"', ""))
    assert [line[:34] for line in complaints("map", "check", "a.toml")] == [
        "a.toml:20: unknown key 'aeg' in [t",
        "a.toml:22: 'name' is missing in [t",
    ]


def test_import_finds_the_game_by_its_places_and_writes_zones_as_rectangles(tmp_path):
    (tmp_path / "grid.txt").write_text("SSSS.\nSSSS.\nS....\n")
    assert "play toy" in output("map", "import", "grid.txt", "--legend", "S=stage", "--set", "inches=1,5")
    table = tomllib.loads((tmp_path / "data/maps/grid.toml").read_text())["toy"]
    assert table == {"stage": ["A1:D2", "A3"], "inches": 1.5}


def test_import_keeps_nested_tables_whole(tmp_path):
    output("map", "import", "hall", "--set", "rounds=3", "--out", "new.toml")
    text = (tmp_path / "new.toml").read_text()
    assert tomllib.loads(text)["toy"] == tomllib.loads(HALL)["toy"] | {"rounds": 3}
    assert text.endswith(GUESTS)


@pytest.mark.parametrize(("pitch", "paper", "page"), [(25, "a4", 1), (30, "letter", 1), (25, "sheet", 0)])
def test_the_overlay_carries_a_ruler_to_the_games_scale(tmp_path, pitch, paper, page):
    output("map", "print", "hall", "--out", "hall.pdf", "--pitch", pitch, "--paper", paper)
    proof = proofs(tmp_path / "hall.pdf")[page]
    assert 'one square is 2"' in proof.text
    assert '12"' in proof.text
    # Some line of dots crosses the thirteen ticks from 0" to 12", and nothing else.
    crossings = (marks(row[10 * DOTS : -10 * DOTS]) for row in proof.grey[:: DOTS // 2])
    spacings = [np.diff(ticks) for ticks in crossings if len(ticks) == 13]
    assert any(np.allclose(spacing, pitch / 2, atol=0.2) for spacing in spacings)


def test_an_overlay_has_no_ruler_to_scale_unless_its_game_measures(tmp_path):
    output("map", "print", "courtyard", "--out", "plain.pdf")
    assert not any("to scale" in proof.text for proof in proofs(tmp_path / "plain.pdf"))
