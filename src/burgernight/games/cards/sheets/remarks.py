"""What is allowed in a deck, but may not be meant."""

from typing import Final

from burgernight.games.cards.deck import TRACKS, Deck

# The five Ingredients that a player may keep, and the two of a turn's draw.
_MOST_IN_HAND: Final = 7


def remarks(deck: Deck) -> list[str]:
    used = {kind for card in deck.cards for kind in card.recipe}
    tracks = {card.track for card in deck.cards}
    huge = sorted({card.order for card in deck.cards if len(card.recipe) > _MOST_IN_HAND})
    return [
        *(f"No recipe uses {kind}." for kind in deck.kinds if kind not in used),
        *(f"No card calls a customer to track {track}." for track in range(1, TRACKS + 1) if track not in tracks),
        *(
            f"{name} needs over {_MOST_IN_HAND} Ingredients: more than anyone holds without gifts or Specials."
            for name in huge
        ),
        *([] if deck.specials else ["There are no Specials, so a tip pays $1 for each."]),
    ]
