"""The games behind a report: plain games, and trials that find what cards are worth."""

import time
from dataclasses import dataclass

from burgernight.games.cards.deck.contents import Deck
from burgernight.games.cards.game import CARDS
from burgernight.lab.batches import Batch
from burgernight.lab.lineup import Lineup, seat_bots
from burgernight.lab.report.counted_games import PlainGame
from burgernight.lab.report.order_kinds import order_kinds
from burgernight.lab.report.trials import Trial


@dataclass(frozen=True)
class Study:
    lineups: tuple[Lineup, ...]  # one for each size of table
    games: int
    trials: int
    seed: int

    @classmethod
    def of(cls, deck: Deck, sizes: list[int], bot: str, games: int, trials: int, seed: int) -> "Study":
        lineups = tuple(Lineup.of(CARDS.setup(size, deck=dict(deck.to_json())), [bot] * size) for size in sizes)
        return cls(lineups, games, trials, seed)

    @property
    def length(self) -> int:
        return len(self.lineups) * (self.games + self.trials)

    def __call__(self, numbers: range) -> Batch:
        tables = [lineup.prepare() for lineup in self.lineups]
        kinds = order_kinds(tables[0][0].deck)
        batch = Batch()
        began = time.perf_counter()
        for number in numbers:
            # Sizes and kinds of game take turns, so a study that is stopped early has its share of each.
            place, table = divmod(number, len(tables))
            setup, makers = tables[table]
            trials_before, trials_after = (at * self.trials // (self.games + self.trials) for at in (place, place + 1))
            if trials_after > trials_before:
                seed = f"{self.seed}:trial:{setup.seats}:{trials_before}"
                game: Trial | PlainGame = Trial(setup, kinds, seed)
            else:
                seed = f"{self.seed}:plain:{setup.seats}:{place - trials_before}"
                game = PlainGame(setup, kinds)
            batch.tally.add_game(game.play(*seat_bots(makers, seed)))
        batch.seconds = time.perf_counter() - began
        return batch
