"""A deck's own look, from its file to the table and the replay."""

import json

from playwright.sync_api import expect

from burgernight.core.look import DeckLook
from tests.lab.decks import as_csv
from tests.lab.sushi import sushi, sushi_zip, table
from tests.server.players import let_bots_finish

_WIDTH_OF = """async (picture) => {
  const image = Object.assign(new Image(), { src: picture.getAttribute("href") });
  await image.decode();
  return image.naturalWidth;
}"""


def upload(page, name, data):
    page.locator(".deck-picker input[type=file]").set_input_files({"name": name, "mimeType": "", "buffer": data})


def card(page, name):
    return page.locator(".gallery li").filter(has=page.locator("b").get_by_text(name, exact=True))


def test_a_deck_is_seen_before_play_and_keeps_its_look_at_the_table(new_device):
    device = new_device()
    device.expect_errors("422")
    page = device.open("new/cards")
    upload(page, "sushi.csv", as_csv(table(Picture={"salmon": "salmon.png"})))
    expect(page.locator(".problem")).to_contain_text("Put the sheet and its pictures into one .zip")
    upload(page, "sushi.zip", sushi_zip())
    expect(page.locator(".deck-picker")).to_contain_text("Sushi <b>Night</b>. Cards: 24. Specials: 1. Pictures: 4.")
    page.get_by_role("button", name="See the cards").click()
    assert card(page, "salmon").locator("image").evaluate(_WIDTH_OF) == 40
    expect(card(page, "Chopsticks")).to_contain_text("🥢")
    expect(card(page, "Nigiri").locator("use[href$='#dish']")).to_have_count(1)
    page.keyboard.press("Escape")

    page.get_by_role("button", name="Start the game").click()
    expect(page.locator(".mat .deck-title")).to_have_text("Sushi <b>Night</b>")
    expect(page.locator(".ticket .recipe").get_by_text("🍚")).to_have_count(4)
    expect(page.locator(".ticket use[href*='#layer']")).to_have_count(0)
    assert "base64" not in page.evaluate("JSON.stringify(localStorage)")
    page.reload()
    page.get_by_role("button", name="Rules", exact=True).click()
    assert card(page, "Maki").locator(".burger image").evaluate(_WIDTH_OF) == 40


def test_a_record_shows_pictures_that_the_host_never_stored(host, new_device):
    hosted = host.new_table("cards", deck=sushi().to_json(), rules={"hand_limit": 7})
    let_bots_finish(hosted)
    other = sushi((1, 2, 3))
    # Every Order needs rice, so it is on show whatever was dealt.
    rice = {("ingredient", "rice"): other.look.picture("ingredient", "salmon")}
    other = other.with_look(DeckLook("Rice", rice).with_images(other.look.images))
    record = {**hosted.request("GET", "/record").json(), "deck": other.to_json()}
    page = new_device().open("history")
    page.locator("input[type=file]").first.set_input_files(
        {"name": "game.json", "mimeType": "", "buffer": json.dumps(record).encode()}
    )
    page.wait_for_url("**/file*")
    page.goto(f"{host.url}/#/replay/file")
    expect(page.locator(".mat .deck-title")).to_be_visible()
    assert {each.evaluate(_WIDTH_OF) for each in page.locator("cards-board image").all()} == {40}
    page.get_by_role("button", name="Rules", exact=True).click()
    expect(page.locator("dialog .notice")).to_contain_text("Ingredients you may keep: 7")
    expect(page.locator(".prose")).to_contain_text("no more than 7")
    assert card(page, "rice").locator("image").first.evaluate(_WIDTH_OF) == 40


def test_a_picture_that_cannot_be_had_gives_way_to_the_usual_art(server, new_device):
    device = new_device()
    device.expect_errors("Failed to load")
    device.page.route("**/api/pictures/*", lambda route: route.abort())
    page = device.open(f"cards/{server.new_table('cards', deck=sushi().to_json()).id}")
    expect(card(page, "salmon").locator("use[href$='#salmon']")).to_have_count(1)
