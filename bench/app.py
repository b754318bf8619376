"""The app's weight, how soon it is ready beside a bare Pyodide, how soon it answers a move, and its memory.

    python -m bench.app [DIR] [--review]

DIR is a built app. Without it, one is built. The host is on loopback and compresses nothing.
- Ready: from opening the address to a table on the screen, with "Play now" touched at once. The peer is npm's Pyodide,
  from opening a page to `loadPyodide` in its worker. They take turns, each time in a new browser context.
- A move: from the page's request to its answer, which comes once the move is stored. The profile is on the disk.
- Memory: the most that the tab's process, with its workers, held for itself (USS). The first game is a
  first visit, during which the app is installed. The others are later visits.
- With --review, only this: from opening the record of five `easy` players at cards to its review on the screen, in the
  app and on a server. Both are new each time, so the wait includes starting a worker and loading NumPy.
  And how long `level7` takes for a decision in the app's Python.
"""

import argparse
import gzip
import statistics
import tempfile
import time
from pathlib import Path

import psutil
from playwright.sync_api import Browser, sync_playwright

from bench.bare_chromium import BareChromium
from burgernight.core.match import Match
from burgernight.core.players import Player
from burgernight.core.record import dump_record
from burgernight.core.rng import Rng
from burgernight.device.building.folder import build_app
from burgernight.device.building.runtime import fetch_runtime
from burgernight.games.cards.game import CARDS
from tests.browser.app import RUN_PYTHON, StaticHost, open_a_plain_file
from tests.browser.chromium import launch
from tests.browser.devices import Device
from tests.browser.player import PagePlayer, play
from tests.serving import Server

STARTS = 5
REVIEWS = 3
_OPEN = 'async (record) => (await import("./lib/records.js")).openFile(new Blob([record]))'
_BARE_WORKER = 'import { loadPyodide } from "./pyodide.mjs"; await loadPyodide(); postMessage("ready");'
_BARE_PAGE = '<script>new Worker("bare.js", { type: "module" }).onmessage = () => { window.ready = true; }</script>'
_BEGIN = """async ([game, hints]) => {
  const { host } = await import("./lib/host.js");
  const { ask } = host;
  window.moves = [];
  host.ask = async (path, question) => {
    const began = performance.now();
    const answer = await ask(path, question);
    if (path.includes("/actions")) moves.push(performance.now() - began);
    return answer;
  };
  (await import("./lib/device.js")).prefer({ speed: 1000, sound: false });
  const seats = [{ name: "Ann" }, { bot: "normal" }];
  await (await import("./lib/api.js")).openNewTable({ game, seats, options: { hints } });
}"""
_LEVEL7 = """
import time
from burgernight.core.rng import Rng
from burgernight.games.cards.game import CARDS

lines = []
for seats in (2, 5):
    state, rng, spent = CARDS.setup(seats).start(), Rng(1), []
    bot = CARDS.bot("level7", rng)
    state.settle(rng)
    while not state.over:
        view, began = state.view(state.actor), time.perf_counter()
        state.push(bot.choose(view))
        spent += [1000 * (time.perf_counter() - began)] * (len(view.legal_actions) > 1)
        state.settle(rng)
    del spent[0]  # it loads the network
    lines.append(f"level7 of {seats}: {sum(spent) / len(spent):.1f} ms a decision, and {max(spent):.0f} at most")
"; ".join(lines)
"""


def weigh(browser: Browser, host: StaticHost, site: Path) -> None:
    device, asked = Device(browser, host), set()
    device.context.on("request", lambda request: asked.add(request.url.removeprefix(f"{host.url}/") or "index.html"))

    def report(what: str, names: set[str]) -> None:
        files = [(site / name).read_bytes() for name in {name.partition("#")[0] for name in names if ":" not in name}]
        zipped = sum(min(len(file), len(gzip.compress(file))) for file in files)
        print(f"{what}: {sum(map(len, files)) / 1000:,.0f} KB, or {zipped / 1000:,.0f} KB from a host that gzips")

    page = device.open()
    page.locator(".menu-cards").wait_for()
    page.wait_for_load_state("networkidle")
    report("The home page", {name for name in asked if not name.startswith("engine/")})
    page.locator("[data-game=cards]").get_by_role("button", name="Play now").click()
    page.locator(".play").wait_for()
    report("Before a first move at cards", asked)
    device.context.close()


