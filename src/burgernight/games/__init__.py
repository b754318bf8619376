"""The registry of games. Nothing outside a game's own folder asks which game it has."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Final

from burgernight.core.game import GameDefinition
from burgernight.games.cards.game import CARDS
from burgernight.games.dice.game import DICE

GAMES: Final[Mapping[str, GameDefinition]] = MappingProxyType({game.name: game for game in (DICE, CARDS)})
