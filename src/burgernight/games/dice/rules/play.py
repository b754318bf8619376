"""The rules of Burger Dice: a turn, running out of dice, the final round, tie-breaks and resigning."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from burgernight.core.bitsets import has, set_of
from burgernight.core.house_rules import HeadStart, HouseRule, head_start
from burgernight.core.rng import Rng
from burgernight.core.shapes import Rules
from burgernight.core.state import CHANCE, NOBODY, GameState
from burgernight.games.dice.rules.placing import (
    DICE_A_ROLL,
    NO_BURGER,
    ROLL_COUNT,
    Placement,
    has_bun,
    open_dice,
    placements,
)

RULES_VERSION: Final = 2
DICE_COUNT: Final = 15
NO_ROLL: Final = -1

ROLL: Final = 0
STOP: Final = 1
FILL_THIS: Final = 2
FILL_NEXT: Final = 3
# With real dice, POINTS + n stands for a whole turn that scored n.
POINTS: Final = 4
_BEGIN: Final = [ROLL]
_GO_ON_OR_STOP: Final = [ROLL, STOP]
_PLACE: Final = [FILL_THIS, FILL_NEXT]

MAIN_GAME: Final = 0
FINAL_ROUND: Final = 1
TIE_BREAK: Final = 2

_HIGHEST_TARGET: Final = 100
HOUSE_RULES: Final = (
    HouseRule("target", 50, range(10, _HIGHEST_TARGET + 1), always_stored=True),
    HouseRule("bust_at", 4, range(3, 7), always_stored=True),
    HouseRule("final_round", "everyone", ("everyone", "others"), always_stored=True),
    HouseRule("noted_points", "at_risk", ("at_risk", "safe"), always_stored=True),
)
HEAD_START_RULE: Final = HeadStart(_HIGHEST_TARGET // 2, half_of="target")


@mypyc_attr(serializable=True)
class DiceRules:
    """The house rules in force."""

    def __init__(self, rules: Rules, real_dice: bool = False, version: int = RULES_VERSION) -> None:
        self.version = version
        # Under version 1 a resigned seat could not win, but its total still decided when the game ended.
        self.counts_resigned = version == 1
        self.real_dice = real_dice
        self.target = int(rules["target"])
        self.bust_at = int(rules["bust_at"])
        self.starter_plays_last = rules["final_round"] == "everyone"
        self.noted_safe = rules["noted_points"] == "safe"
        self.head_start = head_start(rules)  # empty if nobody has one

    def starting_totals(self, seats: i64) -> list[int]:
        return self.head_start.copy() if self.head_start else [0] * seats


class DiceTable(GameState):
    """A position and how moves change it. Nothing in this game is secret."""

    def __init__(self, seats: int, rules: DiceRules) -> None:
        super().__init__(seats)
        self.rules = rules
        self.totals = rules.starting_totals(seats)
        self.stage: i64 = MAIN_GAME
        self.waiting: list[int] = []  # who plays after this turn, in the final round or a tie-break
        self.tied = 0  # a bit for each seat in this round of a tie-break
        self.sheet: list[tuple[int, int, bool, int]] = []  # a line a turn: seat, points, bust, stage
        self.seat: i64 = 0
        self.first_roll = True
        self.unplaced: i64 = NO_ROLL  # a roll that waits for the player's choice
        self.open: i64 = NO_BURGER
        self.closed: list[int] = []
        self.closed_points: i64 = 0  # a point a die, so also the dice in closed burgers
        self.noted: i64 = 0
        self.waste: list[int] = []

    def points(self) -> int:
        """What stopping now would bank."""
        return self.noted + self.closed_points

    def at_stake(self) -> int:
        """What a bust on the next roll would cost, against stopping now."""
        if not self.rules.noted_safe:
            return self.points()
        return 0 if self.out_of_dice() else self.closed_points

    def unused_dice(self) -> i64:
        in_hand = 0 if self.unplaced == NO_ROLL else DICE_A_ROLL
        return DICE_COUNT - self.closed_points - open_dice(self.open) - len(self.waste) - in_hand

    def out_of_dice(self) -> bool:
        return self.unused_dice() < DICE_A_ROLL

    def waste_room(self) -> int:
        """This many more dice in the waste are a bust."""
        return self.rules.bust_at - len(self.waste)

    def scores(self) -> list[int]:
        return self.totals.copy()

    def legal_actions(self) -> list[int]:
        return self._choices().copy() if self.actor >= 0 else []

    def _choices(self) -> list[int]:
        if self.unplaced != NO_ROLL:
            return _PLACE
        return _BEGIN if self.first_roll else _GO_ON_OR_STOP

    def random_action(self, rng: Rng) -> int:
        return rng.pick(self._choices())

    def flag_legal(self, flags: bytearray, start: i64) -> None:
        for action in self._choices():
            flags[start + action] = 1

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
            self._place(self.unplaced, placements(self.open, self.unplaced), move - FILL_THIS)
        else:
            needless = self.rules.version > 1 and self.already_won()
            self.end_turn(move - POINTS, move == POINTS and not needless)

    def _pick_up_dice(self) -> None:
        if self.out_of_dice():
            self.noted += self.closed_points
            self.closed_points = 0
            self.closed.clear()
            self.note("dice.noted", self.seat, self.noted)
        self.actor = CHANCE

    def _land(self, roll: i64) -> None:
        if self.first_roll and not has_bun(roll):
            self.note("dice.no_bun", self.seat, roll)
            return
        self.note("dice.rolled", self.seat, roll)
        self.first_roll = False
        self.actor = self.seat
        ways = placements(self.open, roll)
        if len(ways) > 1:
            self.unplaced = roll
        else:
            self._place(roll, ways, 0)

    def _place(self, roll: i64, ways: list[Placement], choice: i64) -> None:
        self.note("dice.placed", self.seat, roll, self.open, choice)
        way = ways[choice]
        busts = self.busts(way)
        self.unplaced = NO_ROLL
        self.open = way.open
        for face in way.wasted:
            self.waste.append(face)
        if way.closed != NO_BURGER:
            self.closed.append(way.closed)
            self.closed_points += way.points
        if busts:
            self.end_turn(self.noted if self.rules.noted_safe else 0, True)

    def busts(self, way: Placement) -> bool:
        return len(way.wasted) >= self.waste_room()

    def end_turn(self, points: i64, bust: bool) -> None:
        self.totals[self.seat] = self.totals[self.seat] + points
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
        if self.resigned and not any(self._counts(seat) for seat in range(self.seats)):
            self.waiting.clear()
            self.actor = NOBODY
            return
        if self.stage == MAIN_GAME:
            if self.totals[self.seat] < self.rules.target or not self._counts(self.seat):
                self.actor = self.seat = (self.seat + 1) % self.seats
                return
            self.stage = FINAL_ROUND
            self.waiting = self._clockwise()
            if not self.rules.starter_plays_last:
                self.waiting.pop()
            self.note("dice.final_round", self.seat, self.totals[self.seat])
        if not self.waiting:
            counted = [seat for seat in self._clockwise() if self._counts(seat)]
            lead = max([self.totals[seat] for seat in counted])
            leaders = [seat for seat in counted if self.totals[seat] == lead]
            if len(leaders) == 1:
                self.actor = NOBODY
                return
            self.stage = TIE_BREAK
            self.waiting = leaders
            self.tied = set_of(leaders)
            self.note("dice.tie_break", self.seat, lead)
        self.actor = self.seat = self.waiting.pop(0)

    def _clockwise(self) -> list[int]:
        """Every seat, beginning after the one that played last."""
        return [(self.seat + step) % self.seats for step in range(1, self.seats + 1)]

    def resign(self, seat: int) -> None:
        super().resign(seat)
        # With nobody waiting, the leaders are found anew when this turn ends.
        if has(self.tied, seat) and not self._counts(seat):
            self.waiting.clear()

    def _counts(self, seat: i64) -> bool:
        return self.rules.counts_resigned or not self.has_resigned(seat)

    def best_rival_total(self) -> int:
        """-1 if all the others have resigned."""
        best = -1
        for seat, total in enumerate(self.totals):
            if seat != self.seat and total > best and not self.has_resigned(seat):
                best = total
        return best

    def points_to_lead(self) -> int:
        """What this turn must score to put its player alone in the lead."""
        return max(0, self.best_rival_total() + 1 - self.totals[self.seat])

    def lead_after_stopping(self) -> int:
        return self.totals[self.seat] + self.points() - self.best_rival_total()

    def chasing(self) -> bool:
        """Whether this is a turn of the final round or a tie-break, by a seat that is in the race."""
        return self.stage != MAIN_GAME and self.actor != NOBODY and not self.has_resigned(self.seat)

    def has_last_word(self) -> bool:
        """Whether this turn settles the game, unless it ends in a tie."""
        return self.chasing() and all(self.has_resigned(seat) for seat in self.waiting)

    def stopping_loses(self) -> bool:
        return self.chasing() and self.lead_after_stopping() < 0

    def stopping_wins(self) -> bool:
        return self.has_last_word() and self.lead_after_stopping() > 0

    def already_won(self) -> bool:
        """The last to play leads alone, so nothing in this turn matters."""
        return self.has_last_word() and self.points_to_lead() == 0

    def closing_action(self) -> int | None:
        if self.actor < 0 or not self.already_won():
            return None
        if self.unplaced != NO_ROLL:
            return FILL_THIS
        if not self.first_roll:
            return STOP
        # No rolls are made up for people who roll their own.
        return POINTS if self.rules.real_dice else ROLL
