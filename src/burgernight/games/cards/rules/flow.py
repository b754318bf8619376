"""The flow of play: work through the agenda, and when nothing is due, let the active player choose freely."""

from typing import ClassVar, Final, cast

from mypy_extensions import i64

from burgernight.core.state import NOBODY
from burgernight.games.cards.rules import actions as a
from burgernight.games.cards.rules import effects, turn
from burgernight.games.cards.rules.actions import ActionSet
from burgernight.games.cards.rules.position import Position
from burgernight.games.cards.rules.steps import Chance, Decision
from burgernight.games.cards.rules.tabletop import NONE, Tabletop


class FreeChoice(Decision):
    """Reserve, act and play Specials, in any order. Then time passes, which ends the turn."""

    name: ClassVar[str] = "main"

    def offer(self, table: Tabletop, hand: list[int], legal: ActionSet) -> None:
        legal.add(a.RESERVE, turn.reservable(table))
        legal.add(a.DRAW_FROM, turn.drawable(table))
        legal.add(a.FULFIL, turn.servable(table))
        if turn.may_draw_special(table):
            legal.add_plain(a.DRAW_SPECIAL)
        legal.add(a.PLAY, effects.playable(table, hand))
        if table.filled:
            legal.add(a.MOVE_DOWN, turn.movable(table))
        else:
            legal.add_plain(a.END_TURN)

    def take(self, position: Position, verb: i64, target: i64) -> None:
        if verb == a.RESERVE:
            turn.reserve(position, target)
        elif verb == a.DRAW_FROM:
            turn.draw_two_ingredients(position, target)
        elif verb == a.FULFIL:
            turn.fulfil(position, target)
        elif verb == a.DRAW_SPECIAL:
            turn.draw_special(position)
        elif verb == a.PLAY:
            effects.play(position, target)
        else:
            if verb == a.MOVE_DOWN:
                turn.move_down(position, target)
            turn.clean_up(position.table)


class GoOnServing(FreeChoice):
    """Once a Special has been played for an Order, the only choices are to fulfil it, or to add another."""

    name: ClassVar[str] = "serve"
    prompt: ClassVar[str] = "Serve your Order, or add another Special."
    mid_gesture: ClassVar[bool] = True

    def offer(self, table: Tabletop, hand: list[int], legal: ActionSet) -> None:
        legal.add(a.FULFIL, turn.servable(table))
        legal.add(a.PLAY, effects.playable(table, hand))


_FREE_CHOICE: Final = FreeChoice()
_GO_ON_SERVING: Final = GoOnServing()


def advance(position: Position) -> None:
    """Go on until a player or chance must decide."""
    table = position.table
    while position.actor != NOBODY:
        step = table.agenda.take_next()
        if step is None:
            table.step = _FREE_CHOICE if table.serving == NONE else _GO_ON_SERVING
            position.actor = table.seat
            return
        table.step = step
        if step.fall_due(position):
            return


def decision(table: Tabletop) -> Decision:
    """The present step, when a seat is to act."""
    return cast(Decision, table.step)


def chance(table: Tabletop) -> Chance:
    """The present step, when chance is to act."""
    return cast(Chance, table.step)


def legal_actions(table: Tabletop, hand: list[int]) -> ActionSet:
    legal = ActionSet()
    decision(table).offer(table, hand, legal)
    return legal
