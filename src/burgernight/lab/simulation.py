"""Bots against each other, moving one seat on with each game."""

import contextlib
import sys
import time
from collections import Counter
from dataclasses import asdict, dataclass, field

from burgernight.core.loop import play_out
from burgernight.core.match import Match
from burgernight.core.record import dump_record
from burgernight.core.rng import Rng
from burgernight.core.state import win_shares
from burgernight.lab import data
from burgernight.lab.batches import Batch, RunningTotal
from burgernight.lab.lineup import Lineup
from burgernight.lab.running import run_code
from burgernight.lab.shapes import SimulationSummary
from burgernight.lab.tally import Estimate, GameCounts, Tally
from burgernight.lab.waiting import Wait, WatchedBot
from burgernight.library.bots import finish
from burgernight.library.seats import bot_players, moved_on, rotations, seat_bots


@dataclass(frozen=True)
class Simulation:
    lineup: Lineup
    seed: int
    keep_records: bool = False
    rows: data.WantedRows = field(default_factory=data.WantedRows)

    def record_prefix(self) -> str:
        return f"{self.lineup.game}-{run_code([asdict(self.lineup), self.seed])}"

    def columns(self) -> tuple[list[str], list[str]]:
        return data.game_columns(len(self.lineup.bots)), data.decision_columns(len(self.lineup.bots))

    def __call__(self, numbers: range) -> Batch:
        if not self.lineup.own:
            return self._play(numbers)
        # What a bot prints must not get into the result.
        with contextlib.redirect_stdout(sys.stderr):
            return self._play(numbers)

    def _play(self, numbers: range) -> Batch:
        setup, makers = self.lineup.prepare()
        names = list(self.lineup.bots)
        players, seats, setups = bot_players(names), setup.seats, rotations(setup)
        # If an own bot fails, its report needs the moves.
        keeps_moves = bool(self.keep_records or self.rows or self.lineup.own)
        may_hang = [place for place, name in enumerate(names) if name in self.lineup.own or makers[place](Rng(0)).slow]
        batch = Batch()
        endings: Counter[tuple[int, tuple[int, ...]]] = Counter()
        began = time.perf_counter()
        for number in numbers:
            shift = number % seats
            bots, luck = seat_bots(moved_on(makers, shift), f"{self.seed}:{number}")
            for place in may_hang:
                seat = (place + shift) % seats
                bots[seat] = WatchedBot(bots[seat], place, number)
            if keeps_moves:
                match = finish(Match(setups[shift], moved_on(players, shift)), bots, luck)
                state = match.state
                batch.steps += len(match.moves)
                if self.keep_records:
                    batch.records[number] = dump_record(match)
                self.rows.add(batch, number, match, moved_on(names, shift), state.winners())
            else:
                state = setups[shift].start()
                batch.steps += play_out(state, bots, luck)
            endings[shift, tuple(state.winners())] += 1
        batch.seconds = time.perf_counter() - began
        for (shift, winners), times in endings.items():
            batch.tally.add_game(_wins(seats, shift, winners), times)
        return batch

    def waiting_for(self, waits: list[Wait]) -> list[str]:
        """A sentence on the longest wait, and on any other bot that has been thinking for long."""
        longest = {wait.place: wait for wait in sorted(waits)}
        return [
            f"It was waiting for {self.lineup.bots[wait.place]}, which had been thinking for {wait.seconds:,.1f} s "
            f"in game {wait.game + 1:,}."
            for rank, wait in enumerate(sorted(longest.values(), reverse=True))
            if rank == 0 or wait.seconds > 1
        ]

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
