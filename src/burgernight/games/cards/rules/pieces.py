"""The pieces: the two-sided cards and the Specials, indexed for the rules."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Final

from mypy_extensions import i64, mypyc_attr

from burgernight.core.bitsets import EMPTY, BitSet, all_below, set_of
from burgernight.core.look import NO_LOOK, DeckLook
from burgernight.games.cards.rules.shapes import DeckJson

PILES: Final = 3
NO_TRACK: Final = 0

# The action numbers have room for this many.
MAX_SEATS: Final = 5
MAX_KINDS: Final = 16
MAX_SPECIAL_KINDS: Final = 32

_SET_SIZE: Final = 62


def as_set(counts: list[i64], most: i64) -> BitSet:
    """Ingredients, with a member for each card, up to `most` of a kind. What one set lacks of another is then quick."""
    members: BitSet = EMPTY
    for count in counts:
        members = members << most | all_below(count if count < most else most)
    return members


def slug(name: str) -> str:
    """A name as it is written in moves: "Secret Sauce" is secret-sauce."""
    return "-".join(name.casefold().split())


@mypyc_attr(serializable=True)
@dataclass(frozen=True)
class Card:
    ingredient: str
    track: int
    order: str
    recipe: list[str]
    value: int


@mypyc_attr(serializable=True)
@dataclass(frozen=True)
class SpecialCard:
    name: str
    effect: str  # a key of effects.EFFECTS
    amount: int
    copies: int


class Deck:
    """A kind is an index into `kinds`. A face is an Ingredient side: a kind together with a track number."""

    def __init__(self, cards: list[Card], specials: list[SpecialCard], look: DeckLook = NO_LOOK) -> None:
        self.cards = cards
        self.specials = specials
        self.look = look
        self.numbers = list(range(len(cards)))
        self.kinds = sorted({card.ingredient for card in cards})
        sides = [(self.kinds.index(card.ingredient), card.track) for card in cards]
        faces = sorted(set(sides))
        self.face_kind = [kind for kind, _ in faces]
        self.face_track = [track for _, track in faces]
        self.card_face = [faces.index(side) for side in sides]
        self.face_cards = [[card for card, side in enumerate(sides) if side == face] for face in faces]
        self.needs = [[card.recipe.count(kind) for kind in self.kinds] for card in cards]
        self.kinds_needed = [set_of([kind for kind, count in enumerate(needs) if count]) for needs in self.needs]
        self.values = [card.value for card in cards]
        self.needs_doubles = [max(needs) > 1 for needs in self.needs]
        self.most_needed: i64 = max([max(needs) for needs in self.needs])
        # Empty if a recipe does not fit a set.
        self.recipe_sets: list[i64] = []
        if self.most_needed * len(self.kinds) <= _SET_SIZE:
            self.recipe_sets = [as_set(needs, self.most_needed) for needs in self.needs]
        # Each Special's Effect, once effects.py has looked them up.
        self.effects: list[Any] = []
        self.supply = [sum(card.ingredient == kind for card in cards) for kind in self.kinds]
        self.shares = [count / len(cards) for count in self.supply]
        self.mean_value = sum(card.value for card in cards) / len(cards)

    def __reduce__(self) -> tuple[object, ...]:
        return Deck, (self.cards, self.specials, self.look)

    def __deepcopy__(self, memo: object) -> "Deck":
        """A deck never changes, so copies of a state share it."""
        return self

    def with_look(self, look: DeckLook) -> "Deck":
        return Deck(self.cards, self.specials, look)

    def to_json(self, images: bool = True) -> DeckJson:
        stored: DeckJson = {
            "cards": [
                {
                    "ingredient": card.ingredient,
                    "track": card.track or None,
                    "order": card.order,
                    "recipe": card.recipe,
                    "value": card.value,
                }
                for card in self.cards
            ],
            "specials": [
                {"name": each.name, "effect": each.effect, "amount": each.amount, "copies": each.copies}
                for each in self.specials
            ],
        }
        stored.update(self.look.to_json(images))  # type: ignore[typeddict-item]
        return stored


@lru_cache(maxsize=16)
def repeated(deck: Deck, copies: int) -> Deck:
    """With several copies of the two-sided cards, numbered deck after deck."""
    return Deck(deck.cards * copies, deck.specials, deck.look)
