"""What makes two decks the same deck."""

import hashlib
import json
from typing import Final

from burgernight.games.cards.deck.bundled import bundled_deck
from burgernight.games.cards.deck.contents import EFFECT_NAMES, Card, Deck, SpecialCard
from burgernight.games.cards.deck.sheets.words import key_of

_MAIN_INGREDIENT: Final = "patty"


def fingerprint(deck: Deck) -> str:
    """The same whatever the order of the cards or within a recipe, and whatever the letter case."""
    cards = sorted(map(_card_key, deck.cards))
    specials = sorted((key_of(each.name), each.effect, each.amount, each.copies) for each in deck.specials)
    return hashlib.sha256(json.dumps([cards, specials]).encode()).hexdigest()[:16]


def standard_deck(cards: list[Card], specials: list[SpecialCard]) -> Deck:
    """In one order, so that the same deck plays the same games from a seed."""
    bundled = bundled_deck()
    # Pictures and translations go by the bundled deck's spelling.
    orders = {key_of(card.order): card.order for card in bundled.cards}
    names = {key_of(special.name): special.name for special in bundled.specials}
    deck = Deck(
        [
            Card(c.ingredient, c.track, orders.get(key_of(c.order), c.order), sorted(c.recipe, key=_listing), c.value)
            for c in sorted(cards, key=_card_key)
        ],
        [
            SpecialCard(names.get(key_of(s.name), s.name), s.effect, s.amount, s.copies)
            for s in sorted(specials, key=lambda special: (EFFECT_NAMES.index(special.effect), key_of(special.name)))
        ],
    )
    return bundled if fingerprint(deck) == fingerprint(bundled) else deck


def _listing(kind: str) -> tuple[bool, str]:
    return kind != _MAIN_INGREDIENT, key_of(kind)


def _card_key(card: Card) -> tuple[int, str, list[str], int, str, int]:
    recipe = sorted(map(key_of, card.recipe))
    return len(recipe), key_of(card.order), recipe, card.value, key_of(card.ingredient), card.track
