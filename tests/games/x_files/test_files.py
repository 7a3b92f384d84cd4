"""Deck files, maps, overlays and saved games."""

import json
from pathlib import Path

import msgspec
import pypdfium2
import pytest

import hushboard
from hushboard.engine.catalogue import map_paths
from hushboard.engine.codec import to_json
from hushboard.files import FileError
from hushboard.games.x_files import X_FILES
from hushboard.games.x_files.deck.reading import read_deck
from hushboard.games.x_files.deck.vocabulary import BONUSES, VERBS
from hushboard.games.x_files.words.card_text import card_text
from tests.cli.commands import complaints, output
from tests.games.x_files.evening import PLAIN

SHIPPED = read_deck(X_FILES.files["deck"].folder / "basement.toml")
DECK_PAGE = Path(__file__).parents[3] / "docs" / "x-files-deck.md"


def altered(tmp_path, source, *changes):
    text = source.read_text(encoding="utf-8")
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    return tmp_path / "mine.toml"


def faults(tmp_path, *changes):
    with pytest.raises(FileError) as refused:
        read_deck(altered(tmp_path, PLAIN, *changes))
    return [line.partition("mine.toml:")[2] for line in str(refused.value).splitlines()]


def test_the_shipped_deck_has_the_published_size_and_allies_on_both_sides():
    piles = [SHIPPED.cases.values(), SHIPPED.agent_cards.values(), SHIPPED.syndicate_cards.values()]
    assert [sum(card.copies for card in pile) for pile in piles] == [65, 50, 50]
    assert [any(card.is_ally for card in pile) for pile in piles] == [False, True, True]
    assert all(card.flavour for pile in piles for card in pile)
    assert {effect.verb for pile in piles for card in pile for effect in card.effects} == set(VERBS)


def test_the_agents_skills_are_in_the_deck_file():
    assert SHIPPED.skills == read_deck(PLAIN).skills


def test_an_unknown_effect_region_or_skill_is_refused_by_card_name_with_all_faults(tmp_path):
    assert faults(
        tmp_path,
        ('region = "midwest", difficulty = 4', 'region = "midwset", difficulty = 0'),
        ('skill = "science", effect = "investigate 1"', 'skill = "sience", effect = "investigat 1"'),
        ('weak = "political"', 'weak = "politics"'),
    ) == [
        "9: case 'M1': difficulty: expected a whole number >= 1.",
        "9: case 'M1': unknown region 'midwset'. Did you mean 'midwest'?",
        "22: agent card 'Science': unknown skill 'sience'. Did you mean 'science'?",
        "22: agent card 'Science': unknown effect 'investigat 1'. Did you mean 'investigate'?",
        "48: the skills of 'mulder': unknown skill 'politics'. Did you mean 'political'?",
    ]


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        ("", "has no effect"),
        ("wound", "must end in one number"),
        ("wound 1 draw 1", "Put commas between effects"),
        ("wound -1", "from 1 to 9"),
        ("investigate 2", "only on agent cards"),
        ("syndicate wound 1", "cannot be aimed at the syndicate"),
        ("move", "Name a region"),
        ("move north", "unknown region 'north'"),
        ("cancel 2", "words too many"),
        ("cancel, cancel", "only once"),
        ("ally", "known bonus"),
        ("ally cards 1, wound 1", "only effect"),
    ],
)
def test_a_misspoken_effect_is_explained(tmp_path, effect, words):
    (fault,) = faults(tmp_path, ('effect = "bluff"', f'effect = "{effect}"'))
    assert fault.startswith("35: Syndicate card 'Bluff': ")
    assert words in fault


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('name = "N2"', 'name = "n1"', "7: case 'n1': another case has that name"),
        ('name = "N2", ', "", "7: case 2: 'name' is missing"),
        ("copies = 10", "copy = 10", "'Bluff': unknown key 'copy'. Did you mean 'copies'?"),
        ("scully =", "skully =", "Did you mean 'scully'?"),
        ('weak = "political"', 'weak = "conflict"', "named twice"),
        ("syndicate_cards", "syndicate", "'syndicate_cards' is missing"),
    ],
)
def test_other_slips_are_explained(tmp_path, old, new, words):
    assert any(words in fault for fault in faults(tmp_path, (old, new)))


def test_a_deck_with_which_the_agents_could_never_win_is_refused(tmp_path):
    assert "no agent card investigates" in faults(tmp_path, *[('"investigate ', '"draw ')] * 8)[0]
    deck = altered(
        tmp_path, PLAIN, *[("reward = 2 }", "reward = 2, agents = [4] }")] * 7, ("reward = 1", "reward = 0")
    )
    with pytest.raises(hushboard.UserError, match="no case with a reward for 1 agent"):
        hushboard.new_game("x-files", players=2, options={"deck": str(deck)})


def test_case_and_spacing_do_not_matter(tmp_path):
    changes = ('"northeast"', '"North East"'), ('"wound 2, move west"', '" Wound  2; Move West,"')
    assert read_deck(altered(tmp_path, PLAIN, *changes)) == read_deck(PLAIN)


