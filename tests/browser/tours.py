"""Every screen and sheet, at the fullest table. A tour yields each time that the page shows another."""

import functools
import json
import random
import sys
from typing import NamedTuple

from burgernight.core.text import catalogue
from burgernight.games import GAMES
from burgernight.games.cards.game import bundled_deck
from tests.browser.asking import Requests, answer_hints_with
from tests.browser.climbing import with_a_stored_climb, won_by_ann
from tests.browser.positions import finished_table, play_until
from tests.server.owners import Owner
from tests.serving import Server, TableClient

NAMES = ["Aleksandra", "Bartholomew", "Cy", "Małgorzata", "Grandpa Joe", "Flo"]
MOST = {"dice": 6, "cards": 5}

_FIXED_LUCK = """
import sys
from burgernight.cli import main
from burgernight.tables import keys
keys.new_seed = lambda: "5" * 64
del sys.argv[1:4]
main()
"""
_SHOWS_STEP = "(step) => document.querySelector('table-screen').table.step === step"
_TRY_IN_A_PUZZLE = """(field) => {
  const screen = document.querySelector("puzzle-screen");
  screen.judge(screen.loaded.puzzle, screen.loaded.puzzle[field]);
}"""


class RepeatingServer(Server):
    """Every table has the same luck, so that a tour meets the same screens at each run."""

    def launch(self, words):
        return super().launch(words, wrapper=[sys.executable, "-c", _FIXED_LUCK])


class Stop(NamedTuple):
    name: str
    # Selectors of what a player needs now, and must not have to scroll to.
    needed: tuple[str, ...] = ()
    # What must be in view as well, unless the text is enlarged.
    wanted: tuple[str, ...] = ()


class Visitor:
    """Finds its way by the phrases' keys, so in any language."""

    def __init__(self, device, language):
        self.device, self.page, self.server = device, device.page, device.server
        self.words = catalogue(language)

    def open(self, route, ready):
        self.device.open(route).wait_for_selector(ready)

    def button(self, key):
        return self.page.get_by_role("button", name=self.words[key], exact=True).last

    def sheet(self, name, opener, needed=()):
        """`opener` is a locator, or the key of a button's label."""
        before = self.page.locator("dialog[open]").count()
        (self.button(opener) if isinstance(opener, str) else opener).click()
        self.page.locator("dialog[open]").nth(before).wait_for()
        yield Stop(name, needed)
        self.close_sheet()

    def close_sheet(self):
        self.page.evaluate("[...document.querySelectorAll('dialog[open]')].at(-1).close()")

    def unfold(self):
        self.page.evaluate("for (const each of document.querySelectorAll('details')) each.open = true")


def people(game):
    return [{"name": name} for name in NAMES[: MOST[game]]]


def online_table(server, game):
    table = server.new_table(game, [*people(game)[:-1], {}], options={"hints": True})
    table.tokens[-1] = table.request("POST", "/join", json=people(game)[-1]).json()["token"]
    assert table.request("POST", "/start", 0, json={}).status_code == 200
    return table


def hoard_and_spread(snapshot):
    """Collects Specials and Ingredients, and lets Orders sink until every row has one."""
    actions, rows = snapshot["actions"], [order["row"] for order in snapshot["view"]["orders"]]
    spreading = [each for each in actions if each.startswith("move") and rows.count(int(each[-1])) > 1]
    for fitting in (["draw special"], ["draw 1", "draw 2", "draw 3"], spreading):
        if found := [each for each in fitting if each in actions]:
            return found
    return [each for each in actions if not each.startswith(("play", "fulfil"))] or actions


@functools.cache
def fullest_cards(server, shared):
    def is_full(seen):
        view = seen["view"]
        rows = {order["row"] for order in view["orders"]}
        hand = {special["id"] for special in view["hand"]}
        return len(rows) == 5 and len(hand) >= 4 and view["task"] == "main" and view["actions_left"] == 2

    table = server.new_table("cards", people("cards")) if shared else online_table(server, "cards")
    return table, play_until(table, is_full, choices=hoard_and_spread)


def dice_table(server, moment):
    moments = {
        "last round": lambda view: view["points_to_lead"] and view["closed"] and not view["choice"],
        "choice": lambda view: view["choice"],
    }
    table = online_table(server, "dice")
    return table, play_until(table, lambda seen: moments[moment](seen["view"]))


