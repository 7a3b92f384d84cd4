"""What is offered is promised for good, so a change to it has to be a decision."""

import difflib
import re

from tests.interface.listing import PROMISED, listing, topics
from tests.manual.pages import read


def test_the_code_offers_just_what_is_promised():
    promised = PROMISED.read_text(encoding="utf-8").splitlines()
    changes = "\n".join(difflib.unified_diff(promised, listing().splitlines(), lineterm="", n=1))
    assert not changes, f"See 'Changing what is promised' in docs/development.md.\n{changes}"


def test_the_manual_describes_all_of_it():
    missing = {}
    for topic in topics():
        described = set().union(*(read(page).quoted_words for page in topic.pages))
        if names := {name for item in topic.items for name in item.names} - described:
            missing[f"{topic.title}, in {' or '.join(topic.pages)}"] = names
    assert not missing, str(missing)


def test_every_type_in_a_promised_signature_can_be_imported():
    lines = [item.line for topic in topics() if topic.title.startswith("import") for item in topic.items]
    assert lines
    assert [line for line in lines if re.search(r"\bhushboard\.", line)] == []


def test_the_manual_gives_each_formats_number():
    rows = read("docs/promises.md").rows("File")
    stated = {f"{place.strip('`')}: format {number}" for _, number, place in rows if number.isdigit()}
    (folder,) = [topic for topic in topics() if topic.title == "The data folder"]
    assert stated == {item.line for item in folder.items}
