"""Puzzles on the real boards, and the streak."""

import json
from datetime import datetime
from pathlib import Path

from playwright.sync_api import expect

from burgernight.games import GAMES
from burgernight.tables.puzzles import puzzle

DONE = (Path(__file__).parent.parent / "samples" / "puzzles-done-v1.json").read_text("utf-8")
SAUCE = "play secret-sauce"
KEY = "burgernight:puzzles"


def stored_puzzle(game, name):
    return puzzle(GAMES[game], GAMES[game].puzzles().file.read_bytes(), str(name))


def card_puzzle_where(wanted):
    """Its number, and itself."""
    return next((number, each) for number in range(1, 200) if wanted(each := stored_puzzle("cards", number)))


def touch(page, action):
    page.locator(f'.board [data-action="{action}"]').click()
    if action.startswith("play"):
        page.get_by_role("dialog").get_by_role("button", name="Play it").click()


def with_the_sample(device, time):
    device.context.add_init_script(f"localStorage['{KEY}'] ??= {json.dumps(DONE)}")
    device.page.clock.set_fixed_time(datetime.fromisoformat(time))
    return device


def test_the_daily_dice_puzzle_counts_for_its_own_day_and_leads_to_more(new_device):
    # It is still the 29th in Greenwich.
    page = with_the_sample(new_device(timezone_id="Europe/Warsaw"), "2027-03-30T00:30+02:00").open()
    card = page.locator('.menu-card[data-game="dice"]')
    expect(page.get_by_text("4 days in a row")).to_be_visible()
    card.get_by_role("link", name="Today's puzzle").click()
    today = stored_puzzle("dice", "2027-03-30")
    right, words = today["solutions"][0]["move"], page.locator(".puzzle-words")
    touch(page, today["obvious"])
    expect(words).to_contain_text("Tempting!")
    expect(words).to_contain_text(f"Another move wins {today['moves'][right]['chance']:.0%}.")
    page.get_by_role("button", name="Try again").click()
    page.clock.set_fixed_time(datetime.fromisoformat("2027-03-31T00:05+02:00"))
    touch(page, right)
    expect(words).to_contain_text("That's it!")
    expect(words).to_contain_text("5 days in a row")
    expect(page.locator("[data-advised]")).to_have_attribute("data-action", right)
    assert json.loads(page.evaluate(f"localStorage['{KEY}']"))["days"]["dice"][-1] == "2027-03-30"
    page.get_by_role("link", name="Another puzzle").click()
    expect(page.locator("h1")).to_have_text("Puzzle 5")
    touch(page, stored_puzzle("dice", 5)["obvious"])
    page.get_by_role("button", name="See the answer").click()
    expect(page.get_by_role("link", name="Another puzzle")).to_have_attribute("href", "#/puzzle/dice/6")


def test_a_card_move_of_several_steps_can_be_taken_back_and_the_best_turn_watched(new_device):
    def sauce_is_a_trap(each):
        waits = any(len(frame["actions"]) > 1 for begun, frame in each["frames"].items() if begun.startswith(SAUCE))
        return waits and each["solutions"][0]["move"].startswith("reserve")

    number, each = card_puzzle_where(sauce_is_a_trap)
    solution = each["solutions"][0]
    page = new_device().open(f"puzzle/cards/{number}")
    words = page.locator(".puzzle-words")
    expect(page.locator(".prompt")).to_have_text("What would you do?")
    expect(page.locator(".board .suggested")).to_have_count(0)
    touch(page, SAUCE)
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("button", name="Undo")).to_have_count(0)
    steps = next(move for move in each["moves"] if move.startswith(SAUCE)).split(",")
    for made, step in enumerate(steps):
        # The board takes a step by itself if it is no choice.
        if len(each["frames"][",".join(steps[:made])]["actions"]) > 1:
            touch(page, step)
    expect(words).to_contain_text("“Play Secret Sauce → ")
    touch(page, solution["move"])
    expect(words).to_contain_text("That's it!")
    expect(words).to_contain_text("Then, for example: ")
    expect(words.locator("li").last).to_contain_text("Play Secret Sauce")
    page.get_by_role("button", name="Watch the turn").click()
    turn = solution["turn"][-1]["view"]["turn"]
    page.wait_for_function("(turn) => document.querySelector('.board').table.view.turn === turn", arg=turn)
    page.get_by_role("button", name="Back to the answer").click()
    expect(page.locator("[data-advised]")).to_have_attribute("data-action", solution["move"])


def test_a_wrong_clock_or_a_journey_takes_nothing_from_the_streak(server, new_device):
    page = with_the_sample(new_device(timezone_id="Europe/Warsaw"), "2027-03-29T12:00Z").open()
    # The clocks there went forward on the 28th.
    for day, days in [("03-29", 4), ("03-30", 4), ("03-31", 0), ("01-01", 0), ("03-28", 4), ("03-29", 4)]:
        page.clock.set_fixed_time(datetime.fromisoformat(f"2027-{day}T12:00Z"))
        assert page.evaluate("import('./lib/puzzle-days.js').then((days) => days.streak())") == days
    assert page.evaluate(f"localStorage['{KEY}']") == DONE


def test_a_puzzle_that_could_not_be_fetched_can_be_asked_for_again(server, new_device):
    device = new_device()
    device.expect_errors("ERR_FAILED")
    device.page.route("**/puzzles/1", lambda route: route.abort(), times=1)
    page = device.open("puzzle/dice/1")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".puzzle-words")).to_contain_text("Make the move")
