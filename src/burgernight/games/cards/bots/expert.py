"""The Big Fat Burger bot that searches."""

from typing import Final

from burgernight.core.rng import Rng
from burgernight.games.cards.bots.playout import playout
from burgernight.games.cards.bots.tactics import sensible_action
from burgernight.games.cards.rules.state import CardsSeatView
from burgernight.search.halving import Trials, best_action

ITERATIONS: Final = 250
# A turn has about five decisions, and may have many more.
_SHARE_OF_TIME_LEFT: Final = 0.25


def search(view: CardsSeatView, rng: Rng, iterations: int, seconds: float | None) -> tuple[int, Trials]:
    trials, usual = Trials(view, playout, rng), sensible_action(view.table, view.hand, view.legal_actions)
    return best_action(trials, usual, iterations, seconds), trials
