"""Last Fry, the game of docs/adding-a-game.md."""

from burgernight.core.bot import RandomBot
from burgernight.core.game import GameDefinition
from burgernight.core.house_rules import HouseRule
from burgernight.core.state import CHANCE, NOBODY, GameState, SeatView
from burgernight.core.text import phrase

MOST = 3


class FryState(GameState):
    """Spin for an appetite of 1 to 3, and eat up to that many fries. Whoever eats the last one wins."""

    def __init__(self, seats, fries):
        super().__init__(seats)
        self.actor = CHANCE
        self.fries = fries
        self.appetite = 0

    def chance_outcomes(self):
        return [(1, 1), (2, 2), (3, 1)] if self.actor == CHANCE else []

    def legal_actions(self):
        return list(range(1, min(self.appetite, self.fries) + 1))

    def push(self, move):
        seat = self.turn % self.seats
        if self.actor == CHANCE:
            self.note("fry.spun", seat, move)
            self.appetite, self.actor = move, seat
        else:
            self.note("fry.ate", seat, move)
            self.fries -= move
            self.appetite = 0
            self.turn += 1
            self.actor = CHANCE if self.fries else NOBODY

    def scores(self):
        return [int(self.over and seat == (self.turn - 1) % self.seats) for seat in range(self.seats)]

    def copy(self):
        twin = FryState(self.seats, self.fries)
        twin.actor, twin.turn, twin.resigned, twin.appetite = self.actor, self.turn, self.resigned, self.appetite
        return twin

    def view(self, seat):
        return FryView(seat, self.legal_actions() if seat == self.actor else [], self.copy())

    def action_count(self):
        return MOST + 1

    def action_text(self, action):
        return f"eat {action}"

    def outcome_text(self, outcome):
        return f"spin {outcome}"

    def objection(self, action):
        return phrase("fry.why.appetite", count=len(self.legal_actions()))

    def describe(self, note, seat):
        return phrase(note[0], seat=note[1], count=note[2])


class FryView(SeatView):
    def __init__(self, seat, legal_actions, table):
        super().__init__(seat, legal_actions)
        self.table = table

    def sample(self, rng):
        return self.table.copy()

    def to_json(self):
        return {"fries": self.table.fries, "appetite": self.table.appetite}


FRY = GameDefinition(
    name="fry",
    title="Last Fry",
    seats=range(2, 5),
    start=lambda setup: FryState(setup.seats, setup.rules["fries"]),
    bots={"random": RandomBot, "normal": RandomBot},
    house_rules=(HouseRule("fries", 15, range(5, 51)),),
)
