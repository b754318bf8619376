"""The companion, from the home page to the review."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.devices import SMALL_PHONE


def start(new_device, **options):
    device = new_device(SMALL_PHONE, **options)
    page = device.open()
    page.get_by_role("link", name="Real dice").click()
    page.get_by_label("Name of player 1").fill("Ann")
    page.get_by_label("Name of player 2").fill("Bo")
    page.get_by_role("radio", name="Ann").check()
    page.get_by_text("House rules and options").click()
    page.get_by_label("Points that start").fill("15")
    page.get_by_role("button", name="Start the game").click()
    return device, page


def enter(page, words):
    for word in words.split():
        if word == "stop":
            page.locator(".bell.live").click()
        for face in word if word.isdigit() else "":
            page.locator(".keypad .key").nth(int(face) - 1).click()
        expect(page.locator(".unsent")).to_have_count(0)


def expect_totals(page, *totals):
    expect(page.locator(".total b")).to_have_text([str(total) for total in totals])


def test_a_whole_game_roll_by_roll_with_a_correction_a_hint_and_a_review(new_device):
    _, page = start(new_device)
    enter(page, "234 626 135 456 635 135")
    page.get_by_role("button", name="Hint", exact=True).click()
    expect(page.locator(".advice b").first).to_have_text("Stop.")
    enter(page, "stop 645 125 133 242 stop 166 341 235")
    expect_totals(page, 12, 5)
    expect(page.locator(".news")).to_contain_text("Bust!")

    page.get_by_role("button", name="Correct", exact=True).click()
    page.get_by_role("button", name="Ann, turn 2").click()
    page.get_by_role("button", name="Roll 3, die 1").click()
    page.get_by_role("dialog").get_by_role("button", name="1, bun", exact=True).click()
    page.keyboard.type("26")
    page.get_by_role("button", name="Save").click()
    expect_totals(page, 19, 5)
    expect(page.locator(".banner")).to_contain_text("Final round")

    enter(page, "126 stop 136 stop")
    expect(page.locator(".ending h2")).to_have_text("Ann wins!")
    page.get_by_role("link", name="Review the game").click()
    expect(page.locator(".lessons h3").first).to_contain_text("Turn 2")
    page.get_by_role("button", name="Try it again").first.click()
    expect(page.locator("table-screen .tray.live")).to_be_visible()


@pytest.mark.about_the_page
def test_points_only_through_a_tie_break_with_a_slip_undone(new_device):
    device, page = start(new_device)
    page.get_by_role("button", name="Points only").click()
    page.get_by_role("button", name="Bank", exact=True).click()
    expect(page.locator("#toast")).to_contain_text("Type the turn's points")
    page.get_by_label("More points").fill("2")
    page.get_by_role("button", name="Bank", exact=True).click()
    expect(page.locator("#toast")).to_contain_text("the smallest burger is worth 3")
    device.expect_errors("422")
    for points, totals in [("15", (15, 0)), ("15", (15, 15))]:
        page.get_by_label("More points").fill(points)
        page.get_by_role("button", name="Bank", exact=True).click()
        expect_totals(page, *totals)
    page.get_by_role("button", name="3", exact=True).click()
    expect(page.locator(".ending h2")).to_have_text("Ann wins!")
    page.get_by_role("button", name="Undo").click()
    page.get_by_role("button", name="Bust", exact=True).click()
    expect(page.locator(".banner")).to_have_text("Tie-break! You need 1 more point to lead.")
    page.get_by_role("button", name="9", exact=True).click()
    expect_totals(page, 15, 24)
    page.get_by_role("button", name="4", exact=True).click()
    expect(page.locator(".ending")).to_contain_text("extra turns decided it")


def table_after(host, entries, **rules):
    table = host.new_table("dice", real_dice=True, rules=rules)
    for entry in entries:
        seen = table.look()
        answer = table.request("POST", "/entries", seen["actor"], json={"step": seen["step"], "entry": entry})
        assert answer.status_code == 200, answer.text
    return table


@pytest.mark.about_the_page
def test_no_bust_is_warned_of_when_it_would_cost_nothing(host, new_device):
    device, rolls = new_device(), [*["126"] * 5, "222"]
    for noted_points, words in [("safe", "nothing to lose"), ("at_risk", "one more wasted die is a bust")]:
        page = device.sit(table_after(host, rolls, noted_points=noted_points), 0, 1)
        expect(page.locator(".prompt")).to_contain_text(words)


@pytest.mark.about_the_page
def test_a_won_game_ends_in_one_touch_and_is_corrected_from_its_score_sheet(host, new_device):
    device = new_device()
    page = device.sit(table_after(host, ["points 12", "points 4"], target=10), 0, 1)
    expect(page.locator(".banner")).to_contain_text("You have won")
    page.get_by_role("button", name="End the game").click()
    expect(page.locator(".ending h2")).to_have_text("Ann wins!")
    page.reload()
    page.get_by_role("button", name="4: correct this turn of Bo's").click()
    page.get_by_label("Points (0 for a bust)").fill("")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("alert")).to_contain_text("Type the turn's points")
    page.get_by_label("Points (0 for a bust)").fill("2")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("alert")).to_have_text(re.compile("^A turn cannot score"))
    page.get_by_label("Points (0 for a bust)").fill("30")
    expect(page.get_by_role("alert")).to_have_count(0)
    page.get_by_role("button", name="Save").click()
    # Ann never played her last turn, and now it matters.
    expect(page.locator(".banner")).to_contain_text("You need 19 more points")
    device.expect_errors("422")
