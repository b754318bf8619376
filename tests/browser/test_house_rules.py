"""House rules and head starts, from the set-up page to the table."""

import pytest
from playwright.sync_api import expect


def test_a_preset_and_a_head_start_reach_the_table_whoever_goes_first(new_device):
    page = new_device().open("new/cards")
    page.get_by_label("Name of player 1").fill("Ann")
    page.get_by_role("button", name="Person").click()
    page.get_by_label("Name of player 3").fill("Cy")
    page.get_by_role("radio", name="Cy").check()
    page.get_by_role("radio", name="Tough").check()
    page.get_by_text("House rules and options").click()
    page.get_by_role("group", name="Head start").get_by_label("Ann").select_option(label="$7")
    expect(page.get_by_role("radio", name="Tough")).to_be_checked()
    page.get_by_label("Tip in row 1").select_option(label="No tip")
    expect(page.get_by_role("radio", name="Tough")).not_to_be_checked()
    page.get_by_role("button", name="Start the game").click()

    expect(page.locator(".bar h1")).to_contain_text("Cy")
    expect(page.locator(".own .held")).to_have_count(4)
    expect(page.locator(".tip").first).to_have_text("–")
    page.get_by_role("button", name="Rules", exact=True).click()
    expect(page.locator("dialog .notice")).to_contain_text("Head start: Ann ($7)")
    for words in ("no more than 4", "from one pile", "pays $3", "No tip", "Whoever has a head start"):
        expect(page.locator(".prose")).to_contain_text(words)
    expect(page.locator(".prose")).not_to_contain_text("whichever pile you like")


def test_the_host_gives_a_head_start_in_the_lobby_and_it_moves_with_its_player(server, new_device):
    page = new_device().sit(server.new_table("cards", [{"name": "Ann"}, {"bot": "easy"}, {}]), 0)
    page.get_by_text("Give someone a head start").click()
    fields = page.get_by_role("group", name="Head start")
    fields.get_by_label("Flipper").select_option(label="$4")
    expect(page.locator("section.notice")).to_contain_text("Head start: Flipper ($4)")
    page.locator(".seat-row").nth(1).get_by_role("button").first.click()
    expect(fields.locator("bdi")).to_have_text(["Flipper", "Ann", "Seat 3, still open"])
    expect(fields.locator("option:checked")).to_have_text(["$4", "None", "None"])


@pytest.mark.about_the_page
def test_a_head_start_must_fit_a_lowered_target_and_opens_the_score_sheet(new_device):
    page = new_device().open("new/dice/real")
    page.get_by_role("radio", name="Player 1").check()
    page.get_by_text("House rules and options").click()
    head_start = page.get_by_role("group", name="Head start").get_by_label("Player 2")
    head_start.select_option(label="20 points")
    page.get_by_role("radio", name="Quick").check()
    page.get_by_role("button", name="Start the game").click()
    expect(head_start).to_be_focused()
    expect(page.locator(".problem")).to_have_text("A head start can be at most 12, which is half the target.")
    head_start.select_option(label="12 points")
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator(".score-sheet tbody tr").first.locator("th, td")).to_have_text(["Start", "", "12"])
