"""Who plays what: a game's set-up and its bots, as plain data that can be sent to another process."""

from collections.abc import Callable
from dataclasses import dataclass

from burgernight.core.bot import Bot
from burgernight.core.game import Game, Setup, find_game
from burgernight.core.house_rules import Rules
from burgernight.core.rng import Rng
from burgernight.core.text import Json
from burgernight.games import GAMES

BotMaker = Callable[[Rng], Bot]


def find_bot(game: Game, name: str) -> BotMaker:
    """The one place where the lab turns a name into a bot. It runs again in each worker."""
    return game.bots[game.check_bot(name)]


@dataclass(frozen=True)
class Lineup:
    game: str
    bots: tuple[str, ...]
    rules: Rules
    deck: Json | None

    @classmethod
    def of(cls, setup: Setup, bots: list[str]) -> "Lineup":
        """With the whole deck and every rule, so that a worker's own defaults do not matter."""
        for name in bots:
            find_bot(setup.game, name)
        return cls(setup.game.name, tuple(bots), setup.rules, setup.deck.to_json() if setup.deck else None)

    def prepare(self) -> tuple[Setup, list[BotMaker]]:
        game = find_game(GAMES, self.game)
        return game.setup(len(self.bots), self.rules, self.deck), [find_bot(game, name) for name in self.bots]


def seat_bots(makers: list[BotMaker], game_seed: str) -> tuple[list[Bot], Rng]:
    """A bot for each seat, and the game's luck. Each has a stream of its own."""
    return [make(Rng(f"{game_seed}:{seat}")) for seat, make in enumerate(makers)], Rng(game_seed)
