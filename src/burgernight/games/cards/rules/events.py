"""Events. Each sort writes its numbers into a note by name, and reads them back by the same names.

A sort that one effect alone needs stands with that effect.
"""

from typing import Final

from mypy_extensions import i64

from burgernight.core.shapes import ResignedEvent
from burgernight.core.state import RESIGNED, Note
from burgernight.games.cards.rules.mat import row_of, space_text, track_of
from burgernight.games.cards.rules.pieces import Deck
from burgernight.games.cards.rules.position import Position
from burgernight.games.cards.rules.shapes import (
    AmountKey,
    CardsEvent,
    OrderKey,
    OrderOnMat,
    OthersIngredientKey,
    PaymentKey,
    SeatKey,
)


class EventKind:
    def __init__(self, key: str) -> None:
        self.key = key
        _BY_KEY[key] = self

    def describe(self, deck: Deck, note: Note, reader: int | None) -> CardsEvent:
        raise NotImplementedError


_BY_KEY: Final[dict[str, EventKind]] = {}


def describe(deck: Deck, note: Note, reader: int | None) -> CardsEvent | ResignedEvent:
    key, seat, _, _, _ = note
    if key == RESIGNED:
        return {"key": "table.resigned", "seat": seat}
    return _BY_KEY[key].describe(deck, note, reader)


class AboutASeat(EventKind):
    def __init__(self, key: SeatKey) -> None:
        super().__init__(key)
        self._key: SeatKey = key

    def note(self, position: Position, *, seat: i64) -> None:
        position.note(self.key, seat)

    def describe(self, deck: Deck, note: Note, reader: int | None) -> CardsEvent:
        _, seat, _, _, _ = note
        return {"key": self._key, "seat": seat}


class AboutAnOrder(EventKind):
    def __init__(self, key: OrderKey) -> None:
        super().__init__(key)
        self._key: OrderKey = key

    def note(self, position: Position, *, seat: i64, card: i64, space: i64) -> None:
        position.note(self.key, seat, card, space)

    def describe(self, deck: Deck, note: Note, reader: int | None) -> CardsEvent:
        _, seat, card, space, _ = note
        return {"key": self._key, "seat": seat, **_on_the_mat(deck, card, space)}


class AboutAnothersIngredient(EventKind):
    def __init__(self, key: OthersIngredientKey) -> None:
        super().__init__(key)
        self._key: OthersIngredientKey = key

    def note(self, position: Position, *, seat: i64, kind: i64, other: i64) -> None:
        position.note(self.key, seat, kind, other)

    def describe(self, deck: Deck, note: Note, reader: int | None) -> CardsEvent:
        _, seat, kind, other, _ = note
        return {"key": self._key, "seat": seat, "ingredient": deck.kinds[kind], "other": other}


class AboutAnAmount(EventKind):
    def __init__(self, key: AmountKey) -> None:
        super().__init__(key)
        self._key: AmountKey = key

    def note(self, position: Position, *, seat: i64, count: i64) -> None:
        position.note(self.key, seat, count)

    def describe(self, deck: Deck, note: Note, reader: int | None) -> CardsEvent:
        _, seat, count, _, _ = note
        return {"key": self._key, "seat": seat, "count": count}


class _Dealt(EventKind):
    def note(self, position: Position, *, seat: i64, kind: i64) -> None:
        position.note(self.key, seat, kind)

    def describe(self, deck: Deck, note: Note, reader: int | None) -> CardsEvent:
        _, seat, kind, _, _ = note
        return {"key": "cards.dealt", "seat": seat, "ingredient": deck.kinds[kind]}


class _Drew(EventKind):
    def note(self, position: Position, *, seat: i64, kind: i64, pile: i64) -> None:
        position.note(self.key, seat, kind, pile)

    def describe(self, deck: Deck, note: Note, reader: int | None) -> CardsEvent:
        _, seat, kind, pile, _ = note
        return {"key": "cards.drew", "seat": seat, "ingredient": deck.kinds[kind], "pile": pile + 1}


