"""The rules at a table are those that it plays by."""

import pytest
from playwright.sync_api import expect

from burgernight.games.cards.game import bundled_deck

pytestmark = pytest.mark.about_the_page

SEATS = [{"name": "Ann"}, {"name": "Bo"}]
HOUSE_RULES = {"target": 22, "bust_at": 5, "final_round": "others", "noted_points": "safe"}


def rules_at(device, table, name="Rules"):
    page = device.sit(table, 0)
    page.get_by_role("button", name=name, exact=True).click()
    expect(page.locator(".help-card")).to_be_visible()
    return page.locator(".prose").inner_text()


@pytest.mark.parametrize(
    ("locale", "button", "said", "unsaid"),
    [
        (
            "en",
            "Rules",
            ["Reaching 22", "With 5 or more", "everyone else", "only noted"],
            ["50", "still lost", "last."],
        ),
        ("pl", "Zasady", ["zdobędzie 22", "Przy 5 w koszu", "z pozostałych rozgrywa"], ["50", "też przepadają"]),
    ],
)
def test_house_rules(host, new_device, locale, button, said, unsaid):
    text = rules_at(new_device(locale=locale), host.new_table("dice", SEATS, rules=HOUSE_RULES), button)
    assert [words for words in said if words not in text] == []
    assert [words for words in unsaid if words in text.replace("played last.", "")] == []


def test_another_deck(host, new_device):
    specials = [{"name": "<b>Heist</b>", "effect": "steal", "amount": 2, "copies": 7}]
    deck = {"cards": bundled_deck().to_json()["cards"][::3], "specials": specials}
    text = rules_at(new_device(), host.new_table("cards", SEATS, deck=deck))
    assert "share 29 cards" in text
    assert "the Specials, 7 in all" in text
    assert "<b>Heist</b>\tTake 2 Ingredients from other players." in text
    assert [each.name for each in bundled_deck().specials if each.name in text] == []


@pytest.mark.parametrize("game", ["dice", "cards"])
def test_a_table_with_nothing_changed_has_the_rules_as_written(host, new_device, game):
    device = new_device()
    text = rules_at(device, host.new_table(game, SEATS))
    expect(device.open(f"rules/{game}").locator("rules-screen .prose")).to_have_text(text, use_inner_text=True)
    assert text.count("a bot finishes the seat") == 1
