"""What is allowed in a deck, but may not be meant."""

from burgernight.core.shapes import Phrase
from burgernight.core.text import phrase
from burgernight.games.cards.deck.contents import TRACKS, Deck
from burgernight.games.cards.deck.fit import hand_limit_for
from burgernight.games.cards.rules.house_rules import DEFAULT_RULES


def oddities(deck: Deck) -> list[Phrase]:
    used = {kind for card in deck.cards for kind in card.recipe}
    tracks = {card.track for card in deck.cards}
    limits = {card.order: hand_limit_for(card) for card in sorted(deck.cards, key=hand_limit_for)}
    huge = sorted((name, limit) for name, limit in limits.items() if limit > DEFAULT_RULES.hand_limit)
    return [
        *(phrase("sheet.odd.kind", text=kind) for kind in deck.kinds if kind not in used),
        *(phrase("sheet.odd.track", track=track) for track in range(1, TRACKS + 1) if track not in tracks),
        *(phrase("sheet.odd.recipe", text=name, limit=limit) for name, limit in huge),
        *([] if deck.specials else [phrase("sheet.odd.no_specials")]),
    ]
