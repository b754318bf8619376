"""Nothing happens to a seat in silence."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_online import LOST_CONNECTION, join, seat_menu
from tests.serving import Server, wait_until

LOBBY = [{"name": "Ann"}, {}, {}]


def test_refusals_and_network_errors_show_over_the_menu(server, new_device):
    table = server.new_table("dice")
    device, _ = new_device(), new_device().sit(table, 1)
    page = device.sit(table, 0)
    seat_menu(page, "Bo", "Let a bot stand in")
    expect(page.locator("dialog #toast")).to_have_text("Bo is at the table.")
    page.keyboard.press("Escape")
    page.route("**/resign*", lambda route: route.abort())
    seat_menu(page, "Ann", "Resign")
    page.get_by_role("dialog", name="Resign").get_by_role("button", name="Resign").click()
    expect(page.locator("dialog #toast")).to_contain_text("The server does not answer")
    device.expect_errors("409", *LOST_CONNECTION)


@pytest.mark.parametrize("watching", [True, False])
def test_someone_who_is_removed_is_told(server, new_device, watching):
    table = server.new_table("dice", LOBBY)
    host, guest = new_device().sit(table, 0), new_device()
    join(guest.open(f"t/{table.id}"), "Bo")
    if not watching:
        guest.open("rules/dice")
    host.get_by_role("button", name="Remove Bo").click()
    host.get_by_role("dialog").get_by_role("button", name="Remove Bo").click()
    wait_until(lambda: table.look()["seats"][1]["name"] is None)
    if watching:
        expect(guest.page.locator(".holdup")).to_contain_text("the host removed you")
    page = guest.open()
    expect(page.locator(".row-link")).to_contain_text("no longer has a seat")
    page.locator(".rows .icon-button").click()
    expect(page.get_by_text("Unfinished games")).to_be_hidden()
    guest.expect_errors("401")


def test_a_guest_is_told_that_the_lobby_was_abandoned(server, new_device):
    table = server.new_table("cards", LOBBY)
    page = new_device().open(f"t/{table.id}")
    join(page, "Bo")
    table.request("DELETE", seat=0)
    expect(page.get_by_role("alert")).to_have_text("This game was abandoned.")


def test_a_seat_is_taken_once_when_the_answer_is_lost(server, new_device):
    table = server.new_table("dice", LOBBY)
    device = new_device()
    page = device.open(f"t/{table.id}")
    page.route("**/join*", lambda route: route.fetch() and route.abort())
    join(page, "Bo")
    expect(page.get_by_role("alert")).to_have_count(0)
    assert [seat["name"] for seat in table.look()["seats"]] == ["Ann", "Bo", None]
    device.expect_errors(*LOST_CONNECTION)


def test_someone_still_typing_when_the_game_starts_is_told(server, new_device):
    table = server.new_table("dice", [*LOBBY, {"bot": "easy"}])
    page = new_device().open(f"t/{table.id}")
    page.get_by_label("Your name").fill("B")
    table.request("POST", "/start", 0)
    expect(page.locator(".holdup")).to_contain_text("began before you took a seat")


def test_a_seat_that_moves_leaves_the_old_device(server, new_device):
    table = server.new_table("cards")
    old, new = new_device().sit(table, 0), new_device().page
    seat_menu(old, "Ann", "Move to another device")
    new.goto(old.get_by_label("Link", exact=True).input_value())
    expect(old.locator(".holdup")).to_contain_text("moved to another device")
    expect(old.locator(".special")).to_have_count(0)
    new.reload()
    expect(new.locator(".bar h1")).to_have_text("Your turn")


def test_with_storage_blocked_the_page_warns_and_a_reload_keeps_the_seat(new_device):
    device = new_device()
    device.context.add_init_script("Storage.prototype.setItem = () => { throw new DOMException('', 'SecurityError') }")
    page = device.open()
    page.locator("[data-game=dice]").get_by_role("button", name="Play now").click()
    expect(page.locator(".holdup")).to_contain_text("Keep this tab open")
    page.reload()
    expect(page.locator(".bar h1")).to_have_text("Your turn")


@pytest.mark.server_only
def test_a_host_who_is_away_lends_the_lobby_and_one_at_the_television_view_keeps_it(new_device, tmp_path):
    with Server(tmp_path, "--limit=away_seconds=1") as server:
        table = server.new_table("dice", LOBBY)
        host, guest = new_device(server=server), new_device(server=server)
        join(guest.open(f"t/{table.id}"), "Bo")
        expect(guest.page.locator(".holdup")).to_have_text("Ann is away, so Bo is the host for now.")
        expect(host.sit(table, 0).get_by_role("button", name="Start with 2 players")).to_be_visible()
        expect(guest.page.locator("#toast")).to_have_text("Ann is now the host.")
        host.open("rules/dice")
        wait_until(lambda: table.look()["host"] == 1)
        host.open(f"t/{table.id}/tv")
        wait_until(lambda: table.look()["host"] == 0)
        for device in (host, guest):
            device.context.close()
