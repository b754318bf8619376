"""The three piles: drawing an Ingredient, new Orders, and a pile that runs out."""

from typing import ClassVar, Final

from mypy_extensions import i64

from burgernight.core.bitsets import has, only
from burgernight.games.cards.rules import events
from burgernight.games.cards.rules.actions import DRAW_FROM, LAY_FROM, ActionSet
from burgernight.games.cards.rules.mat import top_of
from burgernight.games.cards.rules.pieces import NO_TRACK, PILES
from burgernight.games.cards.rules.position import Position
from burgernight.games.cards.rules.steps import Decision, SeeIngredient, SeeOrder
from burgernight.games.cards.rules.tabletop import NONE, Tabletop


class DrawOne(Decision):
    """Ingredients are drawn one at a time, each from the top of any pile, while cards last."""

    name: ClassVar[str] = "draw"
    prompt: ClassVar[str] = "Take an Ingredient from a pile."

    def is_possible(self, table: Tabletop, hand: list[int]) -> bool:
        return table.cards_left()

    def offer(self, table: Tabletop, hand: list[int], legal: ActionSet) -> None:
        legal.add(DRAW_FROM, table.stocked)

    def take(self, position: Position, verb: i64, target: i64) -> None:
        draw_from(position, target)


DRAW_ONE: Final = DrawOne()


class DrawFromSamePile(DrawOne):
    """Under the house rule, the action's second card comes from the same pile, or from another once that is empty."""

    prompt: ClassVar[str] = "Take your second Ingredient, from the same pile while it lasts."

    def __init__(self, pile: i64) -> None:
        self.pile = pile

    def offer(self, table: Tabletop, hand: list[int], legal: ActionSet) -> None:
        legal.add(DRAW_FROM, only(self.pile) if has(table.stocked, self.pile) else table.stocked)

    def amounts(self, table: Tabletop) -> dict[str, int]:
        return {"pile": self.pile + 1}


def draw_from(position: Position, pile: i64) -> None:
    table = position.table
    kind = table.top_kind(pile)
    table.gain(table.seat, kind, 1)
    events.DREW.note(position, seat=table.seat, kind=kind, pile=pile)
    _remove_top(position, pile, brings_orders=True)


def _remove_top(position: Position, pile: i64, brings_orders: bool) -> None:
    """That uncovers the next card. If there is none, the last round begins."""
    table = position.table
    table.tops[pile] = NONE
    table.resize_pile(pile, table.piles[pile] - 1)
    if table.piles[pile]:
        table.agenda.add(_SHOW_TOP[pile] if brings_orders else ShowTop(pile, brings_orders=False))
    elif not table.last_round:
        table.last_round = True
        events.LAST_ROUND.note(position, last_seat=table.last_seat(), pile=pile)


class ShowTop(SeeIngredient):
    """A track card brings a new Order at once, if that track's row 1 is empty."""

    def __init__(self, pile: i64, brings_orders: bool) -> None:
        self.pile = pile
        self.brings_orders = brings_orders

    def resolve(self, position: Position, outcome: i64) -> None:
        table = position.table
        table.see(outcome)
        table.tops[self.pile] = outcome
        number = table.deck.face_track[outcome]
        if self.brings_orders and number != NO_TRACK:
            space = top_of(number - 1)
            if not has(table.filled, space):
                table.agenda.add(LayOrder(space))


_SHOW_TOP: Final = [ShowTop(pile, brings_orders=True) for pile in range(PILES)]


class LayOrder(Decision):
    """The active player picks the pile. Its top card is laid first, and then the one beneath it is checked."""

    name: ClassVar[str] = "lay"
    prompt: ClassVar[str] = "A new customer at {space}! Which pile's top card turns over as the Order?"

    def __init__(self, space: i64) -> None:
        self.space = space

    def focus(self) -> i64:
        return self.space

    def brings_orders(self) -> bool:
        return True

    def is_possible(self, table: Tabletop, hand: list[int]) -> bool:
        return table.cards_left()

    def offer(self, table: Tabletop, hand: list[int], legal: ActionSet) -> None:
        legal.add(LAY_FROM, table.stocked)

    def take(self, position: Position, verb: i64, target: i64) -> None:
        table, pile = position.table, target
        events.LAYING.note(position, seat=table.seat, pile=pile, space=self.space)
        table.agenda.add(TurnOver(self.space, table.deck.face_cards[table.tops[pile]]))
        _remove_top(position, pile, self.brings_orders())


class Refill(LayOrder):
    """The tops that are uncovered while an empty mat is refilled trigger nothing."""

    name: ClassVar[str] = "refill"
    prompt: ClassVar[str] = "The mat is empty. Which pile's top card turns over as the Order at {space}?"

    def brings_orders(self) -> bool:
        return False


class TurnOver(SeeOrder):
    def resolve(self, position: Position, outcome: i64) -> None:
        position.table.new_orders.append(outcome)
        put_on_the_mat(position, outcome, self.space)


def put_on_the_mat(position: Position, card: i64, space: i64) -> None:
    table = position.table
    table.order_seen[card] = True
    table.put(space, card, NONE)
    events.NEW_ORDER.note(position, seat=table.seat, card=card, space=space)
