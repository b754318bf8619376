"""The tip of the row that an Order was served from."""

from typing import ClassVar, Final

from burgernight.games.cards.rules import events, specials
from burgernight.games.cards.rules.actions import TIP_DOLLAR, TIP_INGREDIENTS, ActionSet
from burgernight.games.cards.rules.constants import DOLLARS_FOR_A_MISSING_SPECIAL, TIP_AMOUNTS, TIPS
from burgernight.games.cards.rules.piles import DRAW_ONE
from burgernight.games.cards.rules.position import Position
from burgernight.games.cards.rules.steps import Chore, Decision
from burgernight.games.cards.rules.tabletop import Tabletop


def collect(position: Position, row: int) -> None:
    table, tip = position.table, TIP_AMOUNTS[TIPS[row]]
    if tip["ingredients"]:
        table.agenda.add(ChooseTip(tip["dollars"], tip["ingredients"]))
    elif tip["dollars"]:
        _pay(position, tip["dollars"])
    elif tip["specials"]:
        events.TIP_SPECIALS.note(position, seat=table.seat, count=tip["specials"])
        for _ in range(tip["specials"]):
            table.agenda.add(_TIP_SPECIAL)


def _pay(position: Position, dollars: int) -> None:
    table = position.table
    table.dollars[table.seat] += dollars
    events.TIP_DOLLARS.note(position, seat=table.seat, count=dollars)


class ChooseTip(Decision):
    name: ClassVar[str] = "tip"
    prompt: ClassVar[str] = "Choose your tip: $1, or 2 Ingredients."

    def __init__(self, dollars: int, ingredients: int) -> None:
        self.dollars = dollars
        self.ingredients = ingredients

    def offer(self, table: Tabletop, hand: list[int], legal: ActionSet) -> None:
        legal.add_plain(TIP_DOLLAR)
        if table.cards_left():
            legal.add_plain(TIP_INGREDIENTS)

    def take(self, position: Position, verb: int, target: int) -> None:
        if verb == TIP_DOLLAR:
            _pay(position, self.dollars)
            return
        events.TIP_INGREDIENTS.note(position, seat=position.table.seat, count=self.ingredients)
        for _ in range(self.ingredients):
            position.table.agenda.add(DRAW_ONE)


class TipSpecial(Chore):
    """A tip pays dollars for each Special that cannot be drawn."""

    def do(self, position: Position) -> None:
        if position.table.specials_left():
            specials.draw(position)
        else:
            _pay(position, DOLLARS_FOR_A_MISSING_SPECIAL)


_TIP_SPECIAL: Final = TipSpecial()
