"""Set-up."""

from mypy_extensions import i64

from burgernight.games.cards.rules import events, specials
from burgernight.games.cards.rules.house_rules import STARTING_SPECIALS
from burgernight.games.cards.rules.mat import TRACKS, top_of
from burgernight.games.cards.rules.pieces import PILES
from burgernight.games.cards.rules.piles import ShowTop, put_on_the_mat
from burgernight.games.cards.rules.position import Position
from burgernight.games.cards.rules.steps import Chore, SeeIngredient, SeeOrder
from burgernight.games.cards.rules.tabletop import Tabletop
from burgernight.games.cards.rules.turn import BEGIN_TURN


def set_up(table: Tabletop) -> None:
    for track in range(TRACKS):
        table.agenda.add(DealOrder(top_of(track), table.deck.numbers))
    for seat in range(table.seats):
        table.agenda.add(DealIngredient(seat))
    # One at a time around the table, while they last.
    for dealt in range(min(STARTING_SPECIALS * table.seats, table.special_deck_size)):
        table.agenda.add(specials.DealSpecial(dealt % table.seats))
    # The other cards make piles that differ by at most one card.
    others = len(table.deck.cards) - TRACKS - table.seats
    for pile in range(PILES):
        table.resize_pile(pile, others // PILES + (1 if pile < others % PILES else 0))
        table.agenda.add(ShowTop(pile, brings_orders=False))
    table.agenda.add(BEGIN_TURN)
    if table.rules.head_start:
        table.agenda.add(TellHeadStarts())


class TellHeadStarts(Chore):
    """Totals may be hidden, but these are shown to all. A log begins with the first turn, so they come after that."""

    def do(self, position: Position) -> None:
        for seat, dollars in enumerate(position.table.rules.head_start):
            if dollars:
                events.HEAD_START.note(position, seat=seat, count=dollars)


class DealOrder(SeeOrder):
    def ticket_count(self, table: Tabletop) -> i64:
        return table.unseen_count

    def resolve(self, position: Position, outcome: i64) -> None:
        position.table.see(position.table.deck.card_face[outcome])
        put_on_the_mat(position, outcome, self.space)


class DealIngredient(SeeIngredient):
    def __init__(self, seat: i64) -> None:
        self.seat = seat

    def resolve(self, position: Position, outcome: i64) -> None:
        table = position.table
        kind = table.deck.face_kind[outcome]
        table.see(outcome)
        table.gain(self.seat, kind, 1)
        events.DEALT.note(position, seat=self.seat, kind=kind)