def finished(server, game):
    deck = bundled_deck().to_json()
    short = {"rules": {"target": 20}} if game == "dice" else {"deck": {**deck, "cards": deck["cards"][::2]}}
    return finished_table(server, game, people(game), **short)


def enter(table, *entries):
    for entry in entries:
        seen = table.look()
        answer = table.request("POST", "/entries", seen["actor"], json={"step": seen["step"], "entry": entry})
        assert answer.status_code == 200, answer.text


def before_a_game(visitor):
    page = visitor.page
    lobby = visitor.server.new_table("dice", [*people("dice")[:3], {"bot": "expert"}, {}, {}])
    visitor.open(f"t/{lobby.id}", ".lobby")
    yield Stop("joining")
    visitor.device.sit(lobby, 0)
    yield Stop("lobby")
    visitor.open(f"t/{lobby.id}/tv", ".television .lobby")
    yield Stop("lobby on television")
    visitor.open("", ".row-link")
    yield Stop("home")
    yield from visitor.sheet("settings", "settings")
    for game in MOST:
        visitor.open("", ".menu-card")
        visitor.open(f"new/{game}", ".seat-row")
        while page.locator(".seat-row").count() < MOST[game]:
            visitor.button("setup.add.here" if game == "dice" else "setup.add.open").click()
        page.locator(".seat-row input").first.fill(NAMES[1])
        visitor.unfold()
        yield Stop(f"set-up of {game}")
    deck = {"name": "deck.csv", "mimeType": "text/csv", "buffer": b"ingredient,track,recipe,value\nbun,7,ham,2"}
    visitor.device.expect_errors("422")
    page.locator("input[type=file]").set_input_files(deck)
    page.wait_for_selector(".problem")
    yield Stop("a refused deck")


def reading(visitor):
    for game, ready in [("dice", ".prose .faces"), ("cards", ".prose .gallery li")]:
        visitor.open("", ".menu-card")
        visitor.open(f"rules/{game}", ready)
        yield Stop(f"rules of {game}")
    visitor.open("cards", "cards-screen .gallery li")
    yield Stop("the cards")
    visitor.device.open("strategy/dice").wait_for_selector(".heat-chart", timeout=180_000)
    visitor.unfold()
    yield Stop("strategy")
    visitor.open("t/none", ".problem")
    visitor.device.expect_errors("404", "422", "WebSocket")
    yield Stop("no such table")


def hint(visitor, name, needed):
    visitor.button("coach.hint").click()
    visitor.page.wait_for_selector("[data-advised]", timeout=180_000)
    yield Stop(name, ("[data-advised]", ".advice", *needed))
    visitor.button("coach.close").click()


def hint_at_the_lowest_ticket(seen):
    """A hint whose ticket is the hardest to keep in view."""
    order = max(seen["view"]["orders"], key=lambda order: order["row"])
    return {
        "step": seen["step"],
        "action": f"move {order['space']}",
        "words": {"key": "cards.do.move", "order": order["name"], "track": order["track"]},
        "why": {"key": "cards.coach.down.fine", "order": order["name"], "other": 0, "dollars": 1},
        "marks": [{"of": "order", "id": order["space"]}],
    }


def dice(visitor):
    page, controls = visitor.page, (".pair > button",)
    table, seen = dice_table(visitor.server, "last round")
    visitor.open(f"t/{table.id}/tv", ".television .play")
    yield Stop("dice on television", (".tray .die",), (".cooks", ".kitchen"))
    visitor.device.sit(table, seen["seat"])
    yield Stop("dice", controls, (".cooks", ".kitchen"))
    yield from hint(visitor, "dice with a hint", controls)
    for key in ("scores", "reactions", "rules"):
        yield from visitor.sheet(key, key)
    yield from visitor.sheet("log", page.locator(".news"))
    table, seen = dice_table(visitor.server, "choice")
    visitor.device.sit(table, 0)
    yield Stop("waiting for someone who is away", (".holdup",))
    visitor.device.sit(table, seen["seat"])
    yield Stop("dice with a choice", controls, (".cooks", ".kitchen"))
    visitor.button("menu").click()
    visitor.unfold()
    yield Stop("menu")
    for key in ("menu.watch", "menu.tv", "leave.resign"):
        yield from visitor.sheet(key, key)


