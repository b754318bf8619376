"""A table's weight on the wire, and how soon a touch shows its effect with the processor slowed four times.

    python -m bench.page

A new phone-sized browser opens a seat's link, and plays a game against a bot with animation on. A touch is timed
from the click until the frame after the table has changed, so a move includes its trip to the server and the disk.
"""

import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from tests.browser.chromium import launch
from tests.browser.devices import Device
from tests.browser.player import Player, play
from tests.serving import Server

SLOWDOWN = 4
TOUCHES = 60
_STOPWATCH = """() => {
  window.delays = [];
  let touchedAt = null;
  addEventListener("click", (touch) => { touchedAt = touch.timeStamp; }, { capture: true });
  new MutationObserver((changes) => {
    // The mark that a move is on its way does not count as its effect.
    if (touchedAt === null || changes.every((change) => change.target.localName === "table-screen")) return;
    const began = touchedAt;
    touchedAt = null;
    requestAnimationFrame(() => setTimeout(() => delays.push(performance.now() - began)));
  }).observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
}"""


def measure(browser: Browser, server: Server, game: str, seats: int) -> str:
    table = server.new_table(game, [{"name": "Ann"}, *[{"bot": "normal"}] * (seats - 1)])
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
    player = Player(page)

    def enough() -> bool:
        page.wait_for_timeout(700)  # a person's pace
        return player.touches >= TOUCHES

    play([player], until=enough)
    delays = sorted(page.evaluate("delays"))
    device.context.close()
    figures = [kilobytes, len(delays), statistics.median(delays), delays[len(delays) * 95 // 100], delays[-1]]
    return f"| {game} for {seats} | {' | '.join(f'{figure:.0f}' for figure in figures)} |"


def main() -> None:
    print("| table | first load, KB | touches | median ms | p95 ms | worst ms |\n| --- |" + " ---: |" * 5)
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server, sync_playwright() as playwright:
        browser = launch(playwright)
        for game, seats in (("dice", 2), ("cards", 5)):
            print(measure(browser, server, game, seats), flush=True)


if __name__ == "__main__":
    main()
