"""Where each action leads, up to the next card that nobody has seen or the player's next free choice."""

from struct import Struct
from typing import Final

from burgernight.games.cards.bots.network.packing import pack
from burgernight.games.cards.bots.tactics import sensible_action
from burgernight.games.cards.rules import actions as a
from burgernight.games.cards.rules import flow, turn
from burgernight.games.cards.rules.piles import DrawOne, TurnOver
from burgernight.games.cards.rules.state import CardsState
from burgernight.games.cards.rules.tips import ChooseTip

# About how many ways to finish one action are tried. Past that, as for a Special of a large amount, `normal` aims it.
_WAYS: Final = 40
# How many of the Orders that a card may turn out to be are tried.
_ORDERS: Final = 8


class CardOptions:
    """An option is an action with one way to finish it. None depends on a card that its player has not seen."""

    def __init__(self, layout: Struct) -> None:
        self._layout = layout
        # For each option: its moves, and where its ends begin. It has several if it turns an Order over.
        self.moves: list[tuple[int, ...]] = []
        self.first_ends: list[int] = []
        # For each end, the number of its position. Many ways lead to the same one.
        self.ends: list[int] = []
        self.positions: dict[bytes, int] = {}

    def add(self, state: CardsState, every: bool) -> range:
        """Gives the numbers of the acting seat's options: those of `every` legal action, or of the sensible ones."""
        first, seat = len(self.moves), state.actor
        # Drawing a Special costs nothing, so no turn ends with that action to spare.
        may_end = every or not turn.may_draw_special(state.table)
        for action in state.legal_actions():
            if may_end or a.verb_and_target(action)[0] not in (a.MOVE_DOWN, a.END_TURN):
                self._finish(_after(state, action), seat, (action,), _WAYS)
        return range(first, len(self.moves))

    def leads_to(self, option: int) -> list[int]:
        last = option + 1 == len(self.moves)
        return self.ends[self.first_ends[option] : len(self.ends) if last else self.first_ends[option + 1]]

    def _finish(self, state: CardsState, seat: int, moves: tuple[int, ...], ways: int) -> None:
        while state.actor == seat and _is_half_done(state):
            legal = state.legal_actions()
            if len(legal) > 1 and ways > 2:
                for move in legal:
                    self._finish(_after(state, move), seat, (*moves, move), ways // len(legal))
                return
            moves = (*moves, sensible_action(state.table, state.hands[seat], legal))
            state.push(moves[-1])
        self.moves.append(moves)
        self.first_ends.append(len(self.ends))
        if isinstance(state.table.step, TurnOver):
            for card in orders_to_try(state):
                self.ends.append(self._number(_after(state, card), seat))
        else:
            self.ends.append(self._number(state, seat))

    def _number(self, state: CardsState, seat: int) -> int:
        return self.positions.setdefault(pack(state, seat, self._layout), len(self.positions))


def orders_to_try(state: CardsState) -> list[int]:
    """What the card that is being turned over may be."""
    cards = [card for card, _ in state.chance_outcomes()]
    return cards[:: (len(cards) - 1) // _ORDERS + 1]


def _after(state: CardsState, move: int) -> CardsState:
    after = state.copy()
    after.push(move)
    return after


def _is_half_done(state: CardsState) -> bool:
    step = flow.decision(state.table)
    return step.mid_gesture or isinstance(step, (DrawOne, ChooseTip))
