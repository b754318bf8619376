"""A position: the public table, and the game's only secret, which is where each Special is."""

from burgernight.core.state import GameState
from burgernight.games.cards.rules.tabletop import Tabletop


class Position(GameState):
    def __init__(self, table: Tabletop, hands: list[list[int]], special_deck: list[int]) -> None:
        super().__init__(table.seats)
        self.table = table
        self.resigned = table.resigned
        self.hands = hands  # for each seat, how many of each Special
        self.special_deck = special_deck

    def resign(self, seat: int) -> None:
        super().resign(seat)
        self.table.resigned = self.resigned
