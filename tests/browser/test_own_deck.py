"""Bringing a deck to the set-up page."""

import pytest
from playwright.sync_api import expect

from burgernight.core.decoding import CODE_PAGES
from tests.browser.asking import Requests

HEADER = "Ingredient;Track;Order;Recipe;Value;Copies\n"
DECK = HEADER + "żółtko;1;<b>Omlet</b>;żółtko, mango;3;12\nmango;2;Sorbet;2 mango;4;12\n"


def test_faults_are_listed_and_the_mended_deck_is_played(new_device, tmp_path):
    device, file = new_device(), tmp_path / "talia.csv"
    page = device.open("new/cards")
    page.get_by_role("radio", name="Player 1").check()
    file.write_text(DECK.replace("2 mango", "2 mnago").replace(";3;", ";lots;"), "cp1250")
    page.get_by_label("Upload a deck").set_input_files(file)
    expect(page.get_by_role("alert")).to_contain_text("Row 2, column E")
    expect(page.get_by_role("alert")).to_contain_text("Did you mean 'mango'?")
    device.expect_errors("422")
    file.write_text(DECK, "cp1250")
    page.get_by_label("Upload a deck").set_input_files(file)
    expect(page.get_by_text("talia.csv. Cards: 24.")).to_be_visible()
    page.get_by_label("Choose the file's encoding").select_option(label="Central European (cp1250)")
    expect(page.get_by_text("Check the spelling of")).to_contain_text("żółtko")
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator(".ticket")).to_have_count(4)
    assert set(page.locator(".dish-name").all_text_contents()) <= {"<b>Omlet</b>", "Sorbet"}
    assert set(page.locator(".pile:not(.specials) .kind").all_inner_texts()) <= {"żółtko", "mango"}


def upload(page, name, text, encoding="utf-8"):
    file = {"name": name, "mimeType": "text/csv", "buffer": text.encode(encoding)}
    page.get_by_label("Upload a deck").set_input_files(file)


def hold_uploads(page):
    return Requests(page, "/decks")


def tables_asked_for(page):
    return Requests(page, "^POST tables$").release()


@pytest.mark.about_the_page
def test_start_waits_for_the_deck_and_the_next_set_up_shows_it(new_device):
    device = new_device()
    page = device.open("new/cards")
    held, tables = hold_uploads(page), tables_asked_for(page)
    upload(page, "mine.csv", DECK)
    expect(page.get_by_text("Reading mine.csv…")).to_be_visible()
    page.get_by_role("button", name="Start the game").dblclick()
    expect(page.get_by_role("button", name="Waiting for the deck…")).to_be_visible()
    assert tables.bodies == []
    held.let_through(0)
    expect(page.locator(".ticket")).to_have_count(4)
    assert [len(table["deck"]["cards"]) for table in tables.bodies] == [24]
    device.open("new/cards")
    expect(page.get_by_text("The same deck as last time: mine.csv.")).to_be_visible()
    page.get_by_role("button", name="Use the bundled deck").click()
    expect(page.get_by_role("button", name="Use mine.csv")).to_be_visible()


@pytest.mark.about_the_page
def test_a_refused_deck_is_named_and_no_other_is_played_unasked(new_device):
    device = new_device()
    device.expect_errors("422")
    page = device.open("new/cards")
    tables = tables_asked_for(page)
    upload(page, "bad.csv", DECK.replace("Copies", "Print run"))
    expect(page.get_by_text("bad.csv was not loaded.")).to_be_visible()
    expect(page.get_by_text("Column F ('Print run') was not used.")).to_be_visible()
    page.get_by_role("button", name="Start the game").click()
    expect(page.get_by_text("bad.csv was not loaded.")).to_be_in_viewport()
    page.get_by_role("button", name="Use the bundled deck").click()
    assert tables.bodies == []
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator(".ticket")).to_have_count(4)
    assert ["deck" in table for table in tables.bodies] == [False]


@pytest.mark.about_the_page
def test_a_slow_answer_does_not_replace_a_later_deck(new_device):
    page = new_device().open("new/cards")
    held, tables = hold_uploads(page), tables_asked_for(page)
    upload(page, "first.csv", DECK)
    upload(page, "second.csv", DECK.replace(";12", ";11"))
    expect(page.get_by_text("Reading second.csv…")).to_be_visible()
    held.let_through(1)
    expect(page.get_by_text("second.csv. Cards: 22.")).to_be_visible()
    held.let_through(0)
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator(".ticket")).to_have_count(4)
    assert len(tables.bodies[0]["deck"]["cards"]) == 22


def test_a_guessed_encoding_is_seen_before_the_start_and_can_be_changed(new_device):
    page = new_device().open("new/cards")
    held, tables = hold_uploads(page), tables_asked_for(page)
    upload(page, "talia.csv", DECK.replace("mango", "sałata"), "cp1250")
    page.get_by_role("button", name="Start the game").click()
    held.let_through(0)
    expect(page.get_by_role("list", name="Remarks on the deck")).to_contain_text("guessed: cp1250")
    expect(page.get_by_role("list", name="Remarks on the deck")).to_contain_text("'żółtko'")
    held.release()
    choice = page.get_by_label("Choose the file's encoding")
    offered = [label.rpartition("(")[2][:-1] for label in choice.locator("option").all_text_contents()]
    assert offered == ["UTF-8", *CODE_PAGES]
    choice.select_option(label="Western European (cp1252)")
    expect(page.get_by_text("Check the spelling of")).to_contain_text("sa³ata")
    assert tables.bodies == []
