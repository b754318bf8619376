"""Bots against each other, moving one seat on with each game."""

import contextlib
import sys
import time
from collections import Counter
from dataclasses import dataclass

from burgernight.core.loop import play_out
from burgernight.core.match import Match
from burgernight.core.record import dump_record
from burgernight.core.state import win_shares
from burgernight.lab.batches import Batch, RunningTotal
from burgernight.lab.lineup import Lineup
from burgernight.lab.shapes import SimulationSummary
from burgernight.lab.tally import Estimate, GameCounts, Tally
from burgernight.library.bots import finish
from burgernight.library.seats import bot_players, moved_on, seat_bots


@dataclass(frozen=True)
class Simulation:
    lineup: Lineup
    seed: int
    keep_records: bool = False

    def __call__(self, numbers: range) -> Batch:
        if not self.lineup.own:
            return self._play(numbers)
        # What a bot prints must not get into the result.
        with contextlib.redirect_stdout(sys.stderr):
            return self._play(numbers)

    def _play(self, numbers: range) -> Batch:
        setup, makers = self.lineup.prepare()
        players = bot_players(list(self.lineup.bots))
        seats = setup.seats
        batch = Batch()
        endings: Counter[tuple[int, tuple[int, ...]]] = Counter()
        began = time.perf_counter()
        for number in numbers:
            shift = number % seats
            bots, luck = seat_bots(moved_on(makers, shift), f"{self.seed}:{number}")
            # If an own bot fails, its report needs the moves.
            if self.keep_records or self.lineup.own:
                match = finish(Match(setup, moved_on(players, shift)), bots, luck)
                state = match.state
                batch.steps += len(match.moves)
                if self.keep_records:
                    batch.records[number] = dump_record(match)
            else:
                state = setup.start()
                batch.steps += play_out(state, bots, luck)
            endings[shift, tuple(state.winners())] += 1
        batch.seconds = time.perf_counter() - began
        for (shift, winners), times in endings.items():
            batch.tally.add_game(_wins(seats, shift, winners), times)
        return batch

    def summary(self, total: RunningTotal) -> SimulationSummary:
        tally, lineup = total.tally, self.lineup
        places = range(len(lineup.bots))
        bots, seats = ([_win_rate(tally, of, place) for place in places] for of in ("bot", "seat"))
        return {
            "game": lineup.game,
            "rules": lineup.rules,
            "seed": self.seed,
            "games": tally.games,
            "steps": total.steps,
            "seconds": total.seconds,
            "bots": [
                {"name": name, "win_rate": rate.value, "interval": [rate.low, rate.high]}
                for name, rate in zip(lineup.bots, bots, strict=True)
            ],
            "seats": [rate.value for rate in seats],
            "seat_intervals": [[rate.low, rate.high] for rate in seats],
        }


def _wins(seats: int, shift: int, winners: tuple[int, ...]) -> GameCounts:
    counts = GameCounts()
    for seat, share in enumerate(win_shares(list(winners), seats)):
        counts.add(("seat", seat), share)
        counts.add(("bot", (seat - shift) % seats), share)
    return counts


def _win_rate(tally: Tally, of: str, place: int) -> Estimate:
    return tally.share(of, place) or Estimate(0.0, 0.0, 1.0)
