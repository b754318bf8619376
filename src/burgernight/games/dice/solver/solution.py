"""The solver's answers about a position."""

from collections.abc import Callable
from functools import lru_cache
from typing import Final, NamedTuple

import numpy as np

from burgernight.core.coach import Progress
from burgernight.core.shapes import Rules
from burgernight.core.state import CHANCE
from burgernight.games.dice.rules.play import MAIN_GAME, NO_ROLL, ROLL, STOP, DiceRules
from burgernight.games.dice.rules.state import DiceState
from burgernight.games.dice.solver.duel import Duel
from burgernight.games.dice.solver.estimate import estimate_payoffs
from burgernight.games.dice.solver.graph import START, Floats, after, dice_rolled, turn_graph
from burgernight.games.dice.solver.race import race
from burgernight.games.dice.solver.turn import Plan, Turn

# Chances closer than this count as equal.
EQUAL: Final = 1e-12
# A turn is planned afresh after this many rolls, so that the cut-off is always as far ahead.
_REPLAN: Final = 6
_PLANS_KEPT_BYTES: Final = 40_000_000
_SOLUTIONS_KEPT: Final = 4


class _Outlook(NamedTuple):
    """A planned stretch of one turn."""

    turn: Turn
    payoffs: Floats  # by score and seat
    rolling: Floats  # the mover's worth of rolling on, by rolls made and shape
    stopping: Floats  # the mover's worth of each score

    def plan(self) -> Plan:
        return self.turn.best(self.stopping[:, None])


