"""Bots taking and leaving seats, and reports taken back, as the pages offer them."""

from playwright.sync_api import expect

from tests.table import parlour


def test_a_phone_lends_its_seat_to_a_bot_and_takes_it_back(evening):
    table, phone = evening.on_the_yard()
    phone.click("Menu", "Bot: Agent", "Easy bot")
    table.says("Blue and Orange to move")
    expect(phone.agent).to_have_count(0)
    phone.fits()
    phone.click("Take back: Agent")
    expect(phone.agent).to_have_count(1)


def test_the_table_screen_seats_a_bot_whose_piece_follows_and_asks_a_phone_first(evening):
    table, phone = evening.on_the_yard()
    phone.stay_put()
    table.click("At the table: change who plays Blue", "Easy bot")
    expect(table.page.locator(".headline")).to_have_text("Orange to move")
    table.click("Easy bot: change who plays Blue", "A person")
    table.says("The Blue seat goes back to people in")
    table.click("Cancel", "On a phone: change who plays Agent", "Random bot")
    phone.says("The Agent seat goes to the random bot in")
    phone.click("Hand it over")
    expect(table.button("Random bot: change who plays Agent")).to_be_visible()


def test_a_phone_takes_back_its_report_alone_and_hears_of_a_lost_secret(evening, monkeypatch, tmp_path):
    parlour.install(monkeypatch, tmp_path / "installed")
    table = evening.begin("parlour", 2, board="none")
    phone, other = evening.phones().values()
    evening.act("ash", {"type": "wound", "whom": "ash"})
    evening.act("birch", {"type": "wound", "whom": "birch"})
    phone.says("birch has 1.")
    phone.click("Menu", "Undo", "Take it back")
    table.says("A report was taken back.")
    assert [line["text"] for line in evening.game["log"]] == ["birch has 1."]

    evening.act("ash", {"type": "pass"})
    evening.act("ash", {"type": "hide", "before_turn": 2})
    phone.says("ash hide")
    phone.click("Undo", "Take it back")
    other.click("Agree")
    phone.says("something that you did in secret")
