"""The card game counts each player's money before it tells who won."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from burgernight.core.record import parse_record
from burgernight.games import GAMES
from tests.browser.positions import finished_table
from tests.serving import TableClient

RECORD = (Path(__file__).parent.parent / "samples" / "cards-v1.json").read_text(encoding="utf-8")
_NOTE_TOTALS = """() => {
  window.counted = [];
  new MutationObserver(() => {
    const totals = [...document.querySelectorAll(".counted")].map((each) => each.textContent);
    if (totals.length && String(totals) !== String(counted.at(-1))) counted.push(totals);
  }).observe(document.body, { subtree: true, childList: true, characterData: true });
}"""

# So that it would outlast the test.
_SLOW_THE_COUNT = """async () => {
  const { prefer } = await import("./lib/device.js");
  const slow = () => document.querySelector(".counting") && prefer({ speed: 0.001 });
  new MutationObserver(slow).observe(document.body, { subtree: true, childList: true });
}"""


def dollars(amounts):
    return [f"{'−' * (amount < 0)}${abs(amount)}" for amount in amounts]


def at_the_last_move(server):
    match = parse_record(RECORD, GAMES)
    move = max(move for move, state in enumerate(match.positions()) if state.actor >= 0)
    made = server.http.post("/api/retries", params={"move": move}, content=RECORD).json()
    return TableClient(server, made["id"], made["tokens"]), match.state_after(move).actor


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_the_count_reaches_the_totals_of_the_score_sheet(server, new_device, motion):
    table, seat = at_the_last_move(server)
    page = new_device().sit(table, seat)
    page.emulate_media(reduced_motion=motion)
    page.evaluate(_NOTE_TOTALS)
    end = finished_table(server, "cards", table=table).look()
    totals = dollars(end["result"]["scores"])
    expect(page.locator(".takings tfoot td")).to_have_text(totals)
    for source in ("orders", "tips", "specials", "fines"):
        row = page.locator(".takings").get_by_role("row", name=source)
        expect(row.locator("td")).to_have_text(dollars(sum(own[source]) for own in end["view"]["takings"]))
    counted = page.evaluate("counted")
    assert counted[:1] + counted[-1:] == ([] if motion == "reduce" else [["$0"] * len(totals), totals])


def test_it_keeps_the_winner_back_until_it_is_skipped(server, new_device):
    table, seat = at_the_last_move(server)
    page = new_device(hurried=False).sit(table, seat)
    page.evaluate(_SLOW_THE_COUNT)
    finished_table(server, "cards", table=table)
    expect(page.locator(".counting [role=status]")).to_contain_text("Orders: ")
    assert "win" not in page.locator("body").text_content() + page.title()
    expect(page.get_by_role("button", name="Skip the count")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".ending")).to_be_focused()
