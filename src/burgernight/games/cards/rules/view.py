"""A seat's View of Big Fat Burger as JSON, built from the public table and that seat's own hand."""

from functools import lru_cache
from typing import Final

from burgernight.core.bitsets import listed
from burgernight.games.art.ingredients import art_of
from burgernight.games.cards.rules import actions as a
from burgernight.games.cards.rules import effects, turn
from burgernight.games.cards.rules.house_rules import TIPS
from burgernight.games.cards.rules.mat import TRACKS, row_of, space_text, track_of
from burgernight.games.cards.rules.pieces import PILES, Deck, slug
from burgernight.games.cards.rules.shapes import (
    CardsViewJson,
    Decider,
    HoldingsJson,
    OrderJson,
    PileJson,
    SpecialJson,
    TakingsJson,
    TipJson,
    TipName,
    TurnActionName,
)
from burgernight.games.cards.rules.steps import Decision
from burgernight.games.cards.rules.tabletop import (
    A_FINE,
    A_SPECIAL,
    A_TIP,
    AN_ORDER,
    DRAWING,
    DRAWING_A_SPECIAL,
    FULFILLING,
    NONE,
    Tabletop,
)

DOLLARS_A_LAYER: Final = 4
_ACTION_NAMES: Final[dict[int, TurnActionName]] = {DRAWING: "draw", FULFILLING: "fulfil", DRAWING_A_SPECIAL: "special"}
_TIP_AMOUNTS: Final[dict[TipName, TipJson]] = {tip.name: tip.to_json() for tip in TIPS.values()}
_PAYING_TIP_AMOUNTS: Final[dict[TipName, TipJson]] = {
    name: amounts for name, amounts in _TIP_AMOUNTS.items() if name != "none"
}
# What each number of a standing counts.
_DECIDERS: Final[list[Decider]] = ["dollars", "ingredients", "specials"]


def view_json(
    table: Tabletop, seat: int | None, hand: list[int], legal: list[int], turns: int, over: bool, show_dollars: bool
) -> CardsViewJson:
    deck, rules = table.deck, table.rules
    tips = [tip.name for tip in rules.tips]
    decision = table.step if isinstance(table.step, Decision) else None
    own_specials = [special for special, count in enumerate(hand) for _ in range(count)]
    view: CardsViewJson = {
        "turn": turns,
        "active": None if over else table.seat,
        "task": None if over else decision.name if decision else "chance",
        "picking": decision.picking if decision else None,
        "space": space_text(decision.focus()) if decision and decision.focus() != NONE else None,
        "serving": None if table.serving == NONE else space_text(table.serving),
        "stood_in": [deck.kinds[kind] for kind in table.stood_in],
        "actions_taken": [_ACTION_NAMES[action] for action in listed(table.actions_taken)],
        "actions_left": table.actions_left,
        "must_reserve": table.must_reserve,
        "to_give": turn.excess(table),
        "last_round": table.last_round,
        "last_seat": table.last_seat(),
        "decided_by": _decided_by(table) if over else None,
        "hand_limit": rules.hand_limit,
        "fine": rules.fine,
        "tracks": TRACKS,
        "kinds": _slugs(deck),
        "looks": _looks(deck),
        "tips": tips,
        "tip_amounts": _TIP_AMOUNTS if "none" in tips else _PAYING_TIP_AMOUNTS,
        "piles": [_pile(table, pile) for pile in range(PILES)],
        "orders": [_order(table, hand, legal, space) for space in table.occupied()],
        "players": [_player(table, each, show_dollars) for each in range(table.seats)],
        "discarded": table.discarded,
        "special_deck": table.special_deck_size,
        "used_specials": sum(table.used_specials),
        "in_play": [_special(deck, special) for special in table.in_play],
        "hand": None if seat is None else [_special(deck, special) for special in own_specials],
    }
    if over:
        view["takings"] = [_takings(table, each) for each in range(table.seats)]
    return view


def _takings(table: Tabletop, seat: int) -> TakingsJson:
    head_start = table.rules.starting_dollars(table.seats)[seat]
    return {
        "head_start": [head_start] if head_start else [],
        "orders": _payments(table, seat, AN_ORDER),
        "tips": _payments(table, seat, A_TIP),
        "specials": _payments(table, seat, A_SPECIAL),
        "fines": _payments(table, seat, A_FINE),
    }


