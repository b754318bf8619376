"""Where the app's pages differ from a server's, or its slow start shows."""

from playwright.sync_api import expect

from tests.browser.asking import Requests
from tests.browser.test_finished_game import scored


def test_an_open_seat_in_the_app_is_for_someone_at_this_screen(app, new_device):
    page = new_device().sit(scored(app, 12, 3), 0, 1)
    page.get_by_role("button", name="Rematch with other seats").click()
    page.get_by_role("button", name="Seat", exact=True).click()
    page.get_by_role("button", name="Everyone on their own phone").click()
    expect(page.get_by_role("dialog")).to_contain_text("you need a server")
    page.keyboard.press("Escape")
    expect(page.locator(".lobby .link")).to_have_count(0)
    page.get_by_role("button", name="Add a player on this device").click()
    page.get_by_label("Your name").fill("Cy")
    page.get_by_role("button", name="Take a seat").click()
    page.get_by_role("button", name="Start with 3 players").click()
    expect(page.locator(".cooks li")).to_have_count(3)
    expect(page.get_by_role("button", name="React")).to_have_count(0)


def test_leaving_while_a_table_is_made_is_respected(new_device):
    page = new_device().open()
    play_now = page.locator("[data-game=dice]").get_by_role("button", name="Play now")
    expect(play_now).to_be_visible()
    held = Requests(page)
    play_now.dblclick()
    page.get_by_role("link", name="Past games").click()
    held.let_through(0)
    page.wait_for_function("() => Object.keys(localStorage).some((key) => key.includes('table'))")
    assert page.url.endswith("#/history")
    page.get_by_role("link", name="Home").click()
    expect(page.get_by_role("link", name="Go on")).to_have_count(1)
    assert held.made == ["tables"]
