"""The app's weight, how soon it is ready beside a bare Pyodide, how soon it answers a move, and its memory.

    python -m bench.app [DIR]

DIR is a built app. Without it, one is built. The host is on loopback and compresses nothing.
- Ready: from opening the address to a table on the screen, with "Play now" touched at once. The peer is npm's Pyodide,
  from opening a page to `loadPyodide` in its worker. They take turns, each time in a new browser context.
- A move: from the page's request to its answer, which comes once the move is stored. The profile is on the disk.
- Memory: the most that the tab's process, with its workers, held (PSS) through a game with hints and then its review.
"""

import contextlib
import gzip
import statistics
import sys
import tempfile
import threading
import time
from pathlib import Path

import psutil
from playwright.sync_api import Browser, sync_playwright

from burgernight.device.building.folder import build_app
from burgernight.device.building.runtime import fetch_runtime
from tests.browser.app import StaticHost
from tests.browser.chromium import launch
from tests.browser.devices import Device
from tests.browser.player import PagePlayer, play
from tests.device.using import Profile, set_up

STARTS = 5
_BARE_WORKER = 'import { loadPyodide } from "./pyodide.mjs"; await loadPyodide(); postMessage("ready");'
_BARE_PAGE = '<script>new Worker("bare.js", { type: "module" }).onmessage = () => { window.ready = true; }</script>'
_STOPWATCH = """async () => {
  const { host } = await import("./lib/host.js");
  const { ask } = host;
  window.moves = [];
  host.ask = async (path, question) => {
    const began = performance.now();
    const answer = await ask(path, question);
    if (path.includes("/actions")) moves.push(performance.now() - began);
    return answer;
  };
}"""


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


def play_and_review(profile: Profile, host: StaticHost, game: str) -> None:
    device, most, over = Device(profile, host), [0], threading.Event()

    def watch() -> None:
        while not over.wait(0.5):
            with contextlib.suppress(psutil.Error):
                tabs = [process for process in profile.processes() if "--type=renderer" in " ".join(process.cmdline())]
                most[0] = max(most[0], *(tab.memory_full_info().pss for tab in tabs))

    page = device.open()
    threading.Thread(target=watch).start()
    try:
        page.evaluate(_STOPWATCH)
        set_up(page, game, bot="Normal bot")
        page.get_by_role("button", name="Hint", exact=True).click()
        page.locator("[data-advised]").wait_for()
        play([PagePlayer(page)])
        began = time.perf_counter()
        page.get_by_role("link", name="Review the game").click()
        page.locator(".graph").wait_for(timeout=600_000)
    finally:
        over.set()
    moves = page.evaluate("moves")
    middle, slow = statistics.median(moves), statistics.quantiles(moves, n=20)[-1]
    print(f"{game}: {len(moves)} moves, median {middle:.0f} ms, 95th percentile {slow:.0f}, worst {max(moves):.0f}")
    print(f"{game}: a review in {time.perf_counter() - began:.0f} s; at most {most[0] / 1e6:.0f} MB")
    device.context.close()


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary, sync_playwright() as playwright:
        work = Path(temporary)
        site = Path(sys.argv[1]) if sys.argv[1:] else work / "site"
        if not site.exists():
            build_app(site, print)
        fetch_runtime(work)
        pyodide = work / "node_modules" / "pyodide"
        (pyodide / "bare.js").write_text(_BARE_WORKER)
        (pyodide / "index.html").write_text(_BARE_PAGE)
        browser = launch(playwright)
        with StaticHost(site) as host, StaticHost(pyodide) as bare:
            weigh(browser, host, site)
            time_starts(browser, host, bare)
            for game in ("dice", "cards"):
                play_and_review(Profile(browser, work / game), host, game)


if __name__ == "__main__":
    main()
