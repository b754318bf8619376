"""Hints, the review, the replay viewer, past games and the strategy page."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from burgernight.games import GAMES
from tests.browser.player import PagePlayer, play
from tests.browser.positions import finished_table, table_where
from tests.browser.test_finished_game import scored
from tests.server.test_coach import when_ready

SAMPLES = Path(__file__).parent.parent / "samples"
SHORT = {"target": 15}


def test_a_dice_hint_gives_the_solvers_figures_and_follows_the_turn(host, new_device):
    def with_points(seen):
        return "stop" in seen["actions"] and seen["view"]["points"] and not seen["view"]["turn"]

    table, _ = table_where(host, "dice", with_points, rules=SHORT, options={"hints": True})
    device = new_device()
    expect(device.open(f"t/{table.id}").get_by_role("button", name="Hints on")).to_be_visible()
    page = device.sit(table, 0)
    page.get_by_role("button", name="Hint", exact=True).click()
    expect(page.locator(".chances")).to_be_visible()
    hint = table.request("GET", "/hint", 0).json()
    shown = [float(text.strip("<>%")) / 100 for text in page.locator(".chances b").all_inner_texts()]
    for figure, exact in zip(shown, [hint["chances"]["roll"], hint["chances"]["stop"], hint["bust"]], strict=True):
        assert abs(figure - exact) <= 0.001
    expect(page.locator("[data-advised]")).to_have_attribute("data-action", hint["action"])
    page.locator(".bell").click()
    expect(page.locator(".advice")).to_contain_text("when it is your turn")


def test_a_card_hint_points_at_its_move_and_a_table_without_hints_offers_none(host, new_device):
    table = host.new_table("cards")
    page = new_device().sit(table, 0)
    assert page.get_by_role("button", name="Hint").count() == 0
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("radio", name="Allowed").check()
    page.get_by_role("button", name="Close").click()
    page.get_by_role("button", name="Hint", exact=True).click()
    expect(page.locator("[data-advised]")).to_have_count(1)
    expect(page.locator(".advice b")).to_have_text(re.compile("^(Reserve|Take|Play|Draw)"))


@pytest.mark.about_the_page
def test_the_review_leads_to_the_position_of_a_decision(host, new_device):
    table = host.new_table("dice", rules=SHORT)
    # Stopping with nothing is a sure mistake.
    table.act(0, 0, "roll")
    table.act(0, table.look()["step"], "stop")
    finished_table(host, "dice", table=table)
    page = new_device().sit(table, 0)
    page.get_by_role("link", name="Review the game").click()
    expect(page.locator(".graph")).to_be_visible()
    review = when_ready(lambda: host.http.post("/api/reviews", content=table.request("GET", "/record").content))
    expect(page.locator(".accuracy")).to_have_text([str(player["accuracy"]) for player in review["players"]])
    expect(page.locator(".figures")).to_be_hidden()
    page.get_by_text("The exact figures").click()
    expect(page.locator(".figures tbody tr:visible")).to_have_count(2)
    decision = page.locator(".decision").first
    words, move = decision.locator("p").first.inner_text(), int(decision.get_attribute("href").split("/")[-2])
    decision.click()
    expect(page.locator(".advice")).to_contain_text(words)
    state = GAMES["dice"].setup(2, SHORT).start()
    for text in table.request("GET", "/record").json()["moves"][:move]:
        state.push(state.read_move(text))
    expect(page.locator(".points b")).to_have_text(str(state.points()))
    expect(page.locator(".total b")).to_have_text([str(total) for total in state.scores()])


def test_a_lesson_is_tried_again_and_is_left_out_of_the_statistics(host, new_device):
    # In her last turn Ann stops with too few points.
    table = scored(host, "126", "136", "146", "156", "stop", "126", "stop", seats=[{"name": "Bo"}, {"name": "Ann"}])
    device = new_device()
    page = device.sit(table, 0)
    page.get_by_role("link", name="Review the game").click()
    page.get_by_role("radio", name="Ann").check()
    lesson = page.locator(".lessons > li")
    expect(lesson).to_contain_text("Chose: Stop.")
    expect(lesson.locator("[data-advised]")).to_have_attribute("data-action", "roll")
    lesson.get_by_role("button", name="Try it again").click()
    page.wait_for_selector("table-screen .board")
    page.go_back()
    expect(lesson.get_by_role("button", name="Try it again")).to_be_in_viewport()
    page.go_forward()
    page.wait_for_selector("table-screen .board")
    page.reload()
    expect(page.locator(".bar h1")).to_have_text("Your turnSecond try")
    expect(page.locator(".advice")).to_contain_text("Last time: Stop. Better: Roll.")
    expect(page.locator(".points b")).to_have_text("3")
    page.locator(".tray[data-advised]").click()
    expect(page.locator(".advice")).to_have_count(0)
    play([PagePlayer(page)])
    device.open("history")
    expect(page.locator(".row-link", has_text="Second try")).to_have_count(1)
    expect(page.get_by_role("row", name="Ann").locator("td").first).to_have_text("1")


@pytest.mark.about_the_page
def test_past_games_have_statistics_and_a_replay_that_steps_and_scrubs(host, new_device):
    device, tables = new_device(), [finished_table(host, "dice", rules=SHORT) for _ in range(2)]
    for table in tables:
        page = device.sit(table, 0)
    results = [table.look()["result"] for table in tables]
    device.open("history")
    wins, best = sum(result["winners"] == [0] for result in results), max(result["scores"][0] for result in results)
    expect(page.get_by_role("row", name="Ann").locator("td")).to_have_text(
        ["2", str(wins), re.compile(r"\d"), str(best)]
    )
    page.get_by_role("link", name="Result").first.click()
    page.get_by_role("link", name="Replay", exact=True).click()
    page.get_by_role("button", name="One step on").click()
    expect(page.locator(".replay-news")).to_contain_text("Ann rolls")
    page.get_by_role("slider").press("End")
    expect(page.locator(".total b")).to_have_text([str(score) for score in results[1]["scores"]])
    page.get_by_role("button", name="One step back").click()
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.locator(".bar h1")).to_contain_text("wins")


def test_a_record_from_a_file_is_replayed_and_a_damaged_one_is_refused(new_device, tmp_path):
    device, cut = new_device(), tmp_path / "cut.json"
    page = device.open("history")
    cut.write_bytes((SAMPLES / "cards-v1.json").read_bytes()[:500])
    page.get_by_label("Replay a record from a file").set_input_files(cut)
    expect(page.get_by_role("alert")).to_contain_text("The record is cut off")
    device.expect_errors("422")
    page.get_by_label("Replay a record from a file").set_input_files(SAMPLES / "cards-v1.json")
    expect(page.locator(".ticket")).to_have_count(4)


def test_the_strategy_page_is_solved_for_the_chosen_rules(new_device):
    page = new_device().open("strategy/dice")
    expect(page.get_by_text("whoever goes first wins 55.8%")).to_be_visible(timeout=180_000)
    stop_at, bust = page.locator(".heat-chart tbody").all()
    expect(bust.locator("tr").nth(3).locator("td")).to_have_text(
        [f"{n / 216:.0%}" for n in (96, 72, 126, 156, 168, 168)]
    )
    level = stop_at.inner_text()
    page.get_by_label("The other player's total").press("End")
    assert stop_at.inner_text() != level
    page.get_by_text("Other house rules").click()
    page.get_by_label("Dice in the waste").fill("3")
    page.get_by_label("Points that start").fill("10")
    page.get_by_role("button", name="Solve").click()
    expect(stop_at.locator("tr")).to_have_count(3)
