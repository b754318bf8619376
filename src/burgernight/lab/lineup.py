"""Who plays what: a game's set-up and its bots, as plain data that can be sent to another process."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field

from burgernight.core.game import Setup, find_game
from burgernight.core.shapes import Json, Rules
from burgernight.games import GAMES
from burgernight.library.game import AnyBot, name_of_bot
from burgernight.library.loading import BotMaker as BotMaker
from burgernight.library.loading import OwnBot, locate
from burgernight.library.pickled import PickledBot
from burgernight.library.seats import seat_bots as seat_bots


@dataclass(frozen=True)
class Lineup:
    game: str
    bots: tuple[str, ...]
    rules: Rules
    deck: Json | None
    own: dict[str, OwnBot | PickledBot] = field(default_factory=dict)  # those of `bots` that are not bundled

    @classmethod
    def of(cls, setup: Setup, bots: Sequence[AnyBot], images: bool = False) -> "Lineup":
        """With the whole deck, every rule and own bots' text, so that a worker's defaults and disk do not matter.

        Only records need the deck's `images`.
        """
        game, names = setup.game, list[str]()
        own: dict[str, OwnBot | PickledBot] = {}
        for place, bot in enumerate(bots, 1):
            name = name_of_bot(bot)
            if not isinstance(bot, str | os.PathLike):
                name = f"{name} ({place})" if name in own or name in game.bots else name
                own[name] = PickledBot.of(name, bot)
            elif name not in game.bots:
                own[name] = locate(name, game.bots)
            names.append(name)
        for each in own.values():
            each.maker(game)
        return cls(game.name, tuple(names), setup.rules, setup.deck.to_json(images=images) if setup.deck else None, own)

    def prepare(self) -> tuple[Setup, list[BotMaker]]:
        game = find_game(GAMES, self.game)
        makers = [self.own[name].maker(game) if name in self.own else game.bots[name] for name in self.bots]
        return game.setup(len(self.bots), self.rules, self.deck), makers
