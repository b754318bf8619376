"""Playing together from separate devices."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.devices import PHONE, SHORTER, SMALL_PHONE, TELEVISION
from tests.browser.line import Line
from tests.browser.lobby import seat_row
from tests.browser.player import PagePlayer, play
from tests.browser.positions import finished_table
from tests.serving import Server

LOST_CONNECTION = ("net::ERR_", "WebSocket")


def join(page, name):
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Take a seat").click()
    expect(seat_row(page, name)).to_contain_text("this device")


def seat_menu(page, name, choice):
    page.get_by_role("button", name="Menu").click()
    row = page.locator("dialog details", has=page.get_by_text(name, exact=True))
    row.locator("summary").click()
    row.get_by_role("button", name=choice).click()


@pytest.mark.parametrize("game", ["dice"] if SHORTER else ["dice", "cards"])
@pytest.mark.server_only
def test_a_whole_game_through_a_dropped_connection_and_a_restart(new_device, tmp_path, game):
    with Server(tmp_path) as server, Line(server) as line:
        devices = [new_device(PHONE, server=server), new_device(SMALL_PHONE, server=line)]
        ann = devices[0].open(f"new/{game}")
        ann.get_by_label("Name of player 1").fill("Ann")
        ann.get_by_label("Who plays seat 2").select_option(label="On their own phone")
        ann.get_by_role("button", name="Open the table").click()
        code = ann.locator("strong.code").inner_text()
        bo = devices[1].open()
        bo.get_by_label("Have a table code?").fill(code.lower())
        bo.get_by_role("button", name="Join").click()
        join(bo, "Bo")
        devices.append(new_device(TELEVISION, server=line))
        television = devices[2].open(f"t/{ann.url.rpartition('/')[2]}/tv")
        ann.get_by_role("button", name="Start with 2 players").click()
        players = [PagePlayer(ann, 1), PagePlayer(bo, 2)]

        play(players, until=lambda: players[1].touches >= 3 and ann.locator(".bar.yours").count())
        line.cut()
        play(players[:1], until=lambda: ann.locator(".bar h1").inner_text() == "Bo's turn")
        for page in (bo, television):
            expect(page.get_by_text("Connection lost")).to_be_visible()
        line.mend()
        expect(bo).to_have_title(re.compile("^▶ Your turn"))
        expect(television.locator(".bar h1")).to_have_text("Bo's turn")
        assert television.locator(".special, .curtain").count() == 0

        touches = players[1].touches
        play(players, until=lambda: players[1].touches >= touches + 3)
        server.kill()
        expect(ann.get_by_text("Connection lost")).to_be_visible()
        server.start()
        play(players)

        expect(television.locator(".ending h2")).to_have_text(ann.locator(".ending h2").inner_text())
        # Whoever was cut off has missed no event, and has none twice.
        logs = [page.locator(".log li:not(.divider)").all_text_contents() for page in (ann, bo, television)]
        public = [[re.sub(r"(draws a Special).*", r"\1", line) for line in log] for log in logs]
        assert public[0] == public[1] == public[2]

        bo.get_by_role("button", name="Rematch").click()
        ann.get_by_role("button", name="Join the rematch").click()
        expect(seat_row(bo, "Ann")).to_contain_text("connected")
        bo.get_by_role("button", name="Start with 2 players").click()
        expect(bo.locator(".bar h1")).to_have_text("Your turn")
        for page in (ann, television):
            expect(page.locator(".bar h1")).to_have_text("Bo's turn")
        for device in devices:
            device.expect_errors(*LOST_CONNECTION, "409")


def test_the_host_arranges_the_lobby(server, new_device):
    table = server.new_table("cards", [{"name": "Ann"}, {}, {}])
    host, guest = new_device().sit(table, 0), new_device().open(f"t/{table.id}")
    expect(host.get_by_text("Only this computer can open this link.")).to_be_visible()
    guest.get_by_role("radio", name="Pig").check()
    join(guest, "Bo")
    host.get_by_label("Who plays seat 3").select_option(label="Crumb, level 1")
    expect(guest.locator(".seat-row").nth(2)).to_contain_text("Crumb")
    host.get_by_role("button", name="Move Bo up").click()
    expect(guest.locator(".seat-row").first).to_contain_text("Bo")
    assert table.look()["seats"][0]["character"] == "pig"
    host.get_by_role("button", name="Remove Bo").click()
    host.get_by_role("dialog").get_by_role("button", name="Remove Bo").click()
    expect(guest.get_by_role("button", name="Take a seat")).to_be_visible()


@pytest.mark.server_only
def test_a_reachable_server_shows_a_qr_code_of_the_link(new_device, tmp_path):
    with Server(tmp_path, "--public-url", "http://burgers.example/night/") as server:
        table = server.new_table("dice", [{"name": "Ann"}, {}])
        device = new_device(server=server)
        page = device.sit(table, 0)
        expect(page.get_by_label("Link", exact=True)).to_have_value(f"http://burgers.example/night/#/t/{table.id}")
        expect(page.get_by_role("img", name="QR code of the link")).to_be_visible()
        device.context.close()


def test_a_private_link_moves_a_seat_and_the_host_hands_a_lost_one_back(server, new_device):
    table = server.new_table("cards")
    hand = {special["name"] for special in table.look(1)["view"]["hand"]}
    host, old_phone, new_phone, borrowed = (new_device() for _ in range(4))

    def open_the_link(shown_on, device):
        device.page.goto(shown_on.get_by_label("Link", exact=True).input_value())
        expect(device.page.locator(".special-name").first).to_be_visible()
        assert set(device.page.locator(".special-name").all_inner_texts()) == hand
        assert "/seat/" not in device.page.url

    seat_menu(old_phone.sit(table, 1), "Bo", "Move to another device")
    open_the_link(old_phone.page, new_phone)
    old_phone.context.close()
    new_phone.context.close()
    page = host.sit(table, 0)
    seat_menu(page, "Bo", "Hand the seat back")
    page.get_by_role("dialog", name="Hand the seat back").get_by_role("button", name="Hand the seat back").click()
    open_the_link(page, borrowed)


def test_a_bot_stands_in_for_someone_away_until_they_take_the_seat_back(server, new_device):
    table = server.new_table("dice")
    bo = new_device().sit(table, 1)
    expect(bo.get_by_text("Ann is not connected.")).to_be_visible()
    bo.get_by_role("button", name="Let a bot stand in").click()
    expect(bo.locator(".bar h1")).to_have_text("Your turn")
    ann = new_device().sit(table, 0)
    ann.get_by_role("button", name="Take the seat back").click()
    expect(bo.get_by_role("log")).to_contain_text("Ann is back.")


def test_reactions_and_resigning(server, new_device):
    table = server.new_table("dice", [{"name": "Ann"}, {}], rules={"target": 10})
    ann, bo = new_device().sit(table, 0), new_device().open(f"t/{table.id}")
    join(bo, "Bo")
    ann.get_by_role("button", name="Start with 2 players").click()
    bo.get_by_role("button", name="React").click()
    bo.get_by_role("button", name="Well played!").click()
    expect(ann.get_by_text("Bo: Well played!")).to_be_visible()
    seat_menu(ann, "Ann", "Resign")
    ann.get_by_role("dialog", name="Resign").get_by_role("button", name="Resign").click()
    play([PagePlayer(bo)])
    expect(bo.locator(".ending h2")).to_have_text("Bo wins!")
    bo.get_by_text("Check the luck").click()
    expect(bo.locator(".ending details")).to_contain_text(table.look()["commitment"])
    expect(bo.locator(".ending details")).to_contain_text("That is the fingerprint that this device saw")


def test_an_old_link_shows_its_own_result_and_offers_the_rematch(server, new_device):
    table = finished_table(server, "dice", rules={"target": 10})
    rematch = table.request("POST", "/rematch", 0).json()["id"]
    page = new_device().open(f"t/{table.id}")
    page.get_by_role("link", name="Go to the rematch").click()
    page.wait_for_url(f"**/#/t/{rematch}")


def test_the_television_view_on_a_seated_device_leads_back_to_the_seat(server, new_device):
    page = new_device().sit(server.new_table("dice", [{"name": "Ann"}, {}]), 0)
    page.get_by_role("link", name="Show the television view here").click()
    page.get_by_role("link", name="Back to it").click()
    expect(page.locator(".seat-row").first).to_contain_text("this device")


def test_a_flood_of_bots_moves_is_drawn_in_few_steps_and_all_logged(server, new_device):
    table = server.new_table("cards", [{"name": "Ann"}, *[{"bot": "normal"}] * 3])
    page = new_device(hurried=False).sit(table, 0)
    page.evaluate(
        """() => {
          const screen = document.querySelector("table-screen"), show = screen.show;
          window.shown = 0;
          // A slow phone.
          screen.show = (next) => {
            for (const until = Date.now() + 100; Date.now() < until; );
            shown += 1;
            return show.call(screen, next);
          };
        }"""
    )
    table.request("POST", "/seats/0/resign", 0)
    expect(page.locator(".ending")).to_be_visible()
    end = table.look()
    assert page.evaluate("shown") < end["version"] / 2
    assert page.evaluate("document.querySelector('table-screen').log.events.length") == end["last_event"]
