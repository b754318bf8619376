"""Everyone can play: axe-core on every screen, the keyboard alone, a screen reader, small screens and large text."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from burgernight.games.cards.game import bundled_deck
from tests.browser.devices import LAPTOP, PHONE, PHONE_ON_ITS_SIDE, SMALL_PHONE, TELEVISION
from tests.browser.player import Player, play
from tests.browser.positions import finished_table, table_where
from tests.server.databases import require
from tests.serving import TableClient

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
SHORT_DECK = {**bundled_deck().to_json(), "cards": bundled_deck().to_json()["cards"][::3]}
SHORT = {"dice": {"rules": {"target": 15}}, "cards": {"deck": SHORT_DECK}}
MOST = {"dice": 6, "cards": 5}
NAMES = ["Ann", "Bartholomew", "Cy", "Di", "Ed", "Flo"]

_VIOLATIONS = """async () => (await axe.run({
  runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"],
})).violations.map((found) => `${found.id}: ${found.nodes.map((node) => node.target).join(" | ")}`)"""
_SMALL_TARGETS = """() => [...document.querySelectorAll("button, a, select, summary, input:not(.unseen)")]
  .filter((each) => each.checkVisibility() && !each.closest(".prose"))
  .filter((each) => Math.min(each.getBoundingClientRect().width, each.getBoundingClientRect().height) < 43.5)
  .map((each) => each.outerHTML.slice(0, 120))"""
_SPILLS = """() => [document.documentElement, ...document.querySelectorAll(".play-area, .board, .sheet-body")]
  .filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.className || "page")"""


def full_table(server, game, **more):
    def in_full_swing(seen):
        view = seen["view"]
        return view["turn"] > 7 and (view.get("task") == "main" or view.get("points"))

    return table_where(server, game, in_full_swing, [{"name": name} for name in NAMES[: MOST[game]]], **more)


@pytest.fixture(scope="module")
def tables(server):
    lesson = server.http.post("/api/lessons", json={"game": "cards", "name": "Ann"}).json()
    real = server.new_table("dice", real_dice=True)
    real.request("POST", "/entries", 0, json={"step": 0, "entry": "126"})
    return {
        **{game: full_table(server, game, options={"hints": True}) for game in MOST},
        "lobby": server.new_table("cards", [{"name": "Ann"}, {}, {"bot": "easy"}]),
        "over": finished_table(server, "dice", **SHORT["dice"]),
        "lesson": TableClient(server, lesson["id"], lesson["tokens"]),
        "real": real,
    }


def every_screen(device, tables):
    """Yields a name whenever the page shows another screen."""
    page = device.page

    def sheet(name):
        page.get_by_role("button", name=name, exact=True).first.click()
        page.wait_for_selector("dialog[open] .sheet-body > *")
        yield name
        page.keyboard.press("Escape")

    for route, ready in [("", ".menu-card"), ("rules/dice", ".prose"), ("rules/cards", ".prose table")]:
        device.open(route).wait_for_selector(ready)
        yield route
    yield from sheet("Settings")
    device.open("new/cards").get_by_text("House rules and options").click()
    yield "set-up"
    device.open("strategy/dice").wait_for_selector(".heat-chart", timeout=180_000)
    yield "strategy"
    device.open(f"t/{tables['lobby'].id}").wait_for_selector(".lobby")
    yield "joining"
    for name in ("lobby", "lesson", "real"):
        device.sit(tables[name], 0)
        yield name
    page.get_by_role("button", name="Correct", exact=True).click()
    page.get_by_role("button", name="Ann, turn 1").click()
    yield "correction"
    for game in MOST:
        table, seen = tables[game]
        device.open(f"t/{table.id}/tv").wait_for_selector(".television .play")
        yield f"{game} on television"
        device.sit(table, seen["seat"])
        yield game
        yield from sheet("Menu")
        page.get_by_role("button", name="Hint", exact=True).click()
        page.wait_for_selector("[data-advised]")
        yield f"{game} with a hint"
    device.sit(tables["over"], 0)
    over = tables["over"].id
    yield "the end"
    for route, ready in [(f"review/{over}", ".graph"), (f"replay/{over}/9", ".kitchen"), ("history", ".figures")]:
        device.open(route).wait_for_selector(ready)
        yield route


@pytest.mark.parametrize("size", [SMALL_PHONE, LAPTOP], ids=str)
def test_every_screen_passes_axe_in_both_themes_and_has_large_targets(new_device, tables, size):
    axe = require(AXE.exists() and AXE.read_text("utf-8"), "axe-core (npm ci)")
    device, found = new_device(size), []
    device.context.add_init_script(axe)
    for name in every_screen(device, tables):
        page = device.page
        problems = page.evaluate(_SMALL_TARGETS) + page.evaluate(_SPILLS)
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            problems += page.evaluate(_VIOLATIONS)
        found += [f"{name}: {problem}" for problem in problems]
    assert not found, "\n".join(found)


def test_text_can_be_doubled_with_no_sideways_scrolling(new_device, tables):
    device, found = new_device(PHONE), []
    device.context.add_init_script("addEventListener('load', () => document.documentElement.style.fontSize = '200%')")
    for name in every_screen(device, tables):
        found += [f"{name}: {spill}" for spill in device.page.evaluate(_SPILLS)]
    assert not found, "\n".join(found)


@pytest.mark.parametrize("size", [SMALL_PHONE, PHONE, PHONE_ON_ITS_SIDE, LAPTOP, TELEVISION], ids=str)
def test_the_largest_tables_fit_the_screen(new_device, tables, size):
    for game in MOST:
        table, seen = tables[game]
        page = new_device(size).sit(table, seen["seat"])
        assert page.evaluate(_SPILLS) == []
        # Playing a Special is never due, so a large hand may lie below the edge of a small screen.
        for control in page.locator(".play-area :is(.live, .suggested):not(.special)").all():
            expect(control).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("game", MOST)
def test_a_whole_game_by_keyboard_with_each_event_announced_once_and_in_order(server, new_device, game):
    table = server.new_table(game, [{"name": "Ann"}, {"bot": "easy"}], **SHORT[game])
    page = new_device(LAPTOP).sit(table, 0)
    told_before = page.locator(".log li:not(.divider)").count()
    page.evaluate(
        """window.spoken = []; window.focusLost = 0;
        new MutationObserver((changes) => spoken.push(...changes.flatMap((change) =>
          [...change.addedNodes].map((node) => node.textContent))))
          .observe(document.querySelector("[role=log]"), { childList: true })"""
    )
    player = Player(page, keyboard=True)

    def note_the_focus():
        if player.touches and not page.locator(".sending, dialog").count():
            page.evaluate("focusLost += document.activeElement === document.body")

    play([player], until=note_the_focus)
    log = page.locator(".log li:not(.divider)").all_text_contents()[told_before:]
    assert [line for line in page.evaluate("spoken") if line != "Your turn"] == log
    assert page.evaluate("focusLost") == 0
