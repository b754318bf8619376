"""Chance in Big Fat Burger: which card is seen next, and what seeing it sets off."""

from burgernight.core.rng import index_of_ticket
from burgernight.games.cards.deck.contents import NO_TRACK
from burgernight.games.cards.rules import tabletop as t
from burgernight.games.cards.rules.actions import ROWS
from burgernight.games.cards.rules.position import Position
from burgernight.games.cards.rules.tabletop import NONE, Tabletop


def outcomes(position: Position) -> list[tuple[int, int]]:
    """Each card, Special or face that the task can show, with its weight."""
    table = position.table
    if table.task == t.TURN_OVER or table.task == t.DEAL_ORDER:
        return [(card, 1) for card in _cards_to_turn(table) if not table.order_seen[card]]
    return [(outcome, weight) for outcome, weight in enumerate(_pool(position)) if weight]


def ticket_count(table: Tabletop) -> int:
    if table.task == t.TURN_OVER:
        count = 0
        for card in _cards_to_turn(table):
            count += 0 if table.order_seen[card] else 1
        return count
    return table.special_deck_size if table.task == t.DEAL_SPECIAL else table.unseen_count


def outcome_at(position: Position, ticket: int) -> int:
    table = position.table
    if table.task == t.TURN_OVER or table.task == t.DEAL_ORDER:
        for card in _cards_to_turn(table):
            ticket -= 0 if table.order_seen[card] else 1
            if ticket < 0:
                return card
    return index_of_ticket(_pool(position), ticket)


def _pool(position: Position) -> list[int]:
    return position.special_deck if position.table.task == t.DEAL_SPECIAL else position.table.unseen_faces


def _cards_to_turn(table: Tabletop) -> list[int]:
    return table.deck.numbers if table.task == t.DEAL_ORDER else table.deck.face_cards[table.laying]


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
        _see(table, table.deck.card_face[outcome])
        _put_order(position, outcome)
    elif table.task == t.TURN_OVER:
        table.laying = NONE
        table.new_orders.append(outcome)
        _put_order(position, outcome)
    elif table.task == t.DEAL_INGREDIENT:
        _see(table, outcome)
        table.gain(table.subject, table.deck.face_kind[outcome], 1)
        position.note("cards.dealt", table.subject, table.deck.face_kind[outcome])
    else:
        _see(table, outcome)
        table.tops[table.subject] = outcome
        if table.task == t.SHOW_TOP:
            _call_for_an_order(table, table.deck.face_track[outcome])


def _see(table: Tabletop, face: int) -> None:
    table.unseen_faces[face] = table.unseen_faces[face] - 1
    table.unseen_count -= 1


def _put_order(position: Position, card: int) -> None:
    table = position.table
    table.order_seen[card] = True
    table.put(table.subject, card, NONE)
    position.note("cards.order", table.seat, card, table.subject)


def _call_for_an_order(table: Tabletop, track: int) -> None:
    if track != NO_TRACK and table.orders[(track - 1) * ROWS] == NONE:
        table.schedule(t.LAY, (track - 1) * ROWS)
