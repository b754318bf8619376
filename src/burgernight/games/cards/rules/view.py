"""A seat's View of Big Fat Burger as JSON, built from the public table and that seat's own hand."""

from functools import lru_cache
from typing import Final

from burgernight.core.ingredient_art import looks_of
from burgernight.core.text import Json
from burgernight.games.cards.deck.contents import EFFECTS, Deck, slug
from burgernight.games.cards.rules import table as t
from burgernight.games.cards.rules.actions import PILES, ROWS
from burgernight.games.cards.rules.notation import TASK_NAMES, space_text
from burgernight.games.cards.rules.table import NONE, Table
from burgernight.games.cards.rules.turn import TIPS

_DOLLARS_A_LAYER: Final = 4
_ACTION_NAMES: Final = {t.DREW_INGREDIENTS: "draw", t.FULFILLED: "fulfil", t.DREW_SPECIAL: "special"}
_TASKS_ABOUT_A_SPACE: Final = (t.LAY, t.REFILL, t.PICK_SECOND_ORDER, t.PICK_OTHER_TOKEN)


def view_json(table: Table, seat: int | None, hand: list[int], over: bool, show_dollars: bool) -> Json:
    deck = table.deck
    own_specials = [special for special, count in enumerate(hand) for _ in range(count)]
    return {
        "active": None if over else table.seat,
        "task": None if over else TASK_NAMES.get(table.task, "chance"),
        "space": space_text(table.subject) if table.task in _TASKS_ABOUT_A_SPACE else None,
        "serving": None if table.serving == NONE else space_text(table.serving),
        "stood_in": [deck.kinds[kind] for kind in table.stood_in],
        "actions_taken": [name for bit, name in _ACTION_NAMES.items() if table.actions_taken & bit],
        "actions_left": table.actions_left,
        "must_reserve": table.must_reserve,
        "last_round": table.last_round,
        "hand_limit": t.HAND_LIMIT,
        **_about_the_kinds(deck),
        "tips": TIPS,
        "piles": [_pile(table, pile) for pile in range(PILES)],
        "orders": [_order(table, space) for space in table.occupied()],
        "players": [_player(table, each, show_dollars) for each in range(table.seats)],
        "discarded": table.discarded,
        "special_deck": table.special_deck_size,
        "used_specials": sum(table.used_specials),
        "in_play": [_special(deck, special) for special in table.in_play],
        "hand": None if seat is None else [_special(deck, special) for special in own_specials],
    }


@lru_cache(maxsize=64)
def _about_the_kinds(deck: Deck) -> Json:
    looks = {kind: list(look) for kind, look in looks_of(tuple(deck.kinds)).items() if look.layer != kind}
    return {"kinds": {kind: slug(kind) for kind in deck.kinds}, "looks": looks}


def _pile(table: Table, pile: int) -> Json:
    face = table.tops[pile]
    if face == NONE:
        return {"size": table.piles[pile], "ingredient": None, "track": None}
    deck = table.deck
    return {
        "size": table.piles[pile],
        "ingredient": deck.kinds[deck.face_kind[face]],
        "track": deck.face_track[face] or None,
    }


def _order(table: Table, space: int) -> Json:
    card = table.deck.cards[table.orders[space]]
    owner = table.owners[space]
    return {
        "card": table.orders[space] + 1,
        "space": space_text(space),
        "track": space // ROWS + 1,
        "row": space % ROWS + 1,
        "name": card.order,
        "recipe": card.recipe,
        "value": card.value,
        "owner": None if owner == NONE else owner,
        "lacking": None if owner == NONE else table.lacking(owner, space),
    }


def _player(table: Table, seat: int, show_dollars: bool) -> Json:
    dollars = table.dollars[seat]
    held = table.ingredients[seat]
    return {
        "ingredients": [name for kind, name in enumerate(table.deck.kinds) for _ in range(held[kind])],
        "tokens": table.free_tokens[seat],
        "specials": table.hand_sizes[seat],
        "dollars": dollars if show_dollars else None,
        # How high the money looks from across the table, and -1 for a debt.
        "stack": -1 if dollars < 0 else (dollars + _DOLLARS_A_LAYER - 1) // _DOLLARS_A_LAYER,
    }


def _special(deck: Deck, special: int) -> Json:
    card = deck.specials[special]
    return {"id": slug(card.name), "name": card.name, "effect": EFFECTS[card.effect], "amount": card.amount}
