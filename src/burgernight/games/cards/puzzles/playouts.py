"""Comparing moves by playing the game to its end, each move on the same sampled hands and with the same luck."""

from collections import defaultdict
from math import sqrt
from statistics import fmean
from typing import Final, NamedTuple

from burgernight.core.puzzles import Steps
from burgernight.core.rng import Rng
from burgernight.core.state import CHANCE, win_shares
from burgernight.games.cards.bots.network.opinions import play_to_the_end
from burgernight.games.cards.bots.tactics import sensible_action
from burgernight.games.cards.rules.flow import FreeChoice
from burgernight.games.cards.rules.state import CardsSeatView, CardsState

# A right move must beat each wrong one by this chance of winning, and by this many standard errors.
MARGIN: Final = 0.15
ERRORS: Final = 3.5
_PILOT: Final = 12
# A wrong move is played out only until it is beaten.
_COUNTS: Final = (24, 48, 96)


class Beginning(NamedTuple):
    """How a playout begins: with a move, and perhaps a second at the next free choice, if it is legal then."""

    first: Steps
    second: Steps = ()


class MoveComparison:
    def __init__(self, view: CardsSeatView, seed: str) -> None:
        self._view = view
        self._seed = seed
        self._wins: dict[Beginning, list[float]] = defaultdict(list)

    def look_promising(self, best: Steps, others: list[Steps]) -> bool:
        self._play([Beginning(move) for move in (best, *others)], _PILOT)
        return all(self._lead(Beginning(best), Beginning(move))[0] > MARGIN for move in others)

    def confirm(self, right: list[Steps], wrong: list[Steps]) -> dict[Steps, float] | None:
        """Each move's chance of winning, if every right one clearly beats every wrong one."""
        answers = [Beginning(move) for move in right]
        # A person might see the answer one move late, where the playouts' bot does not.
        late = [each for move in wrong if self._begin(each := Beginning(move, right[0]), 0)[1]]
        if not (self._beat(answers, [Beginning(move) for move in wrong]) and self._beat(answers, late)):
            return None
        chances = {beginning.first: 0.0 for beginning in self._wins}
        for beginning, wins in self._wins.items():
            chances[beginning.first] = max(chances[beginning.first], fmean(wins))
        # They are one answer, so they share one figure.
        chance = fmean(chances[move] for move in right)
        is_clear = all(chances[move] <= chance - MARGIN for move in wrong)
        return chances | dict.fromkeys(right, chance) if is_clear else None

    def _beat(self, answers: list[Beginning], rivals: list[Beginning]) -> bool:
        for count in _COUNTS:
            self._play(answers + rivals, count)
            leads = {rival: [self._lead(answer, rival) for answer in answers] for rival in rivals}
            if any(lead < MARGIN - error / 2 for each in leads.values() for lead, error in each):
                return False
            rivals = [one for one in rivals if any(lead < max(MARGIN, ERRORS * error) for lead, error in leads[one])]
            if not rivals:
                return True
        return False

    def _lead(self, one: Beginning, other: Beginning) -> tuple[float, float]:
        """With its standard error. One more wide result is counted in, so that a short even run proves little."""
        gaps = [mine - theirs for mine, theirs in zip(self._wins[one], self._wins[other], strict=False)]
        lead = fmean(gaps)
        return lead, sqrt(1 + sum((gap - lead) ** 2 for gap in gaps)) / len(gaps)

    def _play(self, beginnings: list[Beginning], count: int) -> None:
        due = [(beginning, number) for beginning in beginnings for number in range(len(self._wins[beginning]), count)]
        if not due:
            return
        states = [self._begin(beginning, number)[0] for beginning, number in due]
        play_to_the_end(states, [Rng(f"{self._seed} luck {number}").below(2**30) for _, number in due])
        for (beginning, _), state in zip(due, states, strict=True):
            self._wins[beginning].append(win_shares(state.winners(), state.seats)[self._view.actor])

    def _begin(self, beginning: Beginning, number: int) -> tuple[CardsState, bool]:
        """Also whether the second move was made."""
        rng, seat = Rng(f"{self._seed} hands {number}"), self._view.actor
        state = self._view.sample(rng)
        for step in beginning.first:
            state.push(step)
        while beginning.second and state.turn == self._view.turn and not _is_free_choice(state):
            if state.actor == CHANCE:
                state.push_chance(rng)
            else:
                state.push(sensible_action(state.table, state.hands[seat], state.legal_actions()))
        further = state.copy()
        for step in beginning.second:
            if further.turn != self._view.turn or step not in further.legal_actions():
                return state, False
            further.push(step)
        return further, bool(beginning.second)


def _is_free_choice(state: CardsState) -> bool:
    return state.actor >= 0 and not state.mid_gesture() and isinstance(state.table.step, FreeChoice)
