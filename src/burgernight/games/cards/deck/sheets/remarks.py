"""What is allowed in a deck, but may not be meant."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Final

from burgernight.core.shapes import Phrase
from burgernight.core.text import phrase, quote
from burgernight.games.cards.deck.contents import TRACKS, Deck
from burgernight.games.cards.deck.fit import hand_limit_for
from burgernight.games.cards.deck.sheets.words import MOST_SUGGESTIONS, closest
from burgernight.games.cards.rules.house_rules import DEFAULT_RULES

_LIKE_A_SLIP: Final = 0.85


def oddities(deck: Deck) -> list[Phrase]:
    used = {kind for card in deck.cards for kind in card.recipe}
    tracks = {card.track for card in deck.cards}
    limits = {card.order: hand_limit_for(card) for card in sorted(deck.cards, key=hand_limit_for)}
    huge = sorted((name, limit) for name, limit in limits.items() if limit > DEFAULT_RULES.hand_limit)
    return [
        *(phrase("sheet.odd.kind", text=kind) for kind in deck.kinds if kind not in used),
        *(phrase("sheet.odd.track", track=track) for track in range(1, TRACKS + 1) if track not in tracks),
        *(phrase("sheet.odd.recipe", text=name, limit=limit) for name, limit in huge),
        *_orders_named_alike(deck),
        *([] if deck.specials else [phrase("sheet.odd.no_specials")]),
    ]


def _orders_named_alike(deck: Deck) -> Iterator[Phrase]:
    """A slip in a name makes another Order, without the picture. Names with different numbers are meant to differ."""
    groups: dict[object, list[str]] = defaultdict(list)
    for name, recipe in sorted({(card.order, tuple(sorted(card.recipe))) for card in deck.cards}):
        names = groups[recipe, tuple(re.findall(r"\d+", name))]
        if len(names) < MOST_SUGGESTIONS and (other := closest(name, names, _LIKE_A_SLIP)):
            yield phrase("sheet.odd.alike", first=quote(other), second=quote(name))
        names.append(name)
