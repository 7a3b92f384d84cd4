"""The manual's pages on maps, on Python and on each game say what the product does."""

import doctest
import json
import re
import shlex
from pathlib import Path

import msgspec
import pytest

import hushboard
from hushboard.engine.catalogue import find_game, map_paths, shipped_maps
from hushboard.engine.codec import from_json
from hushboard.games.specter_ops import SPECTER_OPS
from tests.engine.test_catalogue import OURS

from .commands import output

DOCS = Path(__file__).parents[2] / "docs"
MAPS_PAGE = (DOCS / "maps.md").read_text(encoding="utf-8")
PYTHON_PAGE = (DOCS / "python.md").read_text(encoding="utf-8")


def keys_in_table(page, heading):
    section = page.partition(f"{heading}\n")[2].partition("\n#")[0]
    return re.findall(r"^\| `(\w+)` \|", section, re.MULTILINE)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(
    "page", [DOCS.parent / "README.md", *sorted(DOCS.glob("*.md"))], ids=lambda page: page.name
)
def test_every_link_within_the_manual_leads_somewhere(page):
    links = re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    targets = [(page.parent / file if file else page, anchor) for file, anchor in links]
    lost = [
        (to, anchor) for to, anchor in targets if not to.exists() or (anchor and anchor not in anchors(to))
    ]
    assert lost == []


@pytest.mark.parametrize("game", OURS)
def test_a_games_pages_name_all_that_can_be_chosen_typed_or_played(game):
    rules = find_game(game)
    own = "".join(page.read_text(encoding="utf-8") for page in DOCS.glob(f"{game}*.md"))
    shared = [
        page for page in (MAPS_PAGE, PYTHON_PAGE) if f"# {rules.title}" in page or f"[{game}]` t" in page
    ]
    quoted = " ".join(re.findall(r"`+([^`]+)`+", "".join([own, *shared])))
    names = {
        *rules.options,
        *(value for option in rules.options.values() for value in option.values),
        *rules.files,
        *map_paths(rules),
        *(field.encode_name for field in msgspec.structs.fields(rules.map_table)),
        *(action.__struct_config__.tag for action in rules.actions.__args__),
    }
    assert names - set(re.findall(r"[\w-]+", quoted)) == set()


def test_the_python_page_lists_every_game_with_its_players():
    listed = dict(re.findall(r"^\| `([\w-]+)` \| (\d.*?) \|", PYTHON_PAGE, re.MULTILINE))
    players = {game: find_game(game).players for game in OURS}
    assert listed == {
        game: " to ".join(map(str, sorted({counts[0], counts[-1]}))) for game, counts in players.items()
    }


def test_the_commands_print_what_the_maps_page_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path)
    for name, text in re.findall(r"This is `(.+?)`:\n\n```\w+\n(.*?)```", MAPS_PAGE, re.DOTALL):
        Path(name).write_text(text, encoding="utf-8")
    examples = re.findall(r"```console\n\$ hushboard (.*?)\n(.*?)```", MAPS_PAGE, re.DOTALL)
    assert len(examples) == 4
    for command, shown in examples:
        assert output(*shlex.split(command)) == shown


def test_the_maps_page_lists_every_key_of_the_games_table():
    keys = [field.name for field in msgspec.structs.fields(SPECTER_OPS.map_table)]
    assert sorted(keys_in_table(MAPS_PAGE, "### The `[specter-ops]` table")) == sorted(keys)


def test_the_maps_page_gives_each_built_in_maps_numbers():
    for name, game_map in shipped_maps(SPECTER_OPS).items():
        table = from_json(game_map.tables[SPECTER_OPS.name], SPECTER_OPS.map_table)
        (row,) = re.findall(
            rf"^\| `{name}` \| {game_map.width}×{game_map.height} \|.*", MAPS_PAGE, re.MULTILINE
        )
        steps = f"{table.agent_steps}, {table.hunter_steps}, {table.vehicle_steps}"
        assert row.endswith(
            f"| {table.rounds} | {table.objectives_needed} of 4 | {steps} | {table.sensor_steps} steps |"
        )


def test_the_python_pages_examples_run():
    examples = doctest.DocTestParser().get_doctest(PYTHON_PAGE, {}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner(verbose=False).run(examples)
    assert attempted > 0
    assert failed == 0


def test_the_python_page_shows_every_kind_of_action_and_every_key_of_the_view():
    actions = [json.loads(text) for text in re.findall(r'\| `(\{"type".*?\})` \|', PYTHON_PAGE)]
    assert {type(from_json(action, SPECTER_OPS.actions)) for action in actions} == set(
        SPECTER_OPS.actions.__args__
    )
    assert keys_in_table(PYTHON_PAGE, "### The view") == list(hushboard.new_game("specter-ops").view(None))


def test_the_games_page_lists_every_option_with_its_values():
    page = (DOCS / "specter-ops.md").read_text(encoding="utf-8").partition("## Options")[2]
    listed = dict(re.findall(r"^\| `(\w+)` \| (.*?) \|", page, re.MULTILINE))
    options = SPECTER_OPS.options
    assert listed == {key: ", ".join(f"`{value}`" for value in options[key].values) for key in options}


def test_the_three_rounds_on_the_games_page_are_what_the_referee_says():
    match = hushboard.new_game("specter-ops", seed=3, map="courtyard")._match
    for seat, action in [
        ("agent", {"type": "sneak", "route": ["H2", "G2"]}),
        ("blue", {"type": "sense"}),
        ("orange", {"type": "drive", "to": "D8", "get_out": "E7"}),
        ("agent", {"type": "sneak", "route": ["F1", "E1"], "complete": "G3"}),
        ("blue", {"type": "drive", "to": "D5", "get_out": "D4"}),
        ("orange", {"type": "walk", "to": "E5"}),
        ("agent", {"type": "sneak", "route": ["D2", "C2"]}),
        ("blue", {"type": "walk", "to": "D2"}),
    ]:
        match.play(seat, match.parse(action))
    lines = [SPECTER_OPS.narrate(match.public, event) for event in match.told(None)]
    said = [line.text for line in reversed(lines) if line and line.reveals]
    page = (DOCS / "specter-ops.md").read_text(encoding="utf-8").partition("## Three rounds")[2]
    assert " ".join(re.findall(r"^\| \d \|.*\| (.*) \|$", page, re.MULTILINE)) == " ".join(said)
    assert re.findall(r"^\d (.*)$", page, re.MULTILINE) == [" ".join(row) for row in match.setup.map.rows]
