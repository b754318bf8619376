"""Everyone can play: axe-core on every screen, the keyboard alone and a screen reader."""

from pathlib import Path

import pytest

from burgernight.games.cards.game import bundled_deck
from tests.browser.app import one_on_the_app
from tests.browser.devices import LAPTOP, SMALL_PHONE
from tests.browser.player import PagePlayer, play
from tests.browser.tours import TOURS, RepeatingServer, Visitor, the_app
from tests.server.databases import require

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
SHORT_DECK = {**bundled_deck().to_json(), "cards": bundled_deck().to_json()["cards"][::3]}
SHORT = {"dice": {"rules": {"target": 15}}, "cards": {"deck": SHORT_DECK}}

_VIOLATIONS = """async () => (await axe.run({
  runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"],
  resultTypes: ["violations"],
})).violations.map((found) => `${found.id}: ${found.nodes.map((node) => node.target).join(" | ")}`)"""
# Six columns of scores beside the board are narrower, and Correct opens the same turns.
_SMALL_TARGETS = """() => [...document.querySelectorAll("button, a, select, summary, input:not(.unseen)")]
  .filter((each) => each.checkVisibility() && !each.closest(".prose, .side .score-sheet, [inert]"))
  .filter((each) => Math.min(each.getBoundingClientRect().width, each.getBoundingClientRect().height) < 43.5)
  .map((each) => each.outerHTML.slice(0, 120))"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with RepeatingServer(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.mark.parametrize("tour", TOURS, ids=lambda tour: tour.__name__)
def test_every_screen_passes_axe_in_both_themes_and_has_large_targets(server, new_device, tour):
    check_axe_and_targets(new_device, tour)


def test_the_apps_own_screens_pass_too(app, new_device):
    check_axe_and_targets(new_device, the_app)


def check_axe_and_targets(new_device, tour):
    axe = require(AXE.exists() and AXE.read_text("utf-8"), "axe-core (npm ci)")
    device, found = new_device(SMALL_PHONE), []
    device.context.add_init_script(axe)
    page = device.page
    for stop in tour(Visitor(device, "en")):
        for size, scheme in [(LAPTOP, "dark"), (SMALL_PHONE, "light")]:
            page.set_viewport_size(size)
            page.emulate_media(color_scheme=scheme)
            problems = page.evaluate(_SMALL_TARGETS) + page.evaluate(_VIOLATIONS)
            found += [f"{stop.name}, {scheme}: {problem}" for problem in problems]
    assert not found, "\n".join(found)


@pytest.mark.parametrize("game", one_on_the_app(*SHORT))
@pytest.mark.about_the_page
def test_a_whole_game_by_keyboard_with_each_event_announced_once_and_in_order(host, new_device, game):
    table = host.new_table(game, [{"name": "Ann"}, {"bot": "easy"}], **SHORT[game])
    page = new_device(LAPTOP).sit(table, 0)
    told_before = page.locator(".log li:not(.divider)").count()
    page.evaluate(
        """window.spoken = []; window.focusLost = 0;
        new MutationObserver((changes) => spoken.push(...changes.flatMap((change) =>
          [...change.addedNodes].map((node) => node.textContent))))
          .observe(document.querySelector("[role=log]"), { childList: true })"""
    )
    player = PagePlayer(page, keyboard=True)

    def note_the_focus():
        if player.touches and not page.locator(".sending, dialog").count():
            page.evaluate("focusLost += document.activeElement === document.body")

    play([player], until=note_the_focus)
    log = page.locator(".log li:not(.divider)").all_text_contents()[told_before:]
    assert [line for line in page.evaluate("spoken") if line != "Your turn"] == log
    assert page.evaluate("focusLost") == 0
