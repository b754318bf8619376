"""What the game's definition does with decks. Spreadsheets are imported only when one is read or written."""

import json
from functools import lru_cache
from pathlib import Path

from burgernight.core.shapes import Json
from burgernight.games.cards.deck.bundled import bundled_deck
from burgernight.games.cards.deck.contents import Deck, deck_from_json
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
def about_deck(deck: Deck) -> AboutDeck:
    stored = deck.to_json()
    return {"bundled": stored == bundled_deck().to_json(), "cards": len(deck.cards), "specials": stored["specials"]}
