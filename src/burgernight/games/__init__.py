"""The registry of games. Nothing outside a game's own folder asks which game it has."""

from typing import Final

from burgernight.core.game import GameDefinition
from burgernight.games.cards.game import CARDS
from burgernight.games.dice.game import DICE

GAMES: Final[dict[str, GameDefinition]] = {game.name: game for game in (DICE, CARDS)}
