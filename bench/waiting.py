"""How long a person waits for a hint or an expert: on an idle server, and beside two long solves and 50 tables of bots.

    python bench/waiting.py                 the table of docs/figures.md
    python bench/waiting.py --rounds 5      sooner
    python -m bench.waiting --full-table    between a person's turns, against four bots; `--app DIR` plays a built app

The person uses plain HTTP on loopback, and bots make no pauses. At a full table the person uses Chromium at a phone's
size, with the set-up page's pace and full animation, and waits from their last touch until the page says "Your turn".
It fails if a goal is missed.
"""

import argparse
import itertools
import os
import socket
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import httpx
import psutil

GOALS = {"a dice hint": 0.2, "a dice expert's turn": 1.0, "a card expert's turn": 2.0}
FULL_TABLE_GOAL = 12.0
LONGEST_RUN_SECONDS = 600
POLL_SECONDS = 0.01
_NOTE_WAITS = """() => {
  let [touched, away] = [0, false];
  window.waits = [];
  addEventListener("click", () => { touched = performance.now(); }, true);
  new MutationObserver(() => {
    const yours = Boolean(document.querySelector(".bar.yours"));
    if (yours && away) waits.push((performance.now() - touched) / 1000);
    away = !yours;
  }).observe(document.querySelector(".bar"), { attributeFilter: ["class"] });
}"""


@contextmanager
def serving(folder: str) -> Iterator[tuple[httpx.Client, psutil.Process]]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = ["--no-browser", "--port", str(port), "--db", f"sqlite:///{folder}/tables.db"]
    environment = {**os.environ, "BURGERNIGHT_CACHE_DIR": folder}
    with subprocess.Popen([sys.executable, "-m", "burgernight", "serve", *options], env=environment) as server:
        watchdog = threading.Timer(LONGEST_RUN_SECONDS, server.kill)
        watchdog.start()
        try:
            until_it_listens = httpx.HTTPTransport(retries=7)
            with httpx.Client(
                base_url=f"http://127.0.0.1:{port}/api/", timeout=120, transport=until_it_listens
            ) as client:
                yield client, psutil.Process(server.pid)
        finally:
            watchdog.cancel()
            server.terminate()


class Person:
    """Plays an expert, and sits down at a new table whenever a game ends."""

    def __init__(self, client: httpx.Client, game: str) -> None:
        self.client = client
        self.game = game
        self.sit_down()

    def sit_down(self) -> None:
        request = {"game": self.game, "seats": [{"name": "Ann"}, {"bot": "expert"}], "options": {"hints": True}}
        made = self.client.post("tables", json=request).raise_for_status().json()
        self.path, self.headers = f"tables/{made['id']}", {"Authorization": f"Bearer {made['tokens'][0]}"}
        self.seen = self.call("GET")

    def call(self, method: str, path: str = "", body: Any = None) -> Any:
        return self.client.request(method, self.path + path, headers=self.headers, json=body).raise_for_status().json()

    def wait_for_a_hint(self) -> float:
        began = time.perf_counter()
        while "progress" in self.call("GET", "/hint"):
            pass
        return time.perf_counter() - began

    def wait_for_the_expert(self) -> float:
        """From sending the last move of one's own turn to seeing that the expert's is over."""
        while True:
            began, turn = time.perf_counter(), self.seen["view"]["turn"]
            self.seen = self.call("POST", "/actions", {"step": self.seen["step"], "action": self.seen["actions"][-1]})
            while not (self.seen["actions"] or self.seen["over"]):
                time.sleep(POLL_SECONDS)
                self.seen = self.call("GET")
            seconds, expert_played = time.perf_counter() - began, self.seen["view"]["turn"] >= turn + 2
            if self.seen["over"]:
                self.sit_down()
            if expert_played:
                return seconds


def measure(client: httpx.Client, rounds: int) -> dict[str, list[float]]:
    dice, cards = Person(client, "dice"), Person(client, "cards")
    waits = [(dice.wait_for_a_hint(), dice.wait_for_the_expert(), cards.wait_for_the_expert()) for _ in range(rounds)]
    return dict(zip(GOALS, map(list, zip(*waits, strict=True)), strict=True))


@contextmanager
def long_solves(client: httpx.Client) -> Iterator[None]:
    """Two strangers at the strategy page, who ask for other rules whenever theirs are solved."""
    stop, targets, begun = threading.Event(), itertools.count(100, -1), [threading.Event(), threading.Event()]

    def keep_asking(has_begun: threading.Event) -> None:
        while not stop.is_set():
            path = f"games/dice/strategy?target={next(targets)}&bust_at=6&noted_points=safe"
            while not stop.is_set() and "progress" in (answer := client.get(path).raise_for_status().json()):
                if answer["progress"]:
                    has_begun.set()

    strangers = [threading.Thread(target=keep_asking, args=[each]) for each in begun]
    for stranger in strangers:
        stranger.start()
    try:
        assert all(each.wait(120) for each in begun), "the long solves did not begin"
        yield
    finally:
        stop.set()
        for stranger in strangers:
            stranger.join()


