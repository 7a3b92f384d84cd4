"""The editor's requests, with no browser, on a game with nested tables."""

import tomllib

from hushboard.web.editor import requests
from hushboard.web.editor.map_shelf import MapShelf
from tests.engine.toy import HALL

GUESTS = HALL[HALL.index("[[toy.guests]]") :]


def test_the_editor_changes_what_it_shows_and_keeps_all_else_whole(toy, tmp_path):
    shelf = MapShelf(tmp_path / "maps")
    work = requests.answer(requests.Open("shipped/hall", "toy"), shelf)["work"]
    assert work.tables == {"toy": {"stage": ["A1", "B1", "C1", "A2", "B2", "C2"], "inches": 2.0}}
    assert requests.answer(requests.Export(work), shelf)["text"] == HALL
    assert requests.answer(requests.Judge(work), shelf)["unshown"]["toy"] == ["guests"]
    work.tables["toy"] = {"stage": [*work.tables["toy"]["stage"], "A3", "B3", "C3"], "rounds": 2}
    requests.answer(requests.Save(work), shelf)
    text = (tmp_path / "maps/my-hall.toml").read_text()
    guests = tomllib.loads(HALL)["toy"]["guests"]
    assert tomllib.loads(text)["toy"] == {"stage": ["A1:C3"], "rounds": 2, "guests": guests}
    assert ["# the band" in text, "# Who is coming." in text] == [True, True]
    assert text.endswith(GUESTS)
