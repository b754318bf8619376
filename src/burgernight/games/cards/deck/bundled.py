"""The deck that comes with the game."""

import json
from functools import cache
from pathlib import Path

from burgernight.games.cards.deck.contents import Deck, deck_from_json


@cache
def bundled_deck() -> Deck:
    return deck_from_json(json.loads(Path(__file__).with_suffix(".json").read_text(encoding="utf-8")))
