"""What a deck may hold, and the check of a stored one."""

import sys
from typing import Any, Final

from burgernight.core.errors import BadInput
from burgernight.core.json_input import field_of, optional_field
from burgernight.core.look import look_from_json
from burgernight.core.players import stored_name
from burgernight.core.shapes import Phrase
from burgernight.core.text import phrase, quote
from burgernight.games.cards.rules import effects
from burgernight.games.cards.rules.mat import TRACKS as TRACKS
from burgernight.games.cards.rules.pieces import MAX_KINDS as MAX_KINDS
from burgernight.games.cards.rules.pieces import MAX_SPECIAL_KINDS as MAX_SPECIAL_KINDS
from burgernight.games.cards.rules.pieces import NO_TRACK as NO_TRACK
from burgernight.games.cards.rules.pieces import Card as Card
from burgernight.games.cards.rules.pieces import Deck as Deck
from burgernight.games.cards.rules.pieces import SpecialCard as SpecialCard
from burgernight.games.cards.rules.pieces import slug as slug

MIN_CARDS: Final = 20
MAX_CARDS: Final = 1000
MAX_COPIES: Final = 100
MAX_RECIPE: Final = 10
MAX_VALUE: Final = 99
MAX_AMOUNT: Final = 9

EFFECT_NAMES: Final = list(effects.EFFECTS)
EFFECTS_WITHOUT_AMOUNT: Final = [name for name, effect in effects.EFFECTS.items() if not effect.has_amount]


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
    look = look_from_json(data, subjects_of(deck))
    return deck.with_look(look) if look else deck


def subjects_of(deck: Deck) -> dict[tuple[str, str], None]:
    """All that can have a picture, in the deck's order."""
    return dict.fromkeys(
        [
            *(("ingredient", kind) for kind in deck.kinds),
            *(("order", card.order) for card in deck.cards),
            *(("special", special.name) for special in deck.specials),
        ]
    )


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
    if effect not in effects.EFFECTS:
        raise BadInput(phrase("deck.no_effect", where=where, text=quote(effect), choices=", ".join(EFFECT_NAMES)))
    most = MAX_AMOUNT if effects.EFFECTS[effect].has_amount else 1
    return SpecialCard(
        name=_name(field_of(data, "name", str, where), where),
        effect=sys.intern(effect),  # the rules look it up at every step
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