def test_a_cards_text_is_worked_out_from_its_effects():
    deck = read_deck(PLAIN)
    assert card_text(deck.agent_cards["Fly"]) == "Move to any region. Investigate 2."
    assert card_text(deck.agent_cards["Mend"]) == "Every agent heals 1 wound. Gain 2 influence. Draw 2 cards."
    assert card_text(deck.cases["Nasty"]) == "The solver takes 2 wounds. The solver moves to the West."


def test_the_manuals_example_deck_plays_and_its_page_names_every_effect(tmp_path):
    page = DECK_PAGE.read_text(encoding="utf-8")
    (tmp_path / "mine.toml").write_text(page.partition("```toml\n")[2].partition("```")[0], encoding="utf-8")
    tally = output(
        "simulate", "x-files", "--games", 2, "--option", f"deck={tmp_path / 'mine.toml'}", "--json"
    )
    assert sum(json.loads(tally)["wins"].values()) == 2
    assert [
        word for word in (*VERBS, *(f"ally {bonus}" for bonus in BONUSES)) if f"`{word}" not in page
    ] == []


def test_a_faulty_map_is_told_all_that_is_wrong_with_it(tmp_path):
    changes = ('west = ["A1:B8"]', 'west = ["A1:C1", "A2:A9"]'), ('"H1:H8"', '"F1", "H1"')
    found = "\n".join(
        complaints("map", "check", altered(tmp_path, map_paths(X_FILES)["field-office"], *changes))
    )
    for words in (
        "A9 is off the map",
        "C1 is also in west",
        "needs 3 squares",
        "F1 is not in the Northeast",
        "west needs 4",
    ):
        assert words in found


def test_the_overlay_names_the_regions_and_the_cases_lights(tmp_path):
    output("map", "print", "field-office", "--out", tmp_path / "overlay.pdf")
    pages = pypdfium2.PdfDocument(tmp_path / "overlay.pdf")
    text = " ".join(page.get_textpage().get_text_range() for page in pages)
    assert {"WEST", "MIDWEST", "SOUTH", "NORTHEAST", "CASE", "CARD"} <= set(text.split())


def test_a_save_reloads_with_its_own_deck(sit_down):
    room = sit_down("x-files", 2, "field-office", board=None)
    room.screen.do("close")
    own = room.data / "files" / "x-files" / "deck" / "plain.toml"
    own.parent.mkdir(parents=True, exist_ok=True)
    own.write_bytes(PLAIN.read_bytes())
    room.restart()
    room.begin(2, options={"deck": "own/plain"})
    room.act("syndicate", {"type": "done"})
    room.act("blue", {"type": "choose", "character": "scully"})
    before = room.hand("blue")["view"]
    own.unlink()
    room.restart()
    room.screen.do("resume", id=2)
    room.phones["blue"].connect()
    assert room.hand("blue")["view"] == before
    assert room.table.match.public.deck == read_deck(PLAIN)


def test_the_saved_form_is_pinned():
    """A change here breaks saved games. It needs a new version and a migration."""
    saved = msgspec.inspect.type_info(X_FILES.events).types
    assert {event.tag: " ".join(field.encode_name for field in event.fields) for event in saved} == {
        "round-began": "number",
        "turn-began": "seat",
        "step-began": "step",
        "chose": "seat character",
        "ended": "winner",
        "shuffled": "pile",
        "stacked": "pile cards",
        "drew": "seat count",
        "holds": "seat cards new",
        "showed": "seat cards",
        "discarded": "seat card",
        "played": "seat card cost",
        "offered": "seat to",
        "offer-seen": "card",
        "answered": "seat to swapped",
        "moved": "seat region",
        "stayed": "seat",
        "influence-changed": "seat by",
        "wounds-changed": "seat by",
        "case-dealt": "case",
        "case-passed": "",
        "case-cleared": "case",
        "laid": "case slot",
        "took-back": "case slot",
        "peeked": "seat case slot",
        "face-seen": "case slot card",
        "disclosed": "seat case slot card",
        "investigated": "seat case progress",
        "triggered": "case slot card cost",
        "held-back": "",
        "cancelled": "case slot card",
        "stalled": "case by",
        "solved": "seat case",
        "sifting": "tokens",
        "rewarded": "seat tokens",
        "bought": "pieces",
        "concealed": "evidence",
        "cigarettes-counted": "kept in_bag",
    }
    deck = to_json(read_deck(PLAIN))
    assert list(deck) == ["name", "cases", "agent_cards", "syndicate_cards", "skills", "syndicate_influence"]
    assert deck["cases"]["Nasty"] == {
        "name": "Nasty",
        "effects": [{"verb": "wound", "amount": 2}, {"verb": "move", "what": "west"}],
        "region": "northeast",
        "difficulty": 1,
        "reward": 1,
    }
    assert deck["syndicate_cards"]["Dear"] == {
        "name": "Dear",
        "effects": [{"verb": "wound", "amount": 9, "who": "team"}],
        "copies": 2,
        "cost": 9,
    }
    assert list(deck["agent_cards"]["Fly"]) == ["name", "effects", "skill"]
    assert deck["skills"]["mulder"] == {"strong": ["paranormal", "conflict"], "weak": "political"}
