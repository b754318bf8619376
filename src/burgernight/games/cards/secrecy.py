"""The one secret among Big Fat Burger's moves: which Special someone drew."""

from typing import Final

from burgernight.core.secrecy import Secrecy
from burgernight.core.shapes import Json
from burgernight.core.state import GameState, SeatView
from burgernight.games.cards.rules.state import CardsState

_UNSEEN: Final = "special ?"


class CardsSecrecy(Secrecy):
    def public(self, move: str) -> str:
        return _UNSEEN if move.startswith("special ") else move

    def follow(self, state: GameState, move: str) -> None:
        assert isinstance(state, CardsState)
        # With every Special in every hand, whatever was legal with the true hands is legal here.
        state.hands = [[special.copies for special in state.table.deck.specials] for _ in state.hands]
        state.push(0 if move == _UNSEEN else state.read_move(move))

    def view(self, state: GameState, seat: int, shown: Json) -> SeatView:
        assert isinstance(state, CardsState)
        held = [card["name"] for card in shown["hand"]]
        state.hands[seat] = [held.count(special.name) for special in state.table.deck.specials]
        return state.view(seat)
