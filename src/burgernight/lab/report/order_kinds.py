"""The report counts Orders by kind. Cards with the same name, recipe and value are of one kind."""

from burgernight.games.cards.deck.contents import Card, Deck


def order_kinds(deck: Deck) -> list[int]:
    """For each card, the number of the first card of its kind."""
    first: dict[tuple[str, int, tuple[str, ...]], int] = {}
    return [first.setdefault(_order(card), number) for number, card in enumerate(deck.cards)]


def _order(card: Card) -> tuple[str, int, tuple[str, ...]]:
    return card.order, card.value, tuple(sorted(card.recipe))
