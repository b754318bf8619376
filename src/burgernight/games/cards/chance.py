"""Chance in Big Fat Burger: which card is seen next, and what seeing it sets off."""

from burgernight.games.cards import table as t
from burgernight.games.cards.actions import ROWS
from burgernight.games.cards.deck import NO_TRACK
from burgernight.games.cards.position import Position
from burgernight.games.cards.table import NONE, Table


def weights(position: Position) -> list[int]:
    """The weight of each outcome: of each card, Special or face, as the task has it. Do not change the list."""
    table = position.table
    if table.task == t.DEAL_SPECIAL:
        return position.special_deck
    if table.task == t.DEAL_ORDER:
        return [0 if seen else 1 for seen in table.order_seen]
    if table.task == t.TURN_OVER:
        possible = [0] * len(table.order_seen)
        for card in table.deck.face_cards[table.laying]:
            if not table.order_seen[card]:
                possible[card] = 1
        return possible
    return table.unseen_faces


def reshuffle_if_empty(position: Position) -> None:
    table = position.table
    if table.special_deck_size == 0:
        position.special_deck = table.used_specials
        table.special_deck_size = sum(table.used_specials)
        table.used_specials = [0] * len(table.used_specials)
        position.note("cards.reshuffled", table.seat)


def resolve(position: Position, outcome: int) -> None:
    table = position.table
    if table.task == t.DEAL_SPECIAL:
        position.special_deck[outcome] -= 1
        table.special_deck_size -= 1
        position.hands[table.subject][outcome] += 1
        table.hand_sizes[table.subject] += 1
        position.note("cards.special", table.subject, outcome)
    elif table.task == t.DEAL_ORDER:
        table.unseen_faces[table.deck.card_face[outcome]] -= 1
        _put_order(position, outcome)
    elif table.task == t.TURN_OVER:
        table.laying = NONE
        table.new_orders.append(outcome)
        _put_order(position, outcome)
    elif table.task == t.DEAL_INGREDIENT:
        table.unseen_faces[outcome] -= 1
        table.ingredients[table.subject][table.deck.face_kind[outcome]] += 1
        position.note("cards.dealt", table.subject, table.deck.face_kind[outcome])
    else:
        table.unseen_faces[outcome] -= 1
        table.tops[table.subject] = outcome
        if table.task == t.SHOW_TOP:
            _call_for_an_order(table, table.deck.face_track[outcome])


def _put_order(position: Position, card: int) -> None:
    table = position.table
    table.order_seen[card] = True
    table.orders[table.subject] = card
    position.note("cards.order", table.seat, card, table.subject)


def _call_for_an_order(table: Table, track: int) -> None:
    if track != NO_TRACK and table.orders[(track - 1) * ROWS] == NONE:
        table.schedule(t.LAY, (track - 1) * ROWS)
