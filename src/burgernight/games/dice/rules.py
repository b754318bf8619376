"""The rules of Burger Dice: a turn, running out of dice, the final round and tie-breaks."""

from typing import Final

from mypy_extensions import mypyc_attr

from burgernight.core.house_rules import HouseRule, Rules
from burgernight.core.state import CHANCE, NOBODY, State
from burgernight.games.dice.placing import NO_BURGER, ROLL_COUNT, Placement, has_bun, open_dice, placements

DICE_COUNT: Final = 15
NO_ROLL: Final = -1

ROLL: Final = 0
STOP: Final = 1
FILL_THIS: Final = 2
FILL_NEXT: Final = 3
# With real dice, POINTS + n stands for a whole turn that scored n.
POINTS: Final = 4

MAIN_GAME: Final = 0
FINAL_ROUND: Final = 1
TIE_BREAK: Final = 2

HOUSE_RULES: Final = (
    HouseRule("target", 50, range(10, 101)),
    HouseRule("bust_at", 4, range(3, 7)),
    HouseRule("final_round", "everyone", ("everyone", "others")),
    HouseRule("noted_points", "at_risk", ("at_risk", "safe")),
)


@mypyc_attr(serializable=True)
class DiceRules:
    """The house rules in force."""

    def __init__(self, rules: Rules, real_dice: bool = False) -> None:
        self.real_dice = real_dice
        self.target = int(rules["target"])
        self.bust_at = int(rules["bust_at"])
        self.starter_plays_last = rules["final_round"] == "everyone"
        self.noted_safe = rules["noted_points"] == "safe"


class DiceTable(State):
    """A position and how moves change it. Nothing in this game is secret."""

    def __init__(self, seats: int, rules: DiceRules) -> None:
        super().__init__(seats)
        self.rules = rules
        self.totals = [0] * seats
        self.stage = MAIN_GAME
        self.waiting: list[int] = []  # who plays after this turn, in the final round or a tie-break
        self.sheet: list[tuple[int, int, bool, int]] = []  # a line a turn: seat, points, bust, stage
        self.seat = 0
        self.first_roll = True
        self.unplaced = NO_ROLL  # a roll that waits for the player's choice
        self.open = NO_BURGER
        self.closed: list[int] = []
        self.closed_points = 0  # a point a die, so also the dice in closed burgers
        self.noted = 0
        self.waste: list[int] = []

    def points(self) -> int:
        """What stopping now would bank."""
        return self.noted + self.closed_points

    def unused_dice(self) -> int:
        in_hand = 0 if self.unplaced == NO_ROLL else 3
        return DICE_COUNT - self.closed_points - open_dice(self.open) - len(self.waste) - in_hand

    def scores(self) -> list[int]:
        return self.totals.copy()

    def legal_actions(self) -> list[int]:
        if self.actor < 0:
            return []
        if self.unplaced != NO_ROLL:
            return [FILL_THIS, FILL_NEXT]
        return [ROLL] if self.first_roll else [ROLL, STOP]

    def chance_outcomes(self) -> list[tuple[int, int]]:
        return [(roll, 1) for roll in range(ROLL_COUNT)] if self.actor == CHANCE else []

    def ticket_count(self) -> int:
        return ROLL_COUNT

    def outcome_at(self, ticket: int) -> int:
        return ticket

    def push(self, move: int) -> None:
        if self.actor == CHANCE:
            self._land(move)
        elif move == ROLL:
            self._pick_up_dice()
        elif move == STOP:
            self.end_turn(self.points(), False)
        elif move < POINTS:
            self._place(self.unplaced, move - FILL_THIS)
        else:
            self.end_turn(move - POINTS, move == POINTS)

    def _pick_up_dice(self) -> None:
        if self.unused_dice() < 3:
            self.noted += self.closed_points
            self.closed_points = 0
            self.closed.clear()
            self.note("dice.noted", self.seat, self.noted)
        self.actor = CHANCE

    def _land(self, roll: int) -> None:
        if self.first_roll and not has_bun(roll):
            self.note("dice.no_bun", self.seat, roll)
            return
        self.note("dice.rolled", self.seat, roll)
        self.first_roll = False
        self.actor = self.seat
        if len(placements(self.open, roll)) > 1:
            self.unplaced = roll
        else:
            self._place(roll, 0)

    def _place(self, roll: int, choice: int) -> None:
        self.note("dice.placed", self.seat, roll, self.open, choice)
        way = placements(self.open, roll)[choice]
        busts = self.busts(way)
        self.unplaced = NO_ROLL
        self.open = way.open
        self.waste.extend(way.wasted)
        if way.closed != NO_BURGER:
            self.closed.append(way.closed)
            self.closed_points += way.points
        if busts:
            self.end_turn(self.noted if self.rules.noted_safe else 0, True)

    def busts(self, way: Placement) -> bool:
        return len(self.waste) + len(way.wasted) >= self.rules.bust_at

    def end_turn(self, points: int, bust: bool) -> None:
        self.totals[self.seat] += points
        self.sheet.append((self.seat, points, bust, self.stage))
        self.note("dice.bust" if bust else "dice.banked", self.seat, points, self.totals[self.seat])
        self.turn += 1
        self.first_roll = True
        self.open = NO_BURGER
        self.closed.clear()
        self.closed_points = 0
        self.noted = 0
        self.waste.clear()
        self._pass_the_dice()

    def _pass_the_dice(self) -> None:
        if self.stage == MAIN_GAME:
            if self.totals[self.seat] < self.rules.target:
                self.actor = self.seat = (self.seat + 1) % self.seats
                return
            self.stage = FINAL_ROUND
            self.waiting = self._clockwise()
            if not self.rules.starter_plays_last:
                self.waiting.pop()
            self.note("dice.final_round", self.seat, self.totals[self.seat])
        if not self.waiting:
            lead = max(self.totals)
            leaders = [seat for seat in self._clockwise() if self.totals[seat] == lead]
            if len(leaders) == 1:
                self.actor = NOBODY
                return
            self.stage = TIE_BREAK
            self.waiting = leaders
            self.note("dice.tie_break", self.seat, lead)
        self.actor = self.seat = self.waiting.pop(0)

    def _clockwise(self) -> list[int]:
        """Every seat, beginning after the one that played last."""
        return [(self.seat + step) % self.seats for step in range(1, self.seats + 1)]

    def points_to_lead(self) -> int:
        """What this turn must score to put its player alone in the lead."""
        best_other = max(total for seat, total in enumerate(self.totals) if seat != self.seat)
        return max(0, best_other + 1 - self.totals[self.seat])