def workers_seconds(server: psutil.Process) -> dict[int, float]:
    seconds = {}
    for worker in server.children():
        with suppress(psutil.NoSuchProcess):
            seconds[worker.pid] = sum(worker.cpu_times()[:2])
    return seconds


def waits_at_a_full_table(page: Any, game: str, level: int, rounds: int) -> list[float]:
    """Until the game ends, or that many rounds are over."""
    from tests.browser.player import PagePlayer

    page.locator(f"[data-game={game}]").get_by_role("link", name="Set up a table").click()
    page.get_by_label("Who plays seat 2").select_option(index=1 + level)
    while (seats := page.locator(".seat-row").count()) < 5:
        page.wait_for_timeout(600)  # or it would be a double tap
        page.get_by_role("button", name="Bot", exact=True).click()
        page.locator(".seat-row").nth(seats).wait_for()
    page.get_by_role("radio", name="Player 1").check()
    page.get_by_role("button", name="Start the game").click()
    page.wait_for_selector(".bar.yours")
    page.evaluate(_NOTE_WAITS)
    person = PagePlayer(page)
    while not person.finished and page.evaluate("waits.length") < rounds:
        person.touch_something()
        page.wait_for_timeout(900)
    return list(page.evaluate("waits"))


def measure_full_tables(app: str | None, games: list[str], levels: list[int], rounds: int) -> None:
    from playwright.sync_api import sync_playwright

    from tests.browser.app import StaticHost
    from tests.browser.chromium import launch
    from tests.browser.devices import Device
    from tests.serving import Server

    print("| four bots | level | waits | the first | median | worst | goal |")
    print("| --- | ---: | ---: | ---: | ---: | ---: | ---: |")
    worst = 0.0
    with (
        tempfile.TemporaryDirectory() as folder,
        StaticHost(app) if app else Server(Path(folder)) as host,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        for game, level in itertools.product(games, levels):
            waits: list[float] = []
            while len(waits) < rounds:
                device = Device(browser, host, hurried=False)
                waits += waits_at_a_full_table(device.open(), game, level, rounds - len(waits))
                device.context.close()
            figures = " | ".join(f"{each:.1f}" for each in (waits[0], statistics.median(waits), max(waits)))
            print(f"| {game} | {level} | {len(waits)} | {figures} | {FULL_TABLE_GOAL:.0f} |", flush=True)
            worst = max(worst, *waits)
    if worst > FULL_TABLE_GOAL:
        sys.exit("Too slow: the wait at a full table.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=30, help="how often each wait is measured")
    parser.add_argument("--tables", type=int, default=50, help="of three card experts")
    parser.add_argument("--full-table", action="store_true", help="measure the wait between turns instead")
    parser.add_argument("--app", metavar="DIR", help="at a full table: a built app, in place of a server")
    parser.add_argument("--games", nargs="+", default=["dice", "cards"], help="at a full table")
    parser.add_argument("--levels", type=int, nargs="+", default=[4, 8], help="at a full table")
    arguments = parser.parse_args()
    with suppress(AttributeError):  # macOS cannot
        psutil.Process().cpu_affinity(psutil.Process().cpu_affinity()[:2])
    if arguments.full_table:
        measure_full_tables(arguments.app, arguments.games, arguments.levels, arguments.rounds)
        return

    with tempfile.TemporaryDirectory() as folder, serving(folder) as (client, server):
        first = measure(client, 1)
        idle = measure(client, arguments.rounds)
        with long_solves(client):
            bots = {"game": "cards", "seats": [{"bot": "expert"}] * 3}
            ids = [client.post("tables", json=bots).raise_for_status().json()["id"] for _ in range(arguments.tables)]
            before, began = workers_seconds(server), time.perf_counter()
            busy = measure(client, arguments.rounds)
            used = sum(seconds - before.get(pid, 0) for pid, seconds in workers_seconds(server).items())
            cores = used / (time.perf_counter() - began)
            megabytes = sum(worker.memory_info().rss for worker in server.children()) / 1e6
        tables = [client.get(f"tables/{table_id}").json() for table_id in ids]

    print("| seconds for | the very first | idle: median | worst | busy: median | worst | goal |")
    print("| --- | ---: | ---: | ---: | ---: | ---: | ---: |")
    for wait, goal in GOALS.items():
        figures = [first[wait][0], *(how(run[wait]) for run in (idle, busy) for how in (statistics.median, max))]
        print(f"| {wait} | {' | '.join(f'{figure:.3f}' for figure in figures)} | {goal} |")
    moves, playing = sum(table["version"] - 1 for table in tables), sum(not table["over"] for table in tables)
    print(f"\nWhile busy, workers used {cores:.1f} cores and {megabytes:.0f} MB.")
    print(f"The tables of bots made {moves} moves, and {playing} were still playing at the end.")
    if missed := [wait for wait, goal in GOALS.items() if max(busy[wait]) > goal]:
        sys.exit(f"Too slow: {', '.join(missed)}.")


if __name__ == "__main__":
    main()