def cards(visitor):
    page, own = visitor.page, (".counter > button", ".own .pantry", ".hand")
    table, seen = fullest_cards(visitor.server, shared=False)
    visitor.open(f"t/{table.id}/tv", ".television .play")
    yield Stop("cards on television", (".counter > button",), (".rivals .player",))
    visitor.device.sit(table, seen["seat"])
    yield Stop("cards", own, (".ticket", ".rivals .player", ".special"))
    answer_hints_with(page, hint_at_the_lowest_ticket(seen))
    yield from hint(visitor, "cards with a hint", (*own, ".mentioned"))
    yield from visitor.sheet("a Special", page.locator(".special.live").first, (".buttons",))
    page.locator(".tips").click()
    yield Stop("the tips explained")
    table, seen = fullest_cards(visitor.server, shared=True)
    visitor.device.sit(table, *range(5))
    page.wait_for_selector(".curtain")
    yield Stop("cards behind the curtain", own, (".ticket", ".rivals .player"))
    page.locator(".curtain").click()
    yield Stop("cards with the curtain up", own)


def companion(visitor):
    page = visitor.page
    table = visitor.server.new_table("dice", people("dice"), real_dice=True)
    scores = random.Random(1)
    enter(table, *(f"points {scores.choice([0, 0, 3, 4, 12])}" for _ in range(36)), "126", "134")
    visitor.device.sit(table, *range(6))
    yield Stop("roll by roll", (".keys", ".slots", ".bell"), (".cooks", ".kitchen"))
    visitor.button("real.correct").click()
    yield Stop("turns to correct")
    page.locator("dialog .choice").first.click()
    page.wait_for_selector(".roll-row")
    yield Stop("correction", (".keys", "form > .primary"))
    visitor.close_sheet()
    enter(table, "256", "stop")
    visitor.button("real.by_points").click()
    page.locator(".keypad input").fill("18")
    yield Stop("points only", (".keys", ".keypad form"), (".paper tfoot", ".paper tbody tr:last-child"))
    yield from visitor.sheet("correction of points", page.locator(".paper td button").nth(35))
    visitor.button("real.by_roll").click()
    enter(table, "134", "112")
    page.wait_for_selector(".question .way")
    yield Stop("real dice with a choice", (".keys",), (".way",))
    held = Requests(page)
    page.locator(".way").first.click()
    page.wait_for_selector(".unsent")
    yield Stop("an unsent entry", (".keys", ".unsent"))
    held.release()


def lessons(visitor):
    """Of the steps that point at the same kind of thing, the one with the most words."""
    for game in MOST:
        script = json.loads(GAMES[game].lesson.read_text("utf-8"))["script"]
        steps = [(move.split()[0], key) for move, key in script if key]
        wordiest = dict(sorted(steps, key=lambda step: len(visitor.words[f"lesson.{game}.{step[1]}"])))
        opened = visitor.server.http.post("/api/lessons", json={"game": game, "name": NAMES[1]}).json()
        table = TableClient(visitor.server, opened["id"], opened["tokens"])
        page = visitor.device.sit(table, 0)
        while seen := play_until(table, lambda _: True):
            action, key = seen["actions"][0], seen["lesson"]["say"]["key"]
            kind = action.split()[0]
            if key == f"lesson.{game}.{wordiest.get(kind)}":
                del wordiest[kind]
                page.wait_for_function(_SHOWS_STEP, arg=seen["step"])
                yield Stop(f"{key} ({kind})", ("[data-advised]", ".lesson"))
            assert table.act(0, seen["step"], action).status_code == 200
        assert not wordiest
    page.wait_for_selector(".ending")
    yield Stop("end of a lesson")


