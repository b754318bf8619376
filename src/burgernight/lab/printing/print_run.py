"""What is to be printed: a deck's cards and the other pieces, or some of them."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Final

from burgernight.core.errors import BadInput
from burgernight.core.text import quote
from burgernight.games.art.ingredients import art_of
from burgernight.games.cards.deck.contents import Card, Deck, SpecialCard, slug
from burgernight.games.cards.rules.house_rules import DEFAULT_RULES, CardRules

# The first-player card counts among the characters.
PIECES: Final = frozenset({"characters", "help", "tokens", "mat"})
_GROUPS: Final = {"orders": Card, "specials": SpecialCard}


@dataclass(frozen=True)
class PrintRun:
    deck: Deck
    rules: CardRules
    cards: list[Card | SpecialCard]  # each copy
    pieces: frozenset[str]

    @classmethod
    def whole(cls, deck: Deck, rules: CardRules = DEFAULT_RULES) -> "PrintRun":
        specials = [special for special in deck.specials for _ in range(special.copies)]
        return cls(deck, rules, [*deck.cards * rules.deck_copies, *specials], PIECES)

    def __bool__(self) -> bool:
        return bool(self.cards or self.pieces)

    def only(self, names: list[str]) -> "PrintRun":
        """A name that is not in the deck may be several, with commas between them."""
        known = {*PIECES, *_GROUPS, *(name for card in self.whole(self.deck).cards for name in _names(card))}
        chosen: set[str] = set()
        for option in names:
            for name in [option] if slug(option) in known else option.split(","):
                if slug(name) not in known:
                    alike = get_close_matches(slug(name), sorted(known), 1)
                    hint = f" Did you mean {quote(alike[0].replace('-', ' '))}?" if alike else ""
                    raise BadInput(f"--only: the deck has no card or piece called {quote(name.strip())}.{hint}")
                chosen.add(slug(name))
        groups = tuple(sort for name, sort in _GROUPS.items() if name in chosen)
        cards = [card for card in self.cards if isinstance(card, groups) or chosen & _names(card)]
        return replace(self, cards=cards, pieces=PIECES & chosen)

    def new_since(self, old: Deck) -> tuple["PrintRun", list[str]]:
        """The cards that turn a printed `old` into this deck, and in words those that are then left over."""
        had = {_printed(card, old): card for card in self.whole(old).cards}
        left = Counter(_printed(card, old) for card in self.whole(old, self.rules).cards)
        new = []
        for card in self.cards:
            if left[printed := _printed(card, self.deck)]:
                left[printed] -= 1
            else:
                new.append(card)
        over = sorted((_words(had[printed]), count) for printed, count in left.items() if count)
        spare = [f"{count} of {words}" for words, count in over]
        return replace(self, cards=new, pieces=frozenset()), spare


def _names(card: Card | SpecialCard) -> set[str]:
    return {slug(card.order), slug(card.ingredient)} if isinstance(card, Card) else {slug(card.name)}


def _printed(card: Card | SpecialCard, deck: Deck) -> Hashable:
    """All that shows on it. An Ingredient without a picture gets its shape by the deck's other kinds."""
    picture = deck.look.picture
    if isinstance(card, SpecialCard):
        return card.name, card.effect, card.amount, picture("special", card.name)
    art = art_of(tuple(deck.kinds))
    foods = tuple((kind, picture("ingredient", kind) or art[kind]) for kind in (card.ingredient, *sorted(card.recipe)))
    return card.order, card.track, card.value, picture("order", card.order), foods


def _words(card: Card | SpecialCard) -> str:
    if isinstance(card, SpecialCard):
        return f"{card.name} ({card.effect} {card.amount})"
    return f"{card.order} (${card.value}) / {card.ingredient} ({f'track {card.track}' if card.track else 'no track'})"