def _payments(table: Tabletop, seat: int, source: int) -> list[int]:
    return [dollars for payee, paid_for, dollars in table.payments if payee == seat and paid_for == source]


def _decided_by(table: Tabletop) -> Decider | None:
    racing = [seat for seat in range(table.seats) if not table.has_resigned(seat)]
    standings = sorted([turn.standing(table, seat) for seat in racing], reverse=True)
    if len(standings) < 2:
        return None
    for index, decider in enumerate(_DECIDERS):
        if standings[0][index] != standings[1][index]:
            return decider
    return "shared"


@lru_cache(maxsize=64)
def _slugs(deck: Deck) -> dict[str, str]:
    return {kind: slug(kind) for kind in deck.kinds}


@lru_cache(maxsize=64)
def _looks(deck: Deck) -> dict[str, list[str]]:
    return {kind: list(look) for kind, look in art_of(tuple(deck.kinds)).items() if look.layer != kind}


def _pile(table: Tabletop, pile: int) -> PileJson:
    face = table.tops[pile]
    if face == NONE:
        return {"size": table.piles[pile], "ingredient": None, "track": None}
    deck = table.deck
    return {
        "size": table.piles[pile],
        "ingredient": deck.kinds[deck.face_kind[face]],
        "track": deck.face_track[face] or None,
    }


def _order(table: Tabletop, hand: list[int], legal: list[int], space: int) -> OrderJson:
    card = table.deck.cards[table.orders[space]]
    owner = table.owners[space]
    aid = _aid(table, hand, legal, space)
    reservable = a.action_of(a.RESERVE, space) in legal
    once_reserved = reservable and table.may_take(FULFILLING) and table.lacking(table.seat, space) == 0
    return {
        "card": table.orders[space] + 1,
        "space": space_text(space),
        "track": track_of(space) + 1,
        "row": row_of(space) + 1,
        "name": card.order,
        "recipe": card.recipe,
        "value": card.value,
        "owner": None if owner == NONE else owner,
        "lacking": None if owner == NONE else table.lacking(owner, space),
        "held": [_held(table, seat, space) for seat in range(table.seats)],
        "aid": aid,
        "servable": a.action_of(a.FULFIL, space) in legal or aid is not None or once_reserved,
    }


def _held(table: Tabletop, seat: int, space: int) -> list[bool]:
    left = table.ingredients[seat].copy()
    if space == table.serving and seat == table.seat:
        for kind in table.stood_in:
            left[kind] += 1
    held = []
    for name in table.deck.cards[table.orders[space]].recipe:
        kind = table.deck.kinds.index(name)
        held.append(left[kind] > 0)
        left[kind] -= 1
    return held


def _aid(table: Tabletop, hand: list[int], legal: list[int], space: int) -> str | None:
    if table.serving != NONE or table.owners[space] != table.seat:
        return None
    lacking = table.lacking(table.seat, space)
    if lacking <= effects.stand_ins(table.deck, hand):
        for special, card in enumerate(table.deck.specials):
            effect = effects.EFFECTS[card.effect]
            helps = effect.stand_ins(card.amount) if lacking else effect.extra_dollars(card.amount)
            if helps and a.action_of(a.PLAY, special) in legal:
                return slug(card.name)
    return None


def _player(table: Tabletop, seat: int, show_dollars: bool) -> HoldingsJson:
    dollars = table.dollars[seat]
    held = table.ingredients[seat]
    return {
        "ingredients": [name for kind, name in enumerate(table.deck.kinds) for _ in range(held[kind])],
        "tokens": table.free_tokens[seat],
        "specials": table.hand_sizes[seat],
        "dollars": dollars if show_dollars else None,
        "stack": -1 if dollars < 0 else (dollars + DOLLARS_A_LAYER - 1) // DOLLARS_A_LAYER,
    }


def _special(deck: Deck, special: int) -> SpecialJson:
    card = deck.specials[special]
    return {"id": slug(card.name), "name": card.name, "effect": card.effect, "amount": card.amount}
