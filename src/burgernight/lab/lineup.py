"""Who plays what: a game's set-up and its bots, as plain data that can be sent to another process."""

from dataclasses import dataclass, field

from burgernight.core.game import Setup, find_game
from burgernight.core.shapes import Json, Rules
from burgernight.games import GAMES
from burgernight.library.loading import BotMaker as BotMaker
from burgernight.library.loading import OwnBot, locate
from burgernight.library.seats import seat_bots as seat_bots


@dataclass(frozen=True)
class Lineup:
    game: str
    bots: tuple[str, ...]
    rules: Rules
    deck: Json | None
    own: dict[str, OwnBot] = field(default_factory=dict)  # those of `bots` that are not bundled

    @classmethod
    def of(cls, setup: Setup, bots: list[str]) -> "Lineup":
        """With the whole deck, every rule and own bots' text, so that a worker's defaults and disk do not matter."""
        game = setup.game
        own = {name: locate(name, game.bots) for name in bots if name not in game.bots}
        for bot in own.values():
            bot.maker(game)
        return cls(game.name, tuple(bots), setup.rules, setup.deck.to_json() if setup.deck else None, own)

    def prepare(self) -> tuple[Setup, list[BotMaker]]:
        game = find_game(GAMES, self.game)
        makers = [self.own[name].maker(game) if name in self.own else game.bots[name] for name in self.bots]
        return game.setup(len(self.bots), self.rules, self.deck), makers