class _Laying(EventKind):
    def note(self, position: Position, *, seat: i64, pile: i64, space: i64) -> None:
        position.note(self.key, seat, pile, space)

    def describe(self, deck: Deck, note: Note, reader: int | None) -> CardsEvent:
        _, seat, pile, space, _ = note
        return {"key": "cards.laying", "seat": seat, "pile": pile + 1, "track": track_of(space) + 1}


class _Payment(EventKind):
    def __init__(self, key: PaymentKey) -> None:
        super().__init__(key)
        self._key: PaymentKey = key

    def note(self, position: Position, *, seat: i64, card: i64, space: i64, dollars: i64) -> None:
        position.note(self.key, seat, card, space, dollars)

    def describe(self, deck: Deck, note: Note, reader: int | None) -> CardsEvent:
        _, seat, card, space, dollars = note
        return {"key": self._key, "seat": seat, **_on_the_mat(deck, card, space), "count": dollars}


class _DrewSpecial(EventKind):
    """The game's one secret: only its owner is told which Special it is."""

    def note(self, position: Position, *, seat: i64, special: i64) -> None:
        position.note(self.key, seat, special)

    def describe(self, deck: Deck, note: Note, reader: int | None) -> CardsEvent:
        _, seat, special, _, _ = note
        if reader != seat:
            return {"key": "cards.special", "seat": seat}
        return {"key": "cards.special.yours", "seat": seat, "special": deck.specials[special].name}


class _Played(EventKind):
    def note(self, position: Position, *, seat: i64, special: i64) -> None:
        position.note(self.key, seat, special)

    def describe(self, deck: Deck, note: Note, reader: int | None) -> CardsEvent:
        _, seat, special, _, _ = note
        card = deck.specials[special]
        return {"key": "cards.played", "seat": seat, "special": card.name, "effect": card.effect, "amount": card.amount}


class _LastRound(EventKind):
    def note(self, position: Position, *, last_seat: i64, pile: i64) -> None:
        position.note(self.key, last_seat, pile)

    def describe(self, deck: Deck, note: Note, reader: int | None) -> CardsEvent:
        _, last_seat, pile, _, _ = note
        return {"key": "cards.last_round", "seat": last_seat, "pile": pile + 1}


def _on_the_mat(deck: Deck, card: i64, space: i64) -> OrderOnMat:
    return {
        "card": card + 1,
        "order": deck.cards[card].order,
        "space": space_text(space),
        "track": track_of(space) + 1,
        "row": row_of(space) + 1,
    }


DEALT: Final = _Dealt("cards.dealt")
TURN: Final = AboutASeat("cards.turn")
HEAD_START: Final = AboutAnAmount("cards.head_start")
RESERVED: Final = AboutAnOrder("cards.reserved")
DREW: Final = _Drew("cards.drew")
FULFILLED: Final = _Payment("cards.fulfilled")
TIP_DOLLARS: Final = AboutAnAmount("cards.tip.dollars")
TIP_INGREDIENTS: Final = AboutAnAmount("cards.tip.ingredients")
TIP_SPECIALS: Final = AboutAnAmount("cards.tip.specials")
MOVED: Final = AboutAnOrder("cards.moved")
WALKED_OUT: Final = AboutAnOrder("cards.walked_out")
FINED: Final = _Payment("cards.fined")
GAVE: Final = AboutAnothersIngredient("cards.gave")
LAYING: Final = _Laying("cards.laying")
NEW_ORDER: Final = AboutAnOrder("cards.order")
DREW_SPECIAL: Final = _DrewSpecial("cards.special")
RESHUFFLED: Final = AboutASeat("cards.reshuffled")
PLAYED: Final = _Played("cards.played")
LAST_ROUND: Final = _LastRound("cards.last_round")