def time_starts(browser: Browser, host: StaticHost, bare: StaticHost) -> None:
    seconds: dict[StaticHost, list[float]] = {host: [], bare: []}
    for which in [host, bare] * STARTS:
        device = Device(browser, which)
        began, page = time.perf_counter(), device.open()
        if which is host:
            page.locator("[data-game=dice]").get_by_role("button", name="Play now").click()
        page.wait_for_function("() => window.ready || document.querySelector('.play')")
        seconds[which].append(time.perf_counter() - began)
        device.context.close()
    ours, theirs = (statistics.median(times) for times in seconds.values())
    print(f"Ready to play in {ours:.2f} s, and a bare Pyodide in {theirs:.2f} s: {ours / theirs:.2f} times")


def play_and_review(folder: Path, host: StaticHost, game: str, hints: bool) -> None:
    with BareChromium(folder, f"{host.url}/") as page:
        page.wait_for(".menu-cards")
        page.evaluate(_BEGIN, [game, hints])
        if hints:
            page.click(".hint-button")
            page.wait_for("[data-advised]")
        play([PagePlayer(page)])
        playing, began = page.most_bytes, time.perf_counter()
        page.click("a[href^='#/review']")
        page.wait_for(".accuracy")
        seconds, moves = time.perf_counter() - began, page.evaluate("() => moves")
        milliseconds = f"{statistics.median(moves):.0f} / {statistics.quantiles(moves, n=20)[-1]:.0f}"
        megabytes = f"{playing / 1e6:.0f} | {page.most_bytes / 1e6:.0f}"
        print(f"| {game}{' with a hint' * hints} | {len(moves)} | {milliseconds} | {seconds:.0f} | {megabytes} |")


def record_of_five(seed: int) -> str:
    match, rng = Match(CARDS.setup(5), [Player(f"Player {seat + 1}") for seat in range(5)]), Rng(seed)
    bot = CARDS.bot("easy", rng)
    match.settle(rng)
    while not match.state.over:
        match.push(bot.choose(match.state.view(match.state.actor)))
        match.settle(rng)
    return dump_record(match)


def processor_seconds() -> float:
    """Of the browser, the server and its workers. On a busy machine this says more than the clock."""
    return float(sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children(recursive=True)))


def time_reviews(browser: Browser, site: Path, work: Path) -> None:
    print("| a review of five | seconds: median | worst | of the processor: median | worst | goal |")
    for where, goal in (("on a server", 5), ("in the app", 15)):
        waited, computed = [], []
        for seed in range(REVIEWS):
            with Server(work) if where == "on a server" else StaticHost(site) as host:
                device = Device(browser, host)
                page = device.open()
                page.locator(".menu-cards").wait_for()
                page.evaluate(_OPEN, record_of_five(seed))
                began, used = time.perf_counter(), processor_seconds()
                page.evaluate("location.hash = '#/review/file'")
                page.locator(".accuracy").first.wait_for(timeout=300_000)
                waited.append(time.perf_counter() - began)
                computed.append(processor_seconds() - used)
                device.context.close()
        figures = [how(seconds) for seconds in (waited, computed) for how in (statistics.median, max)]
        print(f"| {where} | {' | '.join(f'{figure:.1f}' for figure in figures)} | {goal} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("app", metavar="DIR", type=Path, nargs="?")
    parser.add_argument("--review", action="store_true")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary, sync_playwright() as playwright:
        work = Path(temporary)
        site = arguments.app or work / "site"
        if not site.exists():
            build_app(site, print)
        browser = launch(playwright)
        if arguments.review:
            time_reviews(browser, site, work)
            with StaticHost(site) as host:
                print(open_a_plain_file(browser.new_page(), host.url).evaluate(RUN_PYTHON, _LEVEL7))
            return
        fetch_runtime(work)
        pyodide = work / "node_modules" / "pyodide"
        (pyodide / "bare.js").write_text(_BARE_WORKER)
        (pyodide / "index.html").write_text(_BARE_PAGE)
        with StaticHost(site) as host, StaticHost(pyodide) as bare:
            weigh(browser, host, site)
            time_starts(browser, host, bare)
            browser.close()
            print("| game | moves | answered, ms | review, s | MB in play | with the review |")
            for game, hints in (("dice", False), ("dice", False), ("dice", True), ("cards", False)):
                play_and_review(work / "profile", host, game, hints)


if __name__ == "__main__":
    main()
