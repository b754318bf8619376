"""Bots against each other, moving one seat on with each game."""

import time
from collections import Counter
from dataclasses import dataclass

from burgernight.core.bot import Bot
from burgernight.core.game import Setup
from burgernight.core.loop import play_out
from burgernight.core.match import Match
from burgernight.core.players import MAX_NAME_LENGTH, Player
from burgernight.core.record import dump_record
from burgernight.core.rng import Rng
from burgernight.core.text import Json
from burgernight.lab.batches import Batch, Total
from burgernight.lab.lineup import Lineup, seat_bots
from burgernight.lab.tally import Estimate, GameCounts, Tally


@dataclass(frozen=True)
class Simulation:
    lineup: Lineup
    seed: int
    keep_records: bool = False

    def __call__(self, numbers: range) -> Batch:
        setup, makers = self.lineup.prepare()
        seats = setup.seats
        batch = Batch()
        endings: Counter[tuple[int, tuple[int, ...]]] = Counter()
        began = time.perf_counter()
        for number in numbers:
            shift = number % seats
            bots, luck = seat_bots(makers[-shift:] + makers[:-shift], f"{self.seed}:{number}")
            if self.keep_records:
                match = _play_match(setup, self._players(shift), bots, luck)
                state = match.state
                batch.steps += len(match.moves)
                batch.records[number] = dump_record(match)
            else:
                state = setup.start()
                batch.steps += play_out(state, bots, luck)
            endings[shift, tuple(state.winners())] += 1
        batch.seconds = time.perf_counter() - began
        for (shift, winners), times in endings.items():
            batch.tally.add_game(_wins(seats, shift, winners), times)
        return batch

    def _players(self, shift: int) -> list[Player]:
        """Each is numbered by its place in the list of bots."""
        labels = [name[-MAX_NAME_LENGTH + 2 :] for name in self.lineup.bots]
        players = [Player(f"{label} {place}", label) for place, label in enumerate(labels, 1)]
        return players[-shift:] + players[:-shift]

    def summary(self, total: Total) -> Json:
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


def _play_match(setup: Setup, players: list[Player], bots: list[Bot], luck: Rng) -> Match:
    """The game that `play_out` would play, with its moves kept."""
    match = Match(setup, players)
    state = match.state
    match.settle(luck)
    while not state.over:
        match.push(int(bots[state.actor].choose(state.view(state.actor))))
        match.settle(luck)
    return match


def _wins(seats: int, shift: int, winners: tuple[int, ...]) -> GameCounts:
    counts = GameCounts()
    for seat in range(seats):
        share = (seat in winners) / len(winners)
        counts.add(("seat", seat), share)
        counts.add(("bot", (seat - shift) % seats), share)
    return counts


def _win_rate(tally: Tally, of: str, place: int) -> Estimate:
    return tally.share(of, place) or Estimate(0.0, 0.0, 1.0)
