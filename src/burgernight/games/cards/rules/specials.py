"""The deck of Specials, and their discard pile. What each one does is in effects.py."""

from typing import Final

from mypy_extensions import i64

from burgernight.core.rng import index_of_ticket
from burgernight.games.cards.rules import events
from burgernight.games.cards.rules.pieces import Deck, slug
from burgernight.games.cards.rules.position import Position
from burgernight.games.cards.rules.steps import Chance, Chore
from burgernight.games.cards.rules.tabletop import Tabletop, change


def draw(position: Position) -> None:
    """The used Specials are shuffled into a new deck when the deck has run out."""
    table = position.table
    if table.special_deck_size == 0:
        position.special_deck = table.used_specials
        table.special_deck_size = sum(table.used_specials)
        table.used_specials = [0] * len(table.used_specials)
        events.RESHUFFLED.note(position, seat=table.seat)
    table.agenda.add(DealSpecial(table.seat))


class DealSpecial(Chance):
    def __init__(self, seat: i64) -> None:
        self.seat = seat

    def outcomes(self, position: Position) -> list[tuple[int, int]]:
        return [(special, copies) for special, copies in enumerate(position.special_deck) if copies]

    def ticket_count(self, table: Tabletop) -> i64:
        return table.special_deck_size

    def outcome_at(self, position: Position, ticket: i64) -> i64:
        return index_of_ticket(position.special_deck, ticket)

    def outcome_text(self, deck: Deck, outcome: i64) -> str:
        return f"special {slug(deck.specials[outcome].name)}"

    def resolve(self, position: Position, outcome: i64) -> None:
        table = position.table
        change(position.special_deck, outcome, -1)
        table.special_deck_size -= 1
        change(position.hands[self.seat], outcome, 1)
        change(table.hand_sizes, self.seat, 1)
        events.DREW_SPECIAL.note(position, seat=self.seat, special=outcome)


def put_in_play(position: Position, special: i64) -> None:
    table = position.table
    change(position.hands[table.seat], special, -1)
    change(table.hand_sizes, table.seat, -1)
    table.in_play.append(special)
    events.PLAYED.note(position, seat=table.seat, special=special)


def discard_played(table: Tabletop) -> None:
    while table.in_play:
        change(table.used_specials, table.in_play.pop(), 1)


class DiscardPlayed(Chore):
    """A Special is discarded only after it has taken effect."""

    def do(self, position: Position) -> None:
        discard_played(position.table)


DISCARD_PLAYED: Final = DiscardPlayed()
