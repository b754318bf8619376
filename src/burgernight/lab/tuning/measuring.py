"""Playing decks within a budget of seconds or of games."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from math import ceil, inf
from typing import Final

from burgernight.games.cards.deck.contents import Deck
from burgernight.lab.batches import BatchExecutor, play_batches
from burgernight.lab.report.figures import figures_of
from burgernight.lab.report.shapes import DeckFigures, JudgedAim
from burgernight.lab.report.study import Study
from burgernight.lab.tally import Tally

_ENDLESS: Final = 10**9
# At each size of table. Fewer would say nothing, however slow the bots are.
_FEWEST_GAMES: Final = 6


@dataclass
class Budget:
    """It is spent when either runs out."""

    seconds: float = inf
    games: float = inf
    began: float = field(default_factory=time.time)
    played: int = 0

    @property
    def spent(self) -> float:
        """As a share of the whole."""
        return max((time.time() - self.began) / self.seconds, self.played / self.games)


class Measurement:
    """All that has been played with one deck. Every deck meets the same seeds in the same order."""

    def __init__(self, deck: Deck, sizes: list[int], bot: str, seed: str, rules: Mapping[str, object]) -> None:
        self._study = Study.of(deck, sizes, bot, _ENDLESS, _ENDLESS, 0, rules)
        self._seed = seed
        self.runs = 0
        self.tally = Tally()

    @property
    def figures(self) -> DeckFigures:
        return figures_of(self._study, self.tally)

    def aims(self, more: "Measurement | None" = None) -> list[JudgedAim]:
        return figures_of(self._study, self.tally + more.tally if more else self.tally)["aims"]

    @property
    def covers_every_size(self) -> bool:
        return len(self.figures["tables"]) == len(self._study.lineups)

    def play(
        self, executor: BatchExecutor, budget: Budget, share: float, stop: float, trials: bool, tick: Callable[[], None]
    ) -> None:
        """For a `share` of the budget, but not once as much as `stop` is spent."""
        self.runs += 1
        until = budget.began + stop * budget.seconds
        study = replace(self._study, trials=_ENDLESS * trials, series=f"{self._seed}:{self.runs}:", until=until)
        fewest, first, enough = _FEWEST_GAMES * len(study.lineups), budget.played, budget.spent + share
        games = min(max(fewest, share * budget.games), stop * budget.games - first, _ENDLESS)
        # Where only games count, all of them are played, so any number of workers gives the same result.
        for batch in play_batches(study, ceil(games), executor, fixed_size=study.batch_size):
            self.tally += batch.tally
            budget.played += batch.tally.games
            tick()
            now = time.time()
            if now >= until or (now >= budget.began + enough * budget.seconds and budget.played - first >= fewest):
                break
