"""Who meets whom. A round has one deal, which each of its line-ups plays once from each seat."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from math import ceil, comb
from typing import Final

from burgernight.core.rng import Rng

# Line-ups are drawn for this many rounds. Then they come again, with the entrants in each other's places.
_DRAWN_ROUNDS: Final = 24
# A round goes through a large field in groups, so that a worker needs only some of the bots at a time.
_GROUP: Final = 16


@dataclass(frozen=True)
class Schedule:
    entrants: int
    seats: int
    rounds: int
    seed: int

    @property
    def lineups_a_round(self) -> int:
        """Enough for every two to meet once, on average."""
        return ceil(comb(self.entrants, 2) / comb(self.seats, 2))

    @property
    def games(self) -> int:
        return self.rounds * self.lineups_a_round * self.seats

    @property
    def all_meet(self) -> bool:
        """With few rounds at larger tables, some two may not."""
        lineups = (lineup for number in range(min(self.rounds, _DRAWN_ROUNDS)) for lineup in _round(self, number))
        return len({pair for lineup in lineups for pair in combinations(sorted(lineup), 2)}) == comb(self.entrants, 2)

    def game(self, number: int) -> tuple[int, list[int]]:
        """Its round, and its entrants by seat."""
        lineup, shift = divmod(number, self.seats)
        round_number, place = divmod(lineup, self.lineups_a_round)
        seated = _round(self, round_number)[place]
        return round_number, [*seated[-shift:], *seated[:-shift]]


@lru_cache(maxsize=4)
def _round(schedule: Schedule, number: int) -> list[list[int]]:
    if schedule.seats == 2:
        lineups = [list(pair) for pair in combinations(range(schedule.entrants), 2)]
    else:
        cycle, place = divmod(number, _DRAWN_ROUNDS)
        standing_for = _shuffled(list(range(schedule.entrants)), Rng(f"{schedule.seed}:cycle:{cycle}"))
        lineups = [[standing_for[each] for each in lineup] for lineup in _drawn(schedule)[place]]
    return sorted(lineups, key=lambda lineup: sorted(each // _GROUP for each in lineup))


@lru_cache(maxsize=2)
def _drawn(schedule: Schedule) -> list[list[list[int]]]:
    """A table begins with whoever has played least. Each further seat goes to whoever has met those at it least."""
    rng, everyone = Rng(f"{schedule.seed}:lineups"), list(range(schedule.entrants))
    met, played = [[0] * len(everyone) for _ in everyone], [0] * len(everyone)

    def lineup() -> list[int]:
        table: list[int] = []
        meetings = [0] * len(everyone)
        while len(table) < schedule.seats:
            costs = {each: (meetings[each], played[each]) for each in everyone if each not in table}
            least = min(costs.values())
            table.append(chosen := rng.pick([each for each, cost in costs.items() if cost == least]))
            meetings = [sofar + times**2 for sofar, times in zip(meetings, met[chosen], strict=True)]
        for each in table:
            played[each] += 1
            for other in table:
                met[each][other] += other != each
        return _shuffled(table, rng)

    return [[lineup() for _ in range(schedule.lineups_a_round)] for _ in range(min(schedule.rounds, _DRAWN_ROUNDS))]


def _shuffled(things: list[int], rng: Rng) -> list[int]:
    return [things.pop(rng.below(len(things))) for _ in range(len(things))]
