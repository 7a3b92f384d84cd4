"""The form of rows by itself, on a phone's page, with a stand-in for the host's judgement."""

import base64
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect

from hushboard.files.spreadsheet import Column, Spreadsheet
from tests.web.evening import Evening

SHOW = """async () => {
  const { sheetForm } = await import("/static/sheet-form.js");
  window.sent = [];
  const faults = ({ rows = [] }) =>
    rows.filter(({ swc }) => swc > 2).map(({ name }) => `${name} costs too much.`);
  window.show = () => {
    const page = document.getElementById("page");
    page.replaceChildren();
    page.append(sheetForm({
      key: "test",
      noun: "unit",
      most: 2,
      columns: [
        { key: "name", label: "Name", kind: "text" },
        { key: "swc", label: "SWC", kind: "number", initial: 0 },
        { key: "arm", label: "ARM", kind: "number", whole: true, optional: true },
        { key: "order", label: "Order", kind: "choice", options: ["regular", ["irregular", "Irregular"]] },
        { key: "leader", label: "Leader", kind: "tick" },
        { key: "skills", label: "Skills", kind: "tags", options: [["camo", "Camouflage"], ["jump", "Jump"]] },
      ],
      samples: [
        { name: "Pair", rows: [{ name: "Ox", swc: 3 }, { name: 'Kite, "Red"', swc: 4, skills: ["jump"] }] },
      ],
      total: (rows) => `${rows.reduce((sum, { swc = 0 }) => sum + swc, 0)} SWC in all`,
      fromRows: (rows) => ({ rows }),
      fromFile: (file) => ({ file }),
      weigh: (action, then) =>
        then({ legal: !faults(action).length, preview: { text: faults(action).join("\\n") } }),
      act: (action) => window.sent.push(action),
    }));
  };
  window.show();
}"""


@pytest.fixture(scope="module")
def hosted(browser, tmp_path_factory):
    with ExitStack() as stack:
        evening = Evening(browser, tmp_path_factory.mktemp("data"), stack)
        evening.host("--board", "none")
        yield evening
        assert evening.complaints == []


def show_form(phone):
    phone.page.locator("#page > :not(noscript)").wait_for()
    phone.page.evaluate(SHOW)


@pytest.fixture
def phone(hosted):
    phone = hosted.phone()
    show_form(phone)
    yield phone
    phone.page.close()


def sent(phone):
    phone.click("Confirm")
    return phone.page.evaluate("sent.pop()")


def test_what_is_typed_outlives_a_redraw_and_a_reload_and_is_sent_as_values(phone):
    page = phone.page
    phone.says("Fill in the first unit.")
    expect(page.get_by_text("is blank")).to_have_count(0)
    page.get_by_label("SWC").fill("1")
    phone.says("Unit 1: Name is blank.")
    page.get_by_label("Name").press_sequentially("<b>Z")
    page.evaluate("show()")
    page.keyboard.type("oe")
    page.get_by_label("SWC").fill("1,5")
    page.get_by_label("ARM").fill("0.5")
    phone.says("Unit 1: ARM must be a whole number.")
    expect(phone.button("Confirm")).to_be_disabled()
    page.get_by_label("ARM").fill("")
    page.get_by_label("Order").select_option("irregular")
    page.get_by_text("Skills: none").click()
    phone.tick("Leader", "Camouflage")
    page.get_by_label("Others").fill("Climb (2, fast); Swim")
    phone.fits()
    page.reload()
    show_form(phone)
    phone.says("1.5 SWC in all")
    skills = ["camo", "Climb (2, fast)", "Swim"]
    assert sent(phone) == {
        "rows": [{"name": "<b>Zoe", "swc": 1.5, "order": "irregular", "leader": True, "skills": skills}]
    }


def test_a_sample_shows_all_the_hosts_faults_and_replacing_or_removing_can_be_undone(phone):
    phone.page.get_by_label("Name").fill("Mine")
    phone.page.get_by_label("Start from a sample").select_option("Pair")
    expect(phone.page.locator(".sheet-form li")).to_have_text(
        ["Ox costs too much.", 'Kite, "Red" costs too much.']
    )
    for barred in ("Confirm", "Add unit"):
        expect(phone.button(barred)).to_be_disabled()
    phone.click("Undo that", "Add unit")
    phone.page.keyboard.type("Second")
    phone.click("Remove unit 1", "Undo that", "Remove unit 2")
    assert [row["name"] for row in sent(phone)["rows"]] == ["Mine"]


def test_a_file_is_sent_byte_for_byte_and_one_too_large_is_not(phone):
    def load(content):
        file = {"name": "list.csv", "mimeType": "text/csv", "buffer": content}
        phone.page.locator('input[type="file"]').set_input_files(file)

    load(bytes(50_000))
    phone.says("list.csv is over 40 KB")
    load(bytes(range(256)))
    phone.says("Loaded from list.csv.")
    assert base64.b64decode(sent(phone)["file"]["data"]) == bytes(range(256))


def test_what_it_saves_as_csv_the_host_reads_back(phone):
    phone.page.get_by_label("Start from a sample").select_option("Pair")
    with phone.page.expect_download() as saving:
        phone.click("Save as CSV")
    columns = [Column(name) for name in ("name", "swc", "leader", "skills")]
    sheet = Spreadsheet(Path(saving.value.path()).read_bytes(), "units.csv", columns)
    rows = [
        (row.text("name"), row.number("swc"), row.tick("leader"), row.tags("skills")) for row in sheet.rows
    ]
    assert (rows, sheet.faults) == ([("Ox", 3, False, []), ('Kite, "Red"', 4, False, ["jump"])], [])
