"""The pages in Polish: chosen by the browser, switched in mid-game, and beside English at one table."""

import json
import re

import pytest
from playwright.sync_api import expect

from burgernight.core.text import catalogue
from burgernight.games import GAMES
from tests.browser.devices import LAPTOP, SMALL_PHONE
from tests.browser.player import PagePlayer, play

pytestmark = pytest.mark.about_the_page

ENGLISH = re.compile(r"\b(the|and|your|turn|with|takes|rolls|Order|patty|cheese|bun|wins)\b|[{}]|undefined", re.I)
SMALL_GAMES = {
    "dice": {"rules": {"target": 10}},
    "cards": {"deck": json.loads(GAMES["cards"].lesson.read_text("utf-8"))["deck"]},
}


def english_on(page):
    """In what is shown, and in what a screen reader says."""
    labels = page.evaluate("[...document.querySelectorAll('[aria-label]')].map((each) => each.ariaLabel)")
    return [found[0] for found in ENGLISH.finditer(" ".join([page.locator("body").inner_text(), *labels]))]


@pytest.mark.parametrize("game", SMALL_GAMES)
def test_a_whole_game_in_the_browsers_language(new_device, host, game):
    table = host.new_table(game, [{"name": "Żaneta"}, {"bot": "easy"}], options={"pace": 0}, **SMALL_GAMES[game])
    page = new_device(SMALL_PHONE, locale="pl-PL").sit(table, 0)
    expect(page.locator("html")).to_have_attribute("lang", "pl")

    play([PagePlayer(page)], until=lambda: english_on(page))

    assert english_on(page) == []
    expect(page.locator(".ending h2")).to_contain_text("Wygrywa")
    expect(page.get_by_role("button", name="Rewanż", exact=True)).to_be_visible()


def test_each_device_has_its_own_language_and_can_switch_in_mid_game(new_device, server):
    table = server.new_table("cards")
    polish, english = new_device(LAPTOP, locale="pl").sit(table, 0), new_device(LAPTOP, locale="de-DE").sit(table, 1)
    assert table.act(0, table.look(0)["step"], "draw special").status_code == 200
    expect(polish.locator(".log")).to_contain_text("Ann dobiera kartę specjalną: „")
    expect(english.locator(".log")).to_contain_text("Ann draws a Special.")

    english.get_by_role("button", name="Menu").click()
    expect(english.get_by_text("model językowy")).to_have_count(0)
    english.get_by_role("radio", name="Polski").check()
    expect(english.get_by_text("model językowy")).to_be_visible()
    expect(english.locator(".log")).to_contain_text("Ann dobiera kartę specjalną.")
    english.evaluate("document.querySelector('[role=log]').replaceChildren()")  # What has been spoken stays spoken.
    assert english_on(english) == []

    english.reload()
    expect(english.locator(".bar h1")).to_have_text("Tura: Ann")


def test_an_own_decks_names_stay_as_they_were_written(new_device, host):
    card = {"ingredient": "cheese", "track": None, "order": "Fondue", "recipe": ["cheese"], "value": 2}
    table = host.new_table("cards", deck={"cards": [card] * 24, "specials": []})
    assert table.act(0, table.look(0)["step"], "draw 1").status_code == 200
    device = new_device(locale="pl-PL")
    page = device.sit(table, 0)
    expect(page.locator(".pile .kind").first).to_have_text("cheese")
    expect(page.locator(".news")).to_contain_text("Ann bierze cheese")
    expect(device.open("cards").locator(".gallery").get_by_text("ser", exact=True)).to_be_visible()


def test_plurals_and_cases(new_device):
    page = new_device(locale="pl-PL").open()
    expect(page.get_by_role("button", name="Ustawienia")).to_be_visible()

    def said(key, **values):
        script = "async (phrase) => (await import('./lib/text.js')).say(phrase, ['Ola'])"
        return page.evaluate(script, {"key": key, **values})

    assert [said("real.scored", count=count) for count in (0, 1, 2, 5, 12, 21, 22, 112)] == [
        *("0 punktów", "1 punkt", "2 punkty", "5 punktów"),
        *("12 punktów", "21 punktów", "22 punkty", "112 punktów"),
    ]
    assert said("dice.rolled", seat=0, ingredients=["bun", "pickle", "cheese"]) == "Ola wyrzuca bułkę, ogórka i ser."
    assert said("cards.drew", seat=0, ingredient="sałata", pile=2) == "Ola bierze sałatę ze stosu 2."
    assert said("cards.drew", seat=0, ingredient="{seat}", pile=2) == "Ola bierze {seat} ze stosu 2."


def test_a_decks_faults_are_polish_and_one_a_line(new_device):
    device = new_device(locale="pl-PL")
    page = device.open("new/cards")
    page.get_by_text("Zasady domowe i opcje").click()
    deck = "Składnik;Tor;Przepis;Cena;Kopie\nser;7;ser;2;10\nsałata;1;serr;2;10\n".encode("cp1250")
    page.locator("input[type=file]").set_input_files({"name": "talia.csv", "mimeType": "text/csv", "buffer": deck})
    assert page.locator(".problem").inner_text().split("\n") == [
        "Tą talią nie da się jeszcze grać.",
        "Wiersz 2, kolumna B (Tor): Zamiast '7' wpisz liczbę całkowitą od 1 do 4.",
        "Wiersz 3, kolumna C (Przepis): Składnika 'serr' nie ma na żadnej karcie. Czy miało być 'ser'?",
    ]
    device.expect_errors("422")


@pytest.mark.server_only
def test_a_server_out_of_reach_is_told_in_the_language_of_the_last_visit(new_device):
    device = new_device(locale="pl-PL")
    page = device.open()
    expect(page.get_by_text("Masz kod stołu?")).to_be_visible()
    page.route("**/api/server", lambda route: route.abort())
    page.reload()
    expect(page.locator("#screen")).to_have_text(catalogue("pl")["net.last_resort"])
    device.expect_errors("ERR_FAILED")
