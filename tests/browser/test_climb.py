"""The levels on the pages: their names, who climbs and when, and what a full table of them has done."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.climbing import with_a_stored_climb, won_by_ann

_NOTE = """async ([table, helped]) => {
  const { climb, noteHelp, noteResult } = await import("./lib/climb.js");
  localStorage.clear();
  for (let turn = 0; turn < helped; turn++) for (const _ of [1, 2]) noteHelp({ ...table, actor: 0, view: { turn } });
  for (const _ of [1, 2]) noteResult(table);
  return climb().results.map(({ outcome, level }) => `${outcome} ${level}`);
}"""
_STANDING = """async (results) => (await import("./lib/climb.js")).standingOf("ann", "dice", results)"""


def test_a_win_counts_once_and_the_next_level_is_one_touch(host, new_device):
    table = won_by_ann(host, "level1")
    device = new_device()
    page = device.sit(table, 0)
    expect(page.locator(".climb-note")).to_have_text("Ann has beaten level 1 of 8!")
    page.reload()
    page.get_by_role("button", name="Play Fizz, level 2").click()
    expect(page.locator(".cooks .name")).to_have_text(["Fizz", "Ann"])
    expect(page.locator(".total small").first).to_have_text("/10")
    device.open()
    expect(page.locator(".climbed p")).to_have_text(["Burger Dice: 1 of 8 beaten", "Big Fat Burger: 0 of 8 beaten"])
    assert len(json.loads(page.evaluate("localStorage['burgernight:climb']"))["results"]) == 1


@pytest.mark.server_only
def test_play_now_follows_the_stored_climb_of_whoever_plays(new_device):
    device = with_a_stored_climb(new_device())
    page = device.open()
    expect(page.locator(".climber strong")).to_have_text(["Bo", "Zoë"])
    expect(page.locator("[data-game=dice]")).to_contain_text("Zoë against Spud, level 3")
    page.get_by_role("button", name="My turn: Bo").click()
    expect(page.locator("[data-game=cards]")).to_contain_text("Bo against King Bun, level 8")
    page.get_by_role("button", name="Forget Bo").click()
    page.get_by_role("dialog").get_by_role("button", name="Forget Bo").click()
    expect(page.locator(".climber strong")).to_have_text(["Zoë"])
    page.locator("[data-game=dice]").get_by_role("button", name="Play now").click()
    expect(page.locator(".cooks .name")).to_have_text(["Zoë", "Spud"])
    expect(device.open("new/dice").locator(".seat-row input")).to_have_value("Zoë")


def ended(scores, bots, me=(), **more):
    seats = [{"name": "Ann", "bot": None, **dict(me)}, *({"name": "X", "bot": bot} for bot in bots)]
    result = {"standings": [[score] for score in scores]}
    return {
        "id": "t",
        "game": "dice",
        "commitment": "c",
        "mine": [0],
        "seats": seats,
        "result": result,
        "rules": {},
    } | more


RULINGS = [
    (ended([9, 5, 5], ["level2", "level4"]), 2, ["won 4"]),
    (ended([9, 20, 5], [None, "level4"]), 0, ["won 4"]),
    (ended([9, 5], ["level2"]), 3, ["helped 2"]),
    (ended([9, 5], ["level2"], {"standing_in": True}), 0, ["helped 2"]),
    (ended([9, 5], ["level2"], {"resigned": True}), 0, ["lost 2"]),
    (ended([9, 9], ["level2"]), 0, ["even 2"]),
    (ended([9, 5, 12], ["level2", "level2"]), 0, ["even 2"]),
    (ended([9, 5, 12, 12], ["level1", "level3", "level8"]), 5, ["lost 3"]),
    (ended([9, 5], ["level2"], rules={"head_start": "3,0"}), 0, ["head_start 2"]),
    (ended([9, 5], ["level2"], rules={"head_start": "0,3"}), 0, ["won 2"]),
    (ended([5, 9], ["level2"], rules={"head_start": "0,3"}), 0, ["outrun 2"]),
    (ended([9, 5], ["expert"]), 0, []),
    (ended([9, 5], ["level2"], commitment=None), 0, []),
    (ended([9, 5], ["level2"], retry={}), 0, []),
]
# Results in their order, and then the level to play and the highest beaten.
RUNS = [
    ("", 1, 0),
    ("lost1 lost1 lost1", 1, 0),
    ("won1 won2 lost3 lost3", 3, 2),
    ("won1 won2 lost3 lost3 won1 even3 lost3", 2, 2),
    ("won2 lost3 lost3 won3 lost4", 4, 3),
    ("won2 lost8 lost8 lost8", 3, 2),
    ("won8 lost8 lost8 won8 lost8", 8, 8),
]


@pytest.mark.server_only
def test_each_ruling_and_each_run_of_results(new_device):
    page = new_device().open("history")
    for table, helped, expected in RULINGS:
        assert page.evaluate(_NOTE, [table, helped]) == expected, table
    for run, level, beaten in RUNS:
        results = [
            {"name": "Ann", "game": "dice", "outcome": each[:-1], "level": int(each[-1])} for each in run.split()
        ]
        assert page.evaluate(_STANDING, results) == {"level": level, "beaten": beaten}, run


@pytest.mark.server_only
def test_a_set_up_of_the_first_release_opens_with_levels_and_twins_differ(new_device):
    seats = [("here", "Ann", "fox"), ("normal", "", "bear"), ("easy", "", "frog"), ("random", "", "cat")]
    last = {"seats": [dict(zip(("kind", "name", "character"), seat, strict=True)) for seat in seats]}
    device = new_device(locale="pl")
    page = device.open()
    page.evaluate("async (cards) => (await import('./lib/device.js')).prefer({ setups: { cards } })", last)
    device.open("new/cards")
    chosen = ["Oponka, poziom 4", "Okruszek, poziom 1", "Okruszek, poziom 1"]
    expect(page.locator(".seat-row option:checked")).to_contain_text(chosen)
    expect(page.locator(".seat-row").first.locator("option")).to_have_count(2 + 8)
    page.get_by_role("radio", name="Ann").check()
    page.locator(".button.big").click()
    expect(page.locator(".rivals .name")).to_have_text(["Oponka", "Okruszek", "Okruszek II"])
    expect(page.locator(".rivals [data-twin=II]")).to_have_count(1)


@pytest.mark.server_only
def test_what_each_bot_did_stays_until_the_person_moves(host, new_device):
    table = host.new_table("dice", [*[{"bot": "level3"}] * 4, {"name": "Ann"}], rules={"target": 100})
    page = new_device().sit(table, 4)
    expect(page.locator(".bar h1")).to_have_text("Your turn")
    turns = table.look()["view"]["sheet"]
    expect(page.locator(".recap .deed")).to_have_text(["busts" if bust else f"banks {n}" for _, n, bust, _ in turns])
    table.request("PATCH", "/options", 4, json={"pace": 5})
    page.locator(".tray").click()
    expect(page.locator(".news .lines")).to_contain_text("Ann rolls")
