"""The games behind a report: plain games, and trials that find what cards are worth."""

import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf
from typing import Final, NamedTuple, cast

from burgernight.core.bot import BotPolicy
from burgernight.core.errors import BadInput
from burgernight.core.game import Setup
from burgernight.games.cards.bots.learned import LearnedCardsBot
from burgernight.games.cards.bots.network.opinions import quick_actions
from burgernight.games.cards.deck.contents import Deck
from burgernight.games.cards.game import CARDS
from burgernight.games.cards.rules.house_rules import CardRules
from burgernight.games.cards.rules.state import CardsSeatView
from burgernight.lab.batches import Batch
from burgernight.lab.lineup import BotMaker, Lineup, seat_bots
from burgernight.lab.report.counted_games import CountedGame, PlainGame, Playing
from burgernight.lab.report.order_kinds import order_kinds
from burgernight.lab.report.trials import Trial
from burgernight.lab.tally import Tally
from burgernight.library.bots import BotFault

# How many games of each size the network plays at once.
_TOGETHER: Final = 20


class _Seated(NamedTuple):
    counted: CountedGame
    playing: Playing
    bots: list[BotPolicy]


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

    @property
    def batch_size(self) -> int | None:
        """The network is much quicker at many games together. Fixed batches round alike on any number of workers."""
        is_network = CARDS.bots.get(self.lineups[0].bots[0]) is LearnedCardsBot
        return _TOGETHER * len(self.lineups) if is_network else None

    def __call__(self, numbers: range) -> Batch:
        batch = Batch()
        began = time.perf_counter()
        sizes = len(self.lineups)
        tables = [lineup.prepare() for lineup in self.lineups]
        kinds = order_kinds(tables[0][0].deck) * CardRules(tables[0][0].rules).deck_copies
        # Sizes and kinds of game take turns, so a study that is stopped early has its share of each.
        groups = [numbers[at::sizes] for at in range(sizes)] if self.batch_size else [[each] for each in numbers]
        for group in filter(None, groups):
            games = [self._begin(number // sizes, *tables[number % sizes], kinds) for number in group]
            if not self._finish(games):
                break
            for game in games:
                batch.tally.add_game(game.counted.counts)
        batch.seconds = time.perf_counter() - began
        return batch

    def _begin(self, place: int, setup: Setup, makers: list[BotMaker], kinds: list[int]) -> _Seated:
        trials_before, trials_after = (at * self.trials // (self.games + self.trials) for at in (place, place + 1))
        if trials_after > trials_before:
            seed = f"{self.series}{self.seed}:trial:{setup.seats}:{trials_before}"
            game: CountedGame = Trial(setup, kinds, seed)
        else:
            seed = f"{self.series}{self.seed}:plain:{setup.seats}:{place - trials_before}"
            game = PlainGame(setup, kinds)
        bots, luck = seat_bots(makers, seed)
        playing = game.play(luck)
        next(playing)
        return _Seated(game, playing, bots)

    def _finish(self, games: list[_Seated]) -> bool:
        """False if the time ran out."""
        while games := [game for game in games if not game.counted.state.over]:
            if time.time() > self.until:
                return False
            views = [game.counted.state.view(game.counted.state.actor) for game in games]
            if self.batch_size:
                actions = quick_actions(cast(list[CardsSeatView], views))
            else:
                state = games[0].counted.state
                try:
                    actions = [games[0].bots[state.actor].choose(views[0])]
                except BotFault as fault:
                    where = f"in seat {state.actor} of {state.seats}, in turn {state.turn + 1}"
                    raise BadInput(f"The bot {fault.bot} failed {where}. It {fault.problem}") from fault
            for game, action in zip(games, actions, strict=True):
                with suppress(StopIteration):
                    game.playing.send(int(action))
        return True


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
