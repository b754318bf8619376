"""What the Burger Dice table shows and says."""

import pytest
from playwright.sync_api import expect

from tests.browser.asking import Requests
from tests.browser.positions import table_where

pytestmark = pytest.mark.about_the_page


def test_stopping_before_the_first_roll_says_why_not(host, new_device):
    page = new_device().sit(host.new_table("dice"), 0)
    page.locator(".bell").click(force=True)
    expect(page.locator("#toast")).to_have_text("Roll first: a turn begins with a roll.")


def test_the_placing_choice_can_be_made_and_taken_back(host, new_device):
    table, before = table_where(host, "dice", lambda seen: "next" in seen["actions"])
    page = new_device().sit(table, before["seat"])
    page.get_by_role("button", name="On the next one").click()
    expect(page.locator(".station").first).to_contain_text(f"Open, with {before['view']['choice']['filling']}.")
    page.get_by_role("button", name="Undo").click()
    page.get_by_role("button", name="On this burger").click()
    expect(page.locator(".station").first).to_contain_text("A bottom bun.")


def test_the_final_round_says_what_you_need_and_the_sheet_shows_every_turn(host, new_device):
    def behind_in_the_final_round(seen):
        return (seen["view"]["points_to_lead"] or 0) > 1 and seen["view"]["first_roll"]

    table, seen = table_where(host, "dice", behind_in_the_final_round, rules={"target": 20})
    seat, totals = seen["seat"], seen["view"]["totals"]
    page = new_device().sit(table, seat)
    expect(page.locator(".banner")).to_contain_text(f"You need {totals[1 - seat] + 1 - totals[seat]} more points")
    page.get_by_role("button", name="Score sheet").click()
    cells = [text for text in page.locator("dialog tbody td").all_inner_texts() if text]
    assert sorted(cells) == sorted("bust" if bust else str(points) for _, points, bust, _ in seen["view"]["sheet"])
    expect(page.locator("dialog tfoot td")).to_have_text([str(total) for total in totals])


def test_taps_during_a_slow_reply_roll_once(host, new_device):
    table = host.new_table("dice")
    page = new_device().sit(table, 0)
    requests = Requests(page)
    for _ in range(3):
        page.locator(".tray").click()
    assert requests.made == ["roll"]
    requests.release()
    expect(page.locator(".news")).to_contain_text("Ann rolls")
    assert [event["key"] for event in table.look(since=0)["events"]].count("dice.rolled") == 1
