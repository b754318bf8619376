"""The games behind a report: plain games, and trials that find what cards are worth."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from math import inf

from burgernight.games.cards.deck.contents import Deck
from burgernight.games.cards.game import CARDS
from burgernight.games.cards.rules.house_rules import CardRules
from burgernight.lab.batches import Batch
from burgernight.lab.lineup import Lineup, seat_bots
from burgernight.lab.report.counted_games import OutOfTime, PlainGame
from burgernight.lab.report.order_kinds import order_kinds
from burgernight.lab.report.trials import Trial
from burgernight.lab.tally import Tally


@dataclass(frozen=True)
class Study:
    lineups: tuple[Lineup, ...]  # one for each size of table
    games: int
    trials: int
    seed: int
    series: str = ""  # other games from the same seed
    until: float = inf  # a time.time() at which play stops, even in the middle of a game

    @classmethod
    def of(
        cls,
        deck: Deck,
        sizes: list[int],
        bot: str,
        games: int,
        trials: int,
        seed: int,
        rules: Mapping[str, object] | None = None,
    ) -> "Study":
        stored = dict(deck.to_json(images=False))
        lineups = tuple(Lineup.of(CARDS.setup(size, rules, stored), [bot] * size) for size in sizes)
        return cls(lineups, games, trials, seed)

    @property
    def length(self) -> int:
        return len(self.lineups) * (self.games + self.trials)

    def __call__(self, numbers: range) -> Batch:
        tables = [lineup.prepare() for lineup in self.lineups]
        kinds = order_kinds(tables[0][0].deck) * CardRules(tables[0][0].rules).deck_copies
        batch = Batch()
        began = time.perf_counter()
        for number in numbers:
            # Sizes and kinds of game take turns, so a study that is stopped early has its share of each.
            place, table = divmod(number, len(tables))
            setup, makers = tables[table]
            trials_before, trials_after = (at * self.trials // (self.games + self.trials) for at in (place, place + 1))
            if trials_after > trials_before:
                seed = f"{self.series}{self.seed}:trial:{setup.seats}:{trials_before}"
                game: Trial | PlainGame = Trial(setup, kinds, seed)
            else:
                seed = f"{self.series}{self.seed}:plain:{setup.seats}:{place - trials_before}"
                game = PlainGame(setup, kinds)
            game.until = self.until
            try:
                batch.tally.add_game(game.play(*seat_bots(makers, seed)))
            except OutOfTime:
                break
        batch.seconds = time.perf_counter() - began
        return batch


@dataclass
class SidesBatch(Batch):
    sides: list[Tally] = field(default_factory=list)


@dataclass(frozen=True)
class SideBySide:
    """Studies of one length, each playing the same numbers, so that stopping early leaves them level."""

    studies: tuple[Study, ...]

    def __call__(self, numbers: range) -> SidesBatch:
        batches = [study(numbers) for study in self.studies]
        seconds = sum(batch.seconds for batch in batches)
        return SidesBatch(batches[0].tally, seconds=seconds, sides=[batch.tally for batch in batches])
