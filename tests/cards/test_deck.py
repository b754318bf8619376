"""The bundled deck, and the checking of any deck."""

from collections import Counter

import pytest

from burgernight.core.errors import BadInput
from burgernight.games.cards.game import CARDS, bundled_deck

DECK = bundled_deck().to_json()


def test_85_cards_with_recipes_of_2_to_5_from_six_kinds():
    assert len(DECK["cards"]) == 85
    assert {len(card["recipe"]) for card in DECK["cards"]} == {2, 3, 4, 5}
    supply = Counter(card["ingredient"] for card in DECK["cards"])
    assert len(supply) == 6
    assert max(supply.values()) > min(supply.values())


def test_track_numbers_are_spread_evenly():
    counts = Counter(card["track"] for card in DECK["cards"] if card["track"])
    assert sorted(counts) == [1, 2, 3, 4]
    assert max(counts.values()) - min(counts.values()) <= 1


def test_a_name_stands_for_one_burger_and_bigger_burgers_pay_more():
    burgers = {(card["order"], tuple(sorted(card["recipe"])), card["value"]) for card in DECK["cards"]}
    assert len(burgers) == len({name for name, _, _ in burgers})
    for size in (2, 3, 4):
        smaller, bigger = ([value for _, recipe, value in burgers if len(recipe) == n] for n in (size, size + 1))
        assert max(smaller) <= min(bigger)


def test_the_24_specials():
    assert {special["name"]: special["copies"] for special in DECK["specials"]} == {
        "Secret Sauce": 4,
        "Overtime": 3,
        "Rush Delivery": 3,
        "Sticky Fingers": 3,
        "Hangry Customer": 3,
        "Queue Jump": 2,
        "Table Swap": 2,
        "Health Inspector": 2,
        "Big Spender": 2,
    }
    assert {each["name"]: each["amount"] for each in DECK["specials"] if each["amount"] != 1} == {"Hangry Customer": 2}


def test_a_deck_survives_being_stored():
    assert CARDS.setup(2, deck=DECK).deck.to_json() == DECK


@pytest.mark.parametrize(
    ("part", "change", "message"),
    [
        ("cards", {"track": 5}, "Card 2 of the deck: the track must be from 1 to 4, not 5."),
        ("cards", {"value": -1}, "Card 2 of the deck: the value must be from 0 to 99, not -1."),
        ("cards", {"value": "4"}, "Card 2 of the deck: 'value' must be a whole number."),
        ("cards", {"recipe": []}, "Card 2 of the deck: the number of Ingredients in the recipe must be from 1 to 10"),
        ("cards", {"recipe": ["tofu"]}, "Card 2 of the deck needs 'tofu', which is no card's Ingredient."),
        ("cards", {"order": " "}, "Card 2 of the deck: A name cannot be empty."),
        ("cards", {"ingredient": "Patty"}, "The deck has two things that are both called 'Patty'."),
        ("specials", {"effect": "win"}, "Special 2 of the deck has the effect 'win'. The effects are: substitute,"),
        ("specials", {"amount": 2}, "Special 2 of the deck: the amount must be from 1 to 1, not 2."),
        ("specials", {"copies": 0}, "Special 2 of the deck: the number of copies must be from 1 to 100, not 0."),
        ("specials", {"name": "secret-sauce"}, "The deck has two things that are both called 'Secret Sauce'."),
    ],
)
def test_a_fault_is_named_with_its_card(part, change, message):
    first, second, *rest = DECK[part]
    with pytest.raises(BadInput) as caught:
        CARDS.setup(2, deck=DECK | {part: [first, second | change, *rest]})
    assert str(caught.value).startswith(message)


@pytest.mark.parametrize("count", [19, 1001])
def test_too_few_or_too_many_cards(count):
    with pytest.raises(BadInput, match=f"must be from 20 to 1000, not {count}"):
        CARDS.setup(2, deck=DECK | {"cards": (DECK["cards"] * 12)[:count]})
