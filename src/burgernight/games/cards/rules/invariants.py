"""What must hold in every position: each card, Special and Token is in exactly one place."""

from burgernight.core.bitsets import has, plus, size
from burgernight.games.cards.rules.piles import TurnOver
from burgernight.games.cards.rules.position import Position
from burgernight.games.cards.rules.set_up import DealIngredient, DealOrder
from burgernight.games.cards.rules.tabletop import NONE, Tabletop, total


def fault(position: Position) -> str:
    table = position.table
    dealing = isinstance(table.step, DealOrder | DealIngredient)
    return _in_cards(table, dealing) or _in_specials(position) or _on_the_mat(table) or _in_pantries(table)


def _in_cards(table: Tabletop, dealing: bool) -> str:
    in_piles = total(table.piles)
    to_be_dealt = table.unseen_count - in_piles
    for top in table.tops:
        to_be_dealt += 0 if top == NONE else 1
    for pile, cards in enumerate(table.piles):
        if (cards > 0) != has(table.stocked, pile):
            return f"pile {pile + 1} has {cards} cards"
    if _is_not_made_of(table.unseen_count, table.unseen_faces) or (to_be_dealt and not dealing):
        return "the unseen cards are not those under the piles' tops"
    found = in_piles + to_be_dealt + size(table.filled) + table.discarded + int(isinstance(table.step, TurnOver))
    for held in table.ingredients:
        found += total(held)
    return "" if found == len(table.deck.cards) else f"there are {found} cards"


def _in_specials(position: Position) -> str:
    table = position.table
    for index, special in enumerate(table.deck.specials):
        found = position.special_deck[index] + table.used_specials[index]
        for hand in position.hands:
            found += hand[index]
        for played in table.in_play:
            found += 1 if played == index else 0
        if found != special.copies:
            return f"there are {found} of {special.name}"
    for seat, hand in enumerate(position.hands):
        if _is_not_made_of(table.hand_sizes[seat], hand):
            return f"seat {seat}'s hand is not as large as it looks"
    return "the Special deck's size is wrong" if _is_not_made_of(table.special_deck_size, position.special_deck) else ""


def _on_the_mat(table: Tabletop) -> str:
    filled = claimed = 0
    for space, card in enumerate(table.orders):
        owner = table.owners[space]
        if card != NONE:
            filled = plus(filled, space)
            if not table.order_seen[card] or table.orders.index(card) != space:
                return f"card {card + 1} is in two places"
        if owner != NONE and card != NONE and has(table.claims[owner], space):
            claimed = plus(claimed, space)
    tokens_out = 0
    for seat, spaces in enumerate(table.claims):
        tokens_out += size(spaces)
        if table.free_tokens[seat] < 0 or table.free_tokens[seat] + size(spaces) != table.rules.tokens:
            return f"seat {seat} does not have {table.rules.tokens} Tokens"
    agree = filled == table.filled and claimed == table.claimed and tokens_out == size(claimed)
    return "" if agree else "the sets of spaces do not match the mat"


def _in_pantries(table: Tabletop) -> str:
    for seat, held in enumerate(table.ingredients):
        for kind, count in enumerate(held):
            if count < 0 or (count > 0) != has(table.kinds_held[seat], kind):
                return f"seat {seat} has {count} {table.deck.kinds[kind]}"
    return ""


def _is_not_made_of(whole: int, parts: list[int]) -> bool:
    for part in parts:
        if part < 0:
            return True
        whole -= part
    return whole != 0
