"""What the game's definition does with decks. Spreadsheets are imported only when one is read or written."""

import json
from collections import Counter
from functools import lru_cache
from pathlib import Path

from burgernight.core.shapes import Json
from burgernight.games.art.ingredients import art_of, is_burger
from burgernight.games.cards.deck.bundled import bundled_deck
from burgernight.games.cards.deck.contents import TRACKS, Deck, deck_from_json
from burgernight.games.cards.rules.shapes import AboutDeck


def read_deck(data: Json | None) -> Deck:
    if data is None:
        return bundled_deck()
    # With its images a deck is too large to keep, and no table stores one so.
    return deck_from_json(data) if "images" in data else _shared_deck(json.dumps(data))


@lru_cache(maxsize=32)
def _shared_deck(text: str) -> Deck:
    """Every table stores its whole deck, and most store the same one."""
    return deck_from_json(json.loads(text))


def read_deck_file(data: bytes, encoding: str | None = None, folder: Path | None = None) -> Json:
    from burgernight.games.cards.deck.sheets import check_sheet

    return check_sheet(data, encoding, folder).to_json()


def write_deck_file(deck: Deck) -> bytes:
    from burgernight.games.cards.deck.sheets import write_xlsx

    return write_xlsx(deck)


@lru_cache(maxsize=32)
def has_own_names(deck: Deck) -> bool:
    """Not the bundled cards in other numbers or at other prices, as in the lesson or after tuning."""
    return not _names(deck) <= _names(bundled_deck())


def _names(deck: Deck) -> set[str]:
    return {*deck.kinds, *(card.order for card in deck.cards), *(special.name for special in deck.specials)}


def about_deck(deck: Deck) -> AboutDeck:
    stored, kinds = deck.to_json(images=False), tuple(deck.kinds)
    sides = Counter((card.ingredient, card.track) for card in deck.cards)
    orders = Counter((card.order, tuple(card.recipe), card.value) for card in deck.cards)
    about: AboutDeck = {
        "bundled": stored == bundled_deck().to_json(),
        "own_names": has_own_names(deck),
        "cards": len(deck.cards),
        "looks": {kind: list(art) for kind, art in art_of(kinds).items() if art.layer != kind},
        "ingredients": [
            {"kind": kind, "copies": copies, "tracks": [sides[kind, track + 1] for track in range(TRACKS)]}
            for kind, copies in zip(kinds, deck.supply, strict=True)
        ],
        "orders": [
            {"name": name, "recipe": list(recipe), "value": value, "copies": copies, "burger": is_burger(recipe, kinds)}
            for (name, recipe, value), copies in orders.items()
        ],
        "specials": stored["specials"],
    }
    about.update(deck.look.to_json(images=False))  # type: ignore[typeddict-item]
    return about
