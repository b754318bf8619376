"""Each game from the home page to the rematch, on one screen."""

import json
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.devices import LAPTOP, SMALL_PHONE
from tests.browser.player import PagePlayer, play

NAMES = ["Zoë <img src=x>", "مريم"]


@pytest.mark.about_the_page  # tests/device/ plays each game to its end in the app
@pytest.mark.parametrize(("game", "size"), [("dice", LAPTOP), ("cards", SMALL_PHONE)])
def test_two_people_and_a_bot_play_to_the_end(new_device, tmp_path, game, size):
    page = new_device(size).open()
    page.locator(f"[data-game={game}]").get_by_role("link", name="Set up a table").click()
    page.get_by_role("button", name="Person").click()
    page.get_by_label("Name of player 1").fill(NAMES[0])
    page.get_by_label("Name of player 3").fill(NAMES[1])
    page.get_by_role("radio", name=NAMES[1]).check()
    page.get_by_text("House rules and options").click()
    page.get_by_role("radio", name="Instant").check()
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator(".bar h1")).to_contain_text(NAMES[1])

    play([PagePlayer(page)])

    with page.expect_download() as download:
        page.get_by_role("button", name="Download record").click()
    download.value.save_as(tmp_path / "record.json")
    command = [sys.executable, "-m", "burgernight", "replay", "--json", tmp_path / "record.json"]
    replayed = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    seated = [NAMES[1], NAMES[0], "Crumb"]
    assert replayed["over"]
    for winner in replayed["winners"]:
        expect(page.locator(".ending h2")).to_contain_text(seated[winner])
    shown = [int(text.replace("$", "").replace("−", "-")) for text in page.locator(".final-score").all_inner_texts()]
    assert shown == sorted(replayed["scores"], reverse=True)
    assert page.locator("img").count() == 0

    page.get_by_role("button", name="Rematch", exact=True).click()
    expect(page.locator(".bar h1")).to_have_text(f"{NAMES[0]}'s turn")
