"""Bringing a deck to the set-up page."""

from playwright.sync_api import expect

HEADER = "Ingredient;Track;Order;Recipe;Value;Copies\n"
DECK = HEADER + "żółtko;1;<b>Omlet</b>;żółtko, mango;3;12\nmango;2;Sorbet;2 mango;4;12\n"


def test_faults_are_listed_and_the_mended_deck_is_played(new_device, tmp_path):
    device, file = new_device(), tmp_path / "talia.csv"
    page = device.open("new/cards")
    page.get_by_role("radio", name="Player 1").check()
    page.get_by_text("House rules and options").click()
    file.write_text(DECK.replace("2 mango", "2 mnago").replace(";3;", ";lots;"), "cp1250")
    page.get_by_label("Upload a deck").set_input_files(file)
    expect(page.get_by_role("alert")).to_contain_text("Row 2, column E")
    expect(page.get_by_role("alert")).to_contain_text("Did you mean 'mango'?")
    device.expect_errors("422")
    file.write_text(DECK, "cp1250")
    page.get_by_label("Upload a deck").set_input_files(file)
    expect(page.get_by_text("talia.csv. Cards: 24.")).to_be_visible()
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator(".ticket")).to_have_count(4)
    assert set(page.locator(".dish-name").all_text_contents()) <= {"<b>Omlet</b>", "Sorbet"}
    assert set(page.locator(".pile:not(.specials) .kind").all_inner_texts()) <= {"żółtko", "mango"}
