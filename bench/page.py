"""A table's weight on the wire, and how soon a touch shows its effect with the processor slowed four times.

    python -m bench.page

A new phone-sized browser opens a seat's link, and plays games against bots with animation on. A touch is timed
from the click to the frame of its first effect, such as a piece pressed down, and to the frame of its result, which for
a move includes the trip to the server and the disk. Each time is the median and the 90th percentile.
"""

import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from tests.browser.chromium import launch
from tests.browser.devices import Device
from tests.browser.player import PagePlayer, play
from tests.serving import Server

SLOWDOWN = 4
TOUCHES = 80
_STOPWATCH = """() => {
  window.delays = { first: [], result: [] };
  let waiting = {};
  addEventListener("click", ({ timeStamp }) => { waiting = { first: timeStamp, result: timeStamp }; }, true);
  new MutationObserver((changes) => {
    const seen = changes.filter((change) => change.target.localName !== "table-screen");
    const happened = { first: seen.length, result: seen.some((change) => change.attributeName !== "data-sent") };
    for (const [kind, began] of Object.entries(waiting).filter(([kind]) => happened[kind])) {
      delete waiting[kind];
      requestAnimationFrame(() => setTimeout(() => delays[kind].push(performance.now() - began)));
    }
  }).observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
}"""


def measure(browser: Browser, server: Server, game: str, seats: int) -> str:
    first: list[float] = []
    result: list[float] = []
    while len(first) < TOUCHES:
        kilobytes, delays = play_a_game(browser, server, game, seats, TOUCHES - len(first))
        first += delays["first"]
        result += delays["result"]
    cells = [f"{statistics.median(ms):.0f} / {statistics.quantiles(ms, n=10)[-1]:.0f}" for ms in (first, result)]
    return f"| {game} for {seats} | {kilobytes:.0f} | {len(first)} | {' | '.join(cells)} |"


def play_a_game(
    browser: Browser, server: Server, game: str, seats: int, touches: int
) -> tuple[float, dict[str, list[float]]]:
    table = server.new_table(game, [{"name": "Ann"}, *[{"bot": "normal"}] * (seats - 1)], options={"pace": 0.1})
    device = Device(browser, server, hurried=False)
    page, received = device.page, []
    tools = device.context.new_cdp_session(page)
    tools.send("Network.enable")
    tools.on("Network.loadingFinished", lambda event: received.append(event["encodedDataLength"]))
    tools.on("Network.webSocketFrameReceived", lambda event: received.append(len(event["response"]["payloadData"])))
    device.sit(table, 0).wait_for_load_state("networkidle")
    kilobytes = sum(received) / 1000

    page.evaluate(_STOPWATCH)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    player = PagePlayer(page)

    def enough() -> bool:
        # Like a person, it looks at the table before it touches anything.
        page.evaluate("document.querySelector('table-screen').playback.finished()")
        page.wait_for_timeout(600)
        return page.evaluate("delays.first.length") >= touches

    play([player], until=enough)
    delays = page.evaluate("delays")
    device.context.close()
    return kilobytes, delays


def main() -> None:
    print("| table | first load, KB | touches | first effect, ms | result, ms |\n| --- |" + " ---: |" * 4)
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server, sync_playwright() as playwright:
        browser = launch(playwright)
        for game, seats in (("dice", 2), ("cards", 5)):
            print(measure(browser, server, game, seats), flush=True)


if __name__ == "__main__":
    main()
