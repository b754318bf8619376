"""The tip of the row that an Order was served from."""

from typing import ClassVar, Final

from mypy_extensions import i64

from burgernight.games.cards.rules import events, specials
from burgernight.games.cards.rules.actions import TIP_DOLLAR, TIP_INGREDIENTS, ActionSet
from burgernight.games.cards.rules.house_rules import DOLLARS_FOR_A_MISSING_SPECIAL, Tip
from burgernight.games.cards.rules.piles import DRAW_ONE
from burgernight.games.cards.rules.position import Position
from burgernight.games.cards.rules.steps import Chore, Decision
from burgernight.games.cards.rules.tabletop import A_TIP, Tabletop


def collect(position: Position, row: i64) -> None:
    table, tip = position.table, position.table.rules.tips[row]
    if tip.ingredients:
        table.agenda.add(ChooseTip(tip))
    elif tip.dollars:
        _pay(position, tip.dollars)
    elif tip.specials:
        events.TIP_SPECIALS.note(position, seat=table.seat, count=tip.specials)
        for _ in range(tip.specials):
            table.agenda.add(_TIP_SPECIAL)


def _pay(position: Position, dollars: i64) -> None:
    table = position.table
    table.pay(table.seat, A_TIP, dollars)
    events.TIP_DOLLARS.note(position, seat=table.seat, count=dollars)


class ChooseTip(Decision):
    name: ClassVar[str] = "tip"
    prompt: ClassVar[str] = "Choose your tip: ${dollars}, or {ingredients} Ingredients."

    def __init__(self, tip: Tip) -> None:
        self.tip = tip

    def amounts(self, table: Tabletop) -> dict[str, int]:
        return {"dollars": self.tip.dollars, "ingredients": self.tip.ingredients}

    def offer(self, table: Tabletop, hand: list[int], legal: ActionSet) -> None:
        legal.add_plain(TIP_DOLLAR)
        if table.cards_left():
            legal.add_plain(TIP_INGREDIENTS)

    def take(self, position: Position, verb: i64, target: i64) -> None:
        if verb == TIP_DOLLAR:
            _pay(position, self.tip.dollars)
            return
        events.TIP_INGREDIENTS.note(position, seat=position.table.seat, count=self.tip.ingredients)
        for _ in range(self.tip.ingredients):
            position.table.agenda.add(DRAW_ONE)


class TipSpecial(Chore):
    """A tip pays dollars for each Special that cannot be drawn."""

    def do(self, position: Position) -> None:
        if position.table.specials_left():
            specials.draw(position)
        else:
            _pay(position, DOLLARS_FOR_A_MISSING_SPECIAL)


_TIP_SPECIAL: Final = TipSpecial()