def after_a_game(visitor):
    page, cards, dice = visitor.page, finished(visitor.server, "cards"), finished(visitor.server, "dice")
    visitor.device.sit(cards, 0)
    visitor.unfold()
    yield Stop("end of cards")
    visitor.open(f"replay/{cards.id}/60", ".mat")
    yield Stop("replay", (".replay-controls",))
    assert dice.request("POST", "/rematch", 1, json={"invite": True}).status_code in (200, 201)
    visitor.device.sit(dice, 0)
    yield Stop("end of dice, with an invitation")
    visitor.device.open(f"review/{dice.id}").wait_for_selector(".graph", timeout=180_000)
    visitor.unfold()
    yield Stop("review")
    visitor.button("retry.begin").first.click()
    page.wait_for_selector("table-screen .advice")
    yield Stop("a second try", ("[data-advised]", ".advice"))
    page.go_back()
    page.locator("review-screen summary").click()
    page.locator(".decision").first.click()
    page.wait_for_selector(".replay-foot .advice")
    yield Stop("a decision's replay", (".replay-controls", ".advice"))
    visitor.open("history", ".figures")
    yield Stop("history")
    visitor.open("", ".row-link")
    yield Stop("home with an invitation")
    visitor.device.sit(dice, 1)
    page.locator(".ending .big").click()
    page.wait_for_selector(".lobby")
    yield Stop("lobby of a rematch")
    yield from visitor.sheet("starting without someone", page.locator(".lobby .big"))


def the_owner(visitor):
    page, server = visitor.page, visitor.server
    server.new_table("dice", people("dice"))
    page.goto(Owner(server).url)
    visitor.button("phones.let_in").click()
    visitor.button("phones.keep_out").wait_for()
    visitor.unfold()
    yield Stop("the owner's home")
    visitor.button("phones.keep_out").click()
    visitor.button("owner.tables").click()
    page.wait_for_selector("dialog .rows > li")
    # The other tours' tables are more of the same.
    page.evaluate("for (const row of document.querySelectorAll('dialog .rows > li + li')) row.remove()")
    yield Stop("all tables")
    page.locator("dialog .rows .button").nth(1).click()
    visitor.button("owner.link.make").click()
    page.wait_for_selector("dialog input[readonly]")
    yield Stop("a seat's new link")


def among_bots(visitor):
    device, server = with_a_stored_climb(visitor.device), visitor.server
    table = server.new_table("cards", [*[{"bot": "level1"}] * 4, {"name": "Ann"}])
    device.sit(table, 4).wait_for_selector(".bar.yours")
    yield Stop("what the bots did")
    device.sit(won_by_ann(server, "level7", head_start="5,0"), 0)
    yield Stop("the next level", ("[data-level]",))
    visitor.open("", ".climbers")
    yield Stop("the climb")


def puzzles(visitor):
    page = visitor.page
    for game in GAMES:
        visitor.open("", ".menu-card")
        visitor.open(f"puzzle/{game}/1", ".puzzle-words")
        # A board has its own tours, so the moves are made without it.
        page.evaluate(_TRY_IN_A_PUZZLE, "obvious")
        yield Stop(f"a wrong try at {game}", (".puzzle-panel .primary",))
        visitor.button("puzzle.show").click()
        yield Stop(f"the answer at {game}", (".puzzle-panel .primary",))


def the_app(visitor):
    """Only what a server's pages do not have."""
    page, status = visitor.page, "async ([show, what]) => (await import('./device/status.js'))[show](what)"
    visitor.open("", ".app-offline progress")
    yield Stop("the app's home")
    yield from visitor.sheet("this needs a server", "app.server")
    page.evaluate("allowOffline()")
    page.locator(".app-offline").get_by_text(visitor.words["app.offline.ready"]).wait_for()
    yield Stop("ready without internet")
    page.evaluate(status, ["showProgress", 0.4])
    page.wait_for_selector(".app-status progress")
    yield Stop("the engine starting")
    page.evaluate(status, ["showProgress", None])
    visitor.device.sit(visitor.server.new_table("dice", people("dice")), 0)
    page.evaluate(status, ["showTrouble", {"name": "SecurityError"}])
    yield Stop("storage is blocked")
    page.evaluate(status, ["showTrouble", None])
    visitor.device.open("history")
    visitor.button("saved.save").click()
    page.wait_for_selector(".notice")
    yield Stop("games saved to a file")
    page.locator("[type=file]").last.set_input_files({"name": "a.json", "mimeType": "text/json", "buffer": b"[]"})
    page.wait_for_selector(".problem")
    yield Stop("a refused file of games")


TOURS = [before_a_game, reading, dice, cards, companion, lessons, among_bots, after_a_game, puzzles, the_owner]
