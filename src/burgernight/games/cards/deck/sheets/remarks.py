"""What is allowed in a deck, but may not be meant."""

from typing import Final

from burgernight.core.shapes import Phrase
from burgernight.core.text import phrase
from burgernight.games.cards.deck.contents import TRACKS, Deck
from burgernight.games.cards.deck.fit import most_in_hand
from burgernight.games.cards.rules.house_rules import DEFAULT_RULES

_MOST_IN_HAND: Final = most_in_hand(DEFAULT_RULES)


def oddities(deck: Deck) -> list[Phrase]:
    used = {kind for card in deck.cards for kind in card.recipe}
    tracks = {card.track for card in deck.cards}
    huge = sorted({card.order for card in deck.cards if len(card.recipe) > _MOST_IN_HAND})
    return [
        *(phrase("sheet.odd.kind", text=kind) for kind in deck.kinds if kind not in used),
        *(phrase("sheet.odd.track", track=track) for track in range(1, TRACKS + 1) if track not in tracks),
        *(phrase("sheet.odd.recipe", text=name, limit=_MOST_IN_HAND) for name in huge),
        *([] if deck.specials else [phrase("sheet.odd.no_specials")]),
    ]
