"""The guided first games, played by touching only what the guide points at."""

import pytest
from playwright.sync_api import expect

from tests.browser.devices import SMALL_PHONE


def start(new_device, game):
    page = new_device(SMALL_PHONE).open()
    page.locator(f"[data-game={game}]").get_by_role("button", name="Learn").click()
    expect(page.locator(".lesson")).to_be_visible()
    return page


@pytest.mark.parametrize(
    ("game", "most_touches"), [("dice", 10), pytest.param("cards", 31, marks=pytest.mark.about_the_page)]
)
def test_the_guide_leads_to_a_win_and_can_be_taken_again(new_device, game, most_touches):
    page, said, touches = start(new_device, game), [], 0
    while page.wait_for_selector(".ending, dialog .suggested, table-screen:not(.sending) [data-advised]"):
        if page.locator(".ending").count():
            break
        said.append(page.locator(".lesson p").inner_text())
        target = page.locator("dialog .suggested, [data-advised]").last
        expect(target).to_be_in_viewport(ratio=1)
        target.click()
        touches += 1
    assert touches <= most_touches
    assert not [words for words in said if "lesson." in words]
    expect(page.locator(".ending h2")).to_have_text("Chef wins!")
    page.get_by_role("button", name="Take it again").click()
    expect(page.locator(".lesson p")).to_have_text(said[0])


def test_another_move_is_held_back_and_skipping_starts_a_real_game(new_device):
    page = start(new_device, "cards")
    page.locator(".pile").first.click(force=True)
    expect(page.locator("#toast")).to_contain_text("follow the guide")
    page.get_by_role("button", name="Skip").click()
    expect(page.locator(".prompt")).to_contain_text("Touch an Order")
    page.get_by_role("link", name="Home").click()
    expect(page.get_by_role("link", name="Go on")).to_have_count(1)


def test_a_sheet_of_pictures_is_fetched_once_however_many_are_drawn_from_it(new_device):
    device, fetched = new_device(SMALL_PHONE), []
    tools = device.context.new_cdp_session(device.page)
    tools.send("Network.enable")
    tools.on("Network.responseReceived", lambda event: fetched.append(event["response"]))
    page = device.open()
    page.locator("[data-game=cards]").get_by_role("button", name="Learn").click()
    page.wait_for_selector("[data-advised]")
    page.wait_for_load_state("networkidle")
    assert any("/art/food.svg" in response["url"] for response in fetched)
    fetched.clear()
    for _ in range(6):
        page.locator("table-screen:not(.sending) [data-advised]").last.click()
    assert [response["url"] for response in fetched if "/art/" in response["url"]] == []
