"""A tournament's results so far. They take no more room as more games come in."""

from typing import Final

import numpy as np

from burgernight.lab.batches import Batch
from burgernight.lab.tournament.entrants import Entrant
from burgernight.lab.tournament.games import TournamentBatch, TournamentGames
from burgernight.lab.tournament.ratings import ratings
from burgernight.lab.tournament.shapes import ForfeitJson, StandingJson, TournamentSummary

_GROUPS_OF_DEALS: Final = 50


class TournamentResults:
    def __init__(self, job: TournamentGames) -> None:
        count = len(job.entrants)
        self._job = job
        self._ahead = np.zeros((min(job.schedule.rounds, _GROUPS_OF_DEALS), count, count))
        self._games, self._forfeits, self._wins = [0] * count, [0] * count, [0.0] * count
        self._first_forfeits: dict[int, ForfeitJson] = {}
        self._played = self._called_off = 0

    def count(self, batch: Batch) -> None:
        assert isinstance(batch, TournamentBatch)
        self._first_forfeits = batch.first_forfeits | self._first_forfeits
        for outcome in batch.outcomes:
            ahead = self._ahead[outcome.round % _GROUPS_OF_DEALS]
            finishers = list(zip(outcome.entrants, outcome.places, strict=True))
            for seat, (entrant, place) in enumerate(finishers):
                self._games[entrant] += 1
                self._forfeits[entrant] += seat in outcome.forfeited
                self._wins[entrant] += (place == 0) / outcome.places.count(0)
                for rival, rivals_place in finishers:
                    if rival != entrant and place <= rivals_place:
                        ahead[entrant, rival] += 1 if place < rivals_place else 0.5
            self._played += 1
            self._called_off += outcome.called_off

    def summary(self, left_out: list[Entrant]) -> TournamentSummary:
        conditions, rated = self._job.conditions, ratings(self._ahead, self._job.conditions.seats)
        standings: list[StandingJson] = [
            {
                "name": entrant.name,
                "rating": rating.value,
                "interval": [rating.low, rating.high],
                "games": self._games[at],
                "win_rate": self._wins[at] / max(1, self._games[at]),
                "forfeits": self._forfeits[at],
                "first_forfeit": self._first_forfeits.get(at),
                "head_start": entrant.head_start,
            }
            for at, (entrant, rating) in enumerate(zip(self._job.entrants, rated, strict=True))
        ]
        order = sorted(range(len(rated)), key=lambda at: -rated[at].value)
        ahead = self._ahead.sum(axis=0)
        met = ahead + ahead.T
        return {
            "game": conditions.game,
            "rules": conditions.rules,
            "seed": self._job.schedule.seed,
            "players": conditions.seats,
            "games": self._played,
            "called_off": self._called_off,
            "standings": [standings[at] for at in order],
            "cross_table": [[float(ahead[a, b] / met[a, b]) if met[a, b] else None for b in order] for a in order],
            "meetings": [[int(met[a, b]) for b in order] for a in order],
            "not_loaded": [{"name": each.name, "cause": each.problem} for each in left_out if not each.is_helper],
            "helpers": [each.name for each in left_out if each.is_helper],
        }
