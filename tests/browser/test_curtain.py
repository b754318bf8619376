"""A shared screen keeps each hand from the others."""

import pytest
from playwright.sync_api import expect

from tests.browser.positions import table_where

pytestmark = pytest.mark.about_the_page


def test_a_hint_shows_only_while_the_curtain_is_lifted(host, new_device):
    page = new_device().sit(host.new_table("cards", options={"hints": True}), 0, 1)
    page.get_by_role("button", name="Hint", exact=True).click()
    page.wait_for_function("() => document.querySelector('table-screen').coach.hint")
    told = page.get_by_role("log").text_content()

    def expect_nothing_given_away():
        expect(page.locator(".advice")).to_contain_text("A hint could give your Specials away")
        expect(page.locator("[data-advised], .mentioned, .special, .advice b")).to_have_count(0)

    expect_nothing_given_away()
    page.locator(".curtain").click()
    expect(page.locator("[data-advised]")).to_have_count(1)
    words = page.locator(".advice b").first.inner_text().strip()
    expect(page.get_by_role("log")).to_contain_text(words)
    assert words not in told
    page.get_by_role("button", name="Hide my Specials").click()
    expect_nothing_given_away()


def test_the_curtain_falls_once_time_has_passed(host, new_device):
    def about_to_give(seen):
        held = seen["view"]["players"][seen["seat"]]["ingredients"]
        return len(held) > 5 and seen["view"]["hand"] and any(each.startswith("move") for each in seen["actions"])

    table, seen = table_where(host, "cards", about_to_give)
    page = new_device().sit(table, 0, 1)
    page.locator(".curtain").click()
    expect(page.locator(".special").first).to_be_visible()
    table.act(seen["seat"], seen["step"], next(each for each in seen["actions"] if each.startswith("move")))
    expect(page.locator(".prompt")).to_contain_text("to give away")
    expect(page.locator(".special")).to_have_count(0)


def test_a_card_that_is_being_read_is_hidden_when_the_phone_is_put_away_or_the_table_moves_on(host, new_device):
    table = host.new_table("cards")
    page = new_device().sit(table, 0, 1)

    def read_a_card():
        page.locator(".curtain").click()
        page.locator(".special").first.click()
        expect(page.locator("dialog .special-card")).to_be_visible()

    read_a_card()
    page.evaluate(
        """() => {
          Object.defineProperty(document, "hidden", { configurable: true, value: true });
          document.dispatchEvent(new Event("visibilitychange"));
          delete document.hidden;
        }"""
    )
    expect(page.locator(".special, .special-card")).to_have_count(0)
    read_a_card()
    table.act(0, table.look()["step"], "draw 1")
    expect(page.locator("dialog")).to_have_count(0)


def test_the_curtain_stays_when_the_other_player_moves_to_their_own_device(server, new_device):
    table = server.new_table("cards")
    page = new_device().sit(table, 0, 1)
    expect(page.locator(".curtain")).to_be_visible()
    table.request("PUT", "/seats/1/token", 1, json={"token": "n" * 32})
    expect(page.locator(".bar h1")).to_have_text("Your turn")
    expect(page.locator(".special")).to_have_count(0)
    page.locator(".curtain").click()
    # Two copies of a Special lie in one stack.
    different = {special["id"] for special in table.look(0)["view"]["hand"]}
    expect(page.locator(".special")).to_have_count(len(different))
