"""Links to a table, and their QR codes."""

import pytest
from playwright.sync_api import expect

from tests.serving import Server


@pytest.mark.server_only
def test_the_lobby_and_a_sheet_over_it_each_keep_their_own_link(new_device, tmp_path):
    with Server(tmp_path, "--public-url", "http://burgers.example/night/") as server:
        device = new_device(server=server)
        page = device.sit(server.new_table("dice", [{"name": "Ann"}, {}]), 0)
        page.get_by_role("button", name="Menu").click()
        page.get_by_role("button", name="Invite to watch").click()
        sheet = page.get_by_role("dialog", name="Invite to watch")
        expect(sheet.locator(".qr svg")).to_be_visible()
        expect(page.locator(".lobby .qr svg")).to_be_visible()
        sheet.get_by_role("button", name="Copy").click()
        expect(sheet.get_by_label("Link", exact=True)).to_be_focused()
        device.context.close()
