"""A deck: the two-sided cards and the Specials, checked and indexed for the rules."""

from dataclasses import dataclass
from typing import Any, Final

from mypy_extensions import mypyc_attr

from burgernight.core.errors import BadInput
from burgernight.core.files import field_of, optional_field
from burgernight.core.players import stored_name
from burgernight.core.shapes import Phrase
from burgernight.core.text import phrase, quote
from burgernight.games.cards.rules.shapes import DeckJson

TRACKS: Final = 4
NO_TRACK: Final = 0

MIN_CARDS: Final = 20
MAX_CARDS: Final = 1000
MAX_KINDS: Final = 16
MAX_SPECIAL_KINDS: Final = 32
MAX_COPIES: Final = 100
MAX_RECIPE: Final = 10
MAX_VALUE: Final = 99
MAX_AMOUNT: Final = 9

SUBSTITUTE: Final = "substitute"
THIRD_ACTION: Final = "third-action"
DRAW: Final = "draw"
STEAL: Final = "steal"
HURRY: Final = "hurry"
SWAP_ORDERS: Final = "swap-orders"
SWAP_TOKENS: Final = "swap-tokens"
DISCARD: Final = "discard"
BONUS: Final = "bonus"
EFFECTS: Final = [
    "substitute",
    "third-action",
    "draw",
    "steal",
    "hurry",
    "swap-orders",
    "swap-tokens",
    "discard",
    "bonus",
]
EFFECTS_WITHOUT_AMOUNT: Final = (THIRD_ACTION, SWAP_ORDERS, SWAP_TOKENS)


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
    effect: str
    amount: int
    copies: int


@mypyc_attr(serializable=True)
class Deck:
    """A kind is an index into `kinds`. A face is an Ingredient side: a kind together with a track number."""

    def __init__(self, cards: list[Card], specials: list[SpecialCard]) -> None:
        self.cards = cards
        self.specials = specials
        self.numbers = list(range(len(cards)))
        self.kinds = sorted({card.ingredient for card in cards})
        sides = [(self.kinds.index(card.ingredient), card.track) for card in cards]
        faces = sorted(set(sides))
        self.face_kind = [kind for kind, _ in faces]
        self.face_track = [track for _, track in faces]
        self.card_face = [faces.index(side) for side in sides]
        self.face_cards = [[card for card, side in enumerate(sides) if side == face] for face in faces]
        self.needs = [[card.recipe.count(kind) for kind in self.kinds] for card in cards]
        self.kinds_needed = [sum(1 << kind for kind, count in enumerate(needs) if count) for needs in self.needs]
        self.supply = [sum(card.ingredient == kind for card in cards) for kind in self.kinds]
        self.shares = [count / len(cards) for count in self.supply]
        self.mean_value = sum(card.value for card in cards) / len(cards)

    def __deepcopy__(self, memo: object) -> "Deck":
        """A deck never changes, so copies of a state share it."""
        return self

    def to_json(self) -> DeckJson:
        return {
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


def deck_from_json(data: object) -> Deck:
    cards = field_of(data, "cards", list, phrase("deck.whole"))
    specials = field_of(data, "specials", list, phrase("deck.whole"))
    _check_range(len(cards), MIN_CARDS, MAX_CARDS, phrase("deck.number.cards"))
    _check_range(len(specials), 0, MAX_SPECIAL_KINDS, phrase("deck.number.specials"))
    deck = Deck(
        [_read_card(card, phrase("deck.card", number=number)) for number, card in enumerate(cards, 1)],
        [_read_special(special, phrase("deck.special", number=number)) for number, special in enumerate(specials, 1)],
    )
    _check_range(len(deck.kinds), 1, MAX_KINDS, phrase("deck.number.kinds"))
    for names in (deck.kinds, [special.name for special in deck.specials]):
        slugs = [slug(name) for name in names]
        for name in names:
            if slugs.count(slug(name)) > 1:
                raise BadInput(phrase("deck.same_name", text=quote(name)))
    for number, card in enumerate(deck.cards, 1):
        for kind in card.recipe:
            if kind not in deck.kinds:
                raise BadInput(phrase("deck.no_kind", number=number, text=quote(kind)))
    return deck


def _read_card(data: Any, where: Phrase) -> Card:
    recipe = field_of(data, "recipe", list, where)
    _check_range(len(recipe), 1, MAX_RECIPE, phrase("deck.number.recipe", where=where))
    track = optional_field(data, "track", int, where)
    return Card(
        ingredient=_name(field_of(data, "ingredient", str, where), where),
        track=NO_TRACK if track is None else _check_range(track, 1, TRACKS, phrase("deck.number.track", where=where)),
        order=_name(field_of(data, "order", str, where), where),
        recipe=[_name(kind, where) for kind in recipe],
        value=_check_range(field_of(data, "value", int, where), 0, MAX_VALUE, phrase("deck.number.value", where=where)),
    )


def _read_special(data: object, where: Phrase) -> SpecialCard:
    effect = field_of(data, "effect", str, where)
    if effect not in EFFECTS:
        raise BadInput(phrase("deck.no_effect", where=where, text=quote(effect), choices=", ".join(EFFECTS)))
    most = 1 if effect in EFFECTS_WITHOUT_AMOUNT else MAX_AMOUNT
    return SpecialCard(
        name=_name(field_of(data, "name", str, where), where),
        effect=effect,
        amount=_check_range(field_of(data, "amount", int, where), 1, most, phrase("deck.number.amount", where=where)),
        copies=_check_range(
            field_of(data, "copies", int, where), 1, MAX_COPIES, phrase("deck.number.copies", where=where)
        ),
    )


def _name(name: object, where: Phrase) -> str:
    try:
        return stored_name(name)
    except BadInput as error:
        raise BadInput(phrase("json.within", where=where, problem=error.reason)) from None


def _check_range(number: int, low: int, high: int, what: Phrase) -> int:
    if not low <= number <= high:
        raise BadInput(phrase("deck.range", what=what, low=low, high=high, text=quote(number)))
    return number
