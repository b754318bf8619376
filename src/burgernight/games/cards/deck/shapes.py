"""A deck as JSON."""

from typing_extensions import TypedDict


class CardJson(TypedDict):
    ingredient: str
    track: int | None
    order: str
    recipe: list[str]
    value: int


class SpecialCardJson(TypedDict):
    name: str
    effect: str
    amount: int
    copies: int


class DeckJson(TypedDict):
    cards: list[CardJson]
    specials: list[SpecialCardJson]


class AboutDeck(TypedDict):
    """What the rules page says of a table's deck."""

    bundled: bool
    cards: int
    specials: list[SpecialCardJson]
