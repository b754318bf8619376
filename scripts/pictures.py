"""Renews the pictures of the README and the docs, from real games in Chromium.

python -m scripts.pictures
"""

import tempfile
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, sync_playwright

from tests.browser.chromium import launch
from tests.browser.devices import LAPTOP, PHONE, Device
from tests.browser.positions import finished_table, table_where
from tests.serving import Server

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "pictures"
FAMILY = [{"name": name} for name in ("Ann", "Bo", "Cy")]


def busy_kitchen(seen: Any) -> bool:
    view = seen["view"]
    return view["turn"] > 5 and len(view["closed"]) == 2 and bool(view["open"] and view["waste"]) and not view["choice"]


def busy_mat(seen: Any) -> bool:
    view = seen["view"]
    ready = any(action.startswith("fulfil") for action in seen["actions"])
    return ready and len(view["orders"]) >= 6 and len({order["row"] for order in view["orders"]}) == 3 and view["hand"]


def save(page: Page, name: str) -> None:
    page.wait_for_load_state("networkidle")
    page.mouse.move(0, 0)
    page.screenshot(path=FOLDER / f"{name}.png")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server, sync_playwright() as playwright:
        browser = launch(playwright)
        dice, rolling = table_where(server, "dice", busy_kitchen, FAMILY, options={"hints": True})
        cards, serving = table_where(server, "cards", busy_mat, FAMILY)
        page = Device(browser, server, PHONE).sit(dice, rolling["seat"])
        save(page, "dice")
        page.get_by_role("button", name="Hint", exact=True).click()
        page.wait_for_selector(".chances")
        save(page, "hint")
        save(Device(browser, server, LAPTOP).sit(cards, serving["seat"]), "cards")
        page = Device(browser, server, PHONE).open(f"review/{finished_table(server, 'dice').id}")
        page.wait_for_selector(".overview")
        save(page, "review")
        page = Device(browser, server, PHONE).sit(server.new_table("dice", FAMILY, real_dice=True), 0)
        for roll in ("126", "135", "2"):
            page.keyboard.type(roll)
            page.wait_for_timeout(500)
        save(page, "real-dice")


if __name__ == "__main__":
    main()
