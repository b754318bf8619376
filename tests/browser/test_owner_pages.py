"""The owner's browser: letting phones in, and giving a lost seat back."""

from playwright.sync_api import expect

from tests.browser.lobby import seat_row
from tests.server.owners import Owner, home_address

LET_IN = "Let phones on this network join"


def as_owner(device, server):
    device.page.goto(Owner(server).url)
    expect(device.page.get_by_role("heading", name="Your server")).to_be_visible()
    return device.page


def test_one_touch_lets_a_phone_join_and_the_invitation_gives_nothing_else_away(server, new_device):
    table, owner, phone = server.new_table("dice", [{"name": "Ann"}, {}]), new_device(), new_device()
    page = as_owner(owner, server)
    assert page.url == f"{server.url}/#/"
    owner.sit(table, 0).reload()
    page.get_by_role("button", name=LET_IN).click()
    invitation = f"http://{home_address()}:{server.port}/#/t/{table.id}"
    expect(page.get_by_label("Link", exact=True)).to_have_value(invitation)
    expect(page.locator(".qr svg")).to_be_visible()

    phone.page.goto(invitation)
    phone.page.get_by_label("Your name").fill("Bo")
    phone.page.get_by_role("button", name="Take a seat").click()
    bo = seat_row(page, "Bo")
    expect(bo).to_contain_text("connected")
    expect(phone.page.get_by_role("button", name="Stop letting phones in")).to_have_count(0)

    phone.expect_errors("ERR_CONNECTION_REFUSED")
    page.get_by_role("button", name="Stop letting phones in").click()
    expect(page.get_by_role("button", name=LET_IN)).to_be_visible()
    expect(page.locator(".qr")).to_have_count(0)
    expect(bo).not_to_contain_text("connected")


def test_a_wrong_key_neither_makes_an_owner_nor_unmakes_one(server, new_device):
    device = new_device()
    device.expect_errors("403")
    page = device.open("owner/wrong")
    expect(page.get_by_text("does not fit this server")).to_be_visible()
    expect(page.get_by_role("heading", name="Your server")).to_have_count(0)
    as_owner(device, server)
    device.open("owner/wrong")
    expect(page.get_by_text("does not fit this server")).to_be_visible()
    page.reload()
    expect(page.get_by_role("heading", name="Your server")).to_be_visible()


def test_the_owner_gives_a_lost_seat_back_and_takes_up_a_lost_game(server, new_device):
    table = server.new_table("dice", [{"name": "<b>Cy"}, {"name": "Di"}])
    page = as_owner(new_device(), server)
    page.get_by_role("button", name="All tables").click()
    page.get_by_role("button", name="New link for <b>Cy").click()
    page.get_by_role("button", name="Make a new link").click()
    table.tokens[0] = page.get_by_label("Link", exact=True).input_value().rpartition("/seat/")[2]
    assert table.look(0)["mine"] == [0]
    page.keyboard.press("Escape")
    page.get_by_role("listitem").filter(has_text="<b>Cy").get_by_role("button", name="Go on here").click()
    page.get_by_role("dialog", name="Go on here").get_by_role("button", name="Go on here").click()
    page.get_by_role("button", name="Roll").click()
    assert [table.request("GET", seat=seat).status_code for seat in (0, 1)] == [401, 401]