class Solution:
    """Chances for one set of house rules, if all play their best from here on."""

    def __init__(self, rules: DiceRules) -> None:
        self.rules = rules
        self.graph = turn_graph(rules.bust_at, rules.noted_safe)
        self._duel: Duel | None = None
        self._outlooks: dict[tuple[object, ...], _Outlook] = {}
        self._for_points: Callable[[int], _Outlook] = lru_cache(8)(self._plan_for_points)

    def prepare(self, seats: int, progress: Progress | None = None) -> None:
        """Do the long solves now, so as to show their progress. Otherwise they happen when first needed."""
        report = progress or (lambda share: None)
        # Roughly how long each takes.
        works = [self.rules.target**2, *(15 * tied**3 for tied in range(3, seats + 1))]
        self.duel(lambda share: report(share * works[0] / sum(works)))
        for tied in range(2, seats + 1):
            race(self.graph, tied)
            report(sum(works[: tied - 1]) / sum(works))

    def duel(self, progress: Progress | None = None) -> Duel:
        if self._duel is None:
            self._duel = Duel(self.graph, self.rules, progress)
        return self._duel

    def exact(self, table: DiceState) -> bool:
        if table.resigned and table.rules.counts_resigned:
            return False
        return len(table.in_the_race()) <= 2 or table.stage != MAIN_GAME

    def bust_chance(self, table: DiceState) -> float:
        """Of the next roll, once the last is placed."""
        return float(self.graph.bust[self.graph.number(table)])

    def action_chances(self, table: DiceState) -> dict[int, float]:
        """The mover's chance of winning after each legal action."""
        if _has_no_rival(table):
            return dict.fromkeys(table.legal_actions(), float(not table.has_resigned(table.seat)))
        if table.resigned:
            return self.action_chances(self._without_resigned(table))
        worths = self._worths(self._outlook(table), table)
        return {action: min(1.0, max(0.0, worth)) for action, worth in worths.items()}

    def best_action(self, table: DiceState) -> int:
        legal = table.legal_actions()
        if len(legal) == 1:
            return legal[0]
        if STOP in legal and table.stopping_loses():
            return ROLL
        if STOP in legal and table.stopping_wins():
            return STOP
        chances = self.action_chances(table)
        if max(chances.values()) - min(chances.values()) < EQUAL:
            return self.action_for_points(table)
        return max(chances, key=chances.__getitem__)

    def action_for_points(self, table: DiceState) -> int:
        """The action of the policy with the best mean points, which ignores the totals."""
        worths = self._worths(self._for_points(_stretch(table)), table)
        return max(worths, key=worths.__getitem__)

    def best_mean_points(self) -> float:
        return float(self._for_points(0).rolling[0, START])

    def chances(self, table: DiceState) -> list[float]:
        """Every seat's chance of winning, at any step of a game."""
        if table.over:
            return [float(seat in table.winners()) for seat in range(table.seats)]
        if table.resigned:
            racing = table.in_the_race()
            shares = self.chances(self._without_resigned(table)) if len(racing) > 1 else [1.0] * len(racing)
            return [shares[racing.index(seat)] if seat in racing else 0.0 for seat in range(table.seats)]
        if table.unplaced != NO_ROLL:
            return self.chances(after(table, self.best_action(table)))
        outlook = self._outlook(table)
        rolls, shape = _rolls_made(table), self.graph.number(table)
        if table.actor != CHANCE and self.best_action(table) == STOP:
            chances = outlook.payoffs[outlook.turn.stop_rows(rolls)[shape]]
        elif table.seats == 2:
            chances = np.full(2, 1 - outlook.rolling[rolls, shape])
            chances[table.seat] = outlook.rolling[rolls, shape]
        else:
            chances = outlook.turn.endings(outlook.plan(), rolls, shape)[:, 0] @ outlook.payoffs
        return [float(chance) for chance in np.clip(chances, 0, 1)]

    def _without_resigned(self, table: DiceState) -> DiceState:
        """The same race at a smaller table, since the turns of a seat that has resigned change nothing."""
        smaller, racing = table.copy(), table.in_the_race()
        smaller.rules = self.rules
        while smaller.has_resigned(smaller.seat) and not smaller.over:
            smaller.end_turn(0, False)
        smaller.seats, smaller.resigned = len(racing), 0
        smaller.totals = [table.totals[seat] for seat in racing]
        smaller.waiting = [racing.index(seat) for seat in smaller.waiting if seat in racing]
        if not smaller.over:
            smaller.seat = racing.index(smaller.seat)
            smaller.actor = CHANCE if smaller.actor == CHANCE else smaller.seat
        return smaller

    def _worths(self, outlook: _Outlook, table: DiceState) -> dict[int, float]:
        def between_rolls(table: DiceState, rolls: int) -> dict[int, float]:
            shape = self.graph.number(table)
            stop_row = outlook.turn.stop_rows(rolls)[shape]
            worths = {ROLL: outlook.rolling[rolls, shape], STOP: outlook.stopping[stop_row]}
            return {action: float(worths[action]) for action in table.legal_actions()}

        rolls = _rolls_made(table)
        if table.unplaced == NO_ROLL:
            return between_rolls(table, rolls)
        return {way: max(between_rolls(after(table, way), rolls + 1).values()) for way in table.legal_actions()}

    def _outlook(self, table: DiceState) -> _Outlook:
        rolled = _stretch(table)
        key = (rolled, table.seat, table.stage, tuple(table.totals), tuple(table.waiting))
        outlook = self._outlooks.get(key)
        if outlook is None:
            turn = self._turn(rolled)
            outlook = _planned(turn, self._payoffs(table, turn), table.seat)
            if len(self._outlooks) * (outlook.rolling.nbytes + outlook.payoffs.nbytes) > _PLANS_KEPT_BYTES:
                self._outlooks.clear()
            self._outlooks[key] = outlook
        return outlook

    def _payoffs(self, table: DiceState, turn: Turn) -> Floats:
        if table.stage != MAIN_GAME:
            return race(self.graph, table.seats).payoffs(table, turn.scores)
        if table.seats > 2:
            return estimate_payoffs(self.duel(), table, turn.scores)
        mover, other = table.seat, 1 - table.seat
        payoffs = np.empty((len(turn.scores), 2))
        payoffs[:, other] = self.duel().begins(np.array(table.totals[other]), table.totals[mover] + turn.scores)
        payoffs[:, mover] = 1 - payoffs[:, other]
        return payoffs

    def _plan_for_points(self, rolled: int) -> _Outlook:
        turn = self._turn(rolled)
        return _planned(turn, turn.scores[:, None].astype(np.float64), 0)

    def _turn(self, rolled: int) -> Turn:
        return Turn(self.graph, self.graph.depth + _REPLAN, rolled)


def _planned(turn: Turn, payoffs: Floats, mover: int) -> _Outlook:
    plan = turn.best(payoffs[:, [mover]], every_roll=True)
    return _Outlook(turn, payoffs, np.array(plan.rolling[: _REPLAN + 1])[..., 0], payoffs[:, mover])


def _rolls_made(table: DiceState) -> int:
    """Since the start of the stretch."""
    return dice_rolled(table) // 3 % _REPLAN


def _stretch(table: DiceState) -> int:
    """The dice that had been rolled when this stretch of the turn began."""
    return dice_rolled(table) - 3 * _rolls_made(table)


def _has_no_rival(table: DiceState) -> bool:
    return table.has_resigned(table.seat) or table.best_rival_total() < 0


def solution(rules: DiceRules) -> Solution:
    """Shared by everything in this process. Only the last few sets of rules stay in memory."""
    final_round = "everyone" if rules.starter_plays_last else "others"
    return _solution(rules.target, rules.bust_at, final_round, "safe" if rules.noted_safe else "at_risk")


@lru_cache(maxsize=_SOLUTIONS_KEPT)
def _solution(target: int, bust_at: int, final_round: str, noted_points: str) -> Solution:
    rules: Rules = {"target": target, "bust_at": bust_at, "final_round": final_round, "noted_points": noted_points}
    return Solution(DiceRules(rules))
