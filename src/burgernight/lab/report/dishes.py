"""A dish is an Order as the report counts it: all the cards with one name, recipe and value."""

from burgernight.games.cards.deck.contents import Card, Deck


def dish_numbers(deck: Deck) -> list[int]:
    """For each card, the first card that has its dish."""
    first: dict[tuple[str, int, tuple[str, ...]], int] = {}
    return [first.setdefault(_dish(card), number) for number, card in enumerate(deck.cards)]


def _dish(card: Card) -> tuple[str, int, tuple[str, ...]]:
    return card.order, card.value, tuple(sorted(card.recipe))
