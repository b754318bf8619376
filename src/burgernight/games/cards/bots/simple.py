"""The Big Fat Burger bots that play by rules of thumb. They are never compiled, so that anyone can subclass them."""

from burgernight.core.bot import BotPolicy
from burgernight.core.state import SeatView
from burgernight.games.cards.bots.tactics import easy_action, sensible_action
from burgernight.games.cards.rules.state import CardsSeatView


class EasyCardsBot(BotPolicy):
    """Collects what its own Orders need and serves them, but plans nothing and seldom plays a Special."""

    def choose(self, view: SeatView) -> int:
        assert isinstance(view, CardsSeatView)
        return easy_action(view.table, view.legal_actions, self.rng)


class NormalCardsBot(BotPolicy):
    """Works towards its best Orders, times its Specials, and gets in the others' way."""

    def choose(self, view: SeatView) -> int:
        assert isinstance(view, CardsSeatView)
        return sensible_action(view.table, view.hand, view.legal_actions)
