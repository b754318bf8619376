"""The home page, setting up, and coming back to a game."""

import pytest
from playwright.sync_api import expect

from tests.browser.devices import PHONE
from tests.serving import Server, wait_until


@pytest.mark.parametrize("game", ["dice", "cards"])
@pytest.mark.about_the_page
def test_play_now_is_one_touch_and_the_rules_one_more(new_device, game):
    page = new_device().open()
    page.locator(f"[data-game={game}]").get_by_role("button", name="Play now").click()
    expect(page.locator(".bar h1")).to_have_text("Your turn")
    page.get_by_role("button", name="Rules").click()
    expect(page.get_by_role("dialog")).to_contain_text("A turn in short")
    expect(page.get_by_role("dialog")).to_contain_text("This is an unofficial version")
    expect(page.locator("dialog .ruling").first).to_contain_text("Ruling:")


def test_an_unfinished_game_can_be_taken_up_or_abandoned(host, new_device):
    table = host.new_table("dice")
    device = new_device()
    device.sit(table, 0, 1)
    page = device.open()
    page.get_by_role("link", name="Go on").click()
    expect(page.locator(".bar h1")).to_have_text("Ann's turn")
    page.get_by_role("link", name="Home").click()
    page.get_by_role("button", name="Abandon the game of Ann and Bo").click()
    page.get_by_role("dialog").get_by_role("button", name="Abandon the game").click()
    expect(page.get_by_text("Unfinished games")).to_be_hidden()
    if isinstance(host, Server):
        assert table.look()["status"] == "closed"
    else:  # Nobody else could come to it, so it is deleted.
        wait_until(lambda: table.request("GET").status_code == 404)


@pytest.mark.about_the_page
def test_a_bad_house_rule_is_named_and_the_form_is_kept(new_device):
    device = new_device()
    page = device.open("new/dice")
    page.get_by_label("Name of player 1").fill("Łucja")
    page.get_by_text("House rules and options").click()
    page.get_by_label("Points that start the final round").fill("7")
    page.get_by_role("button", name="Start the game").click()
    expect(page.get_by_role("alert")).to_contain_text("must be a whole number from 10 to 100")
    expect(page.get_by_label("Name of player 1")).to_have_value("Łucja")
    page.get_by_label("Points that start the final round").fill("30")
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator(".total small").first).to_have_text("/30")
    device.expect_errors("422")


@pytest.mark.server_only
def test_a_reload_and_a_restart_in_a_bots_turn_go_on_from_the_same_step(new_device, tmp_path):
    with Server(tmp_path) as server:
        table = server.new_table("cards", [{"bot": "normal"}, {"name": "Ann"}], options={"pace": 1})
        device = new_device(PHONE, server=server)
        page = device.sit(table, 1)
        expect(page.get_by_role("log")).to_contain_text("Flipper")
        before = table.look(since=0)["events"]
        server.kill()
        expect(page.get_by_text("Connection lost")).to_be_visible()
        server.start()
        page.reload()
        expect(page.locator(".bar h1")).to_have_text("Your turn")
        assert table.look(since=0)["events"][: len(before)] == before
        device.expect_errors("ERR_CONNECTION", "WebSocket")


def test_a_table_that_does_not_exist_says_so(host, new_device):
    words = "no such table" if isinstance(host, Server) else "not on this device"
    expect(new_device().open("t/0123456789abcdef01234567").get_by_role("alert")).to_contain_text(words)
