"""The registry of games. Nothing outside a game's own folder asks which game it has."""

from typing import Final

from burgernight.core.game import Game
from burgernight.games.cards.game import CARDS
from burgernight.games.dice.game import DICE

GAMES: Final[dict[str, Game]] = {game.name: game for game in (DICE, CARDS)}
