"""The Big Fat Burger bots that play by rules of thumb. They are never compiled, so that anyone can subclass them."""

from burgernight.core.bot import Bot
from burgernight.core.state import View
from burgernight.games.cards.bots.tactics import easy_action, sensible_action
from burgernight.games.cards.rules.state import CardsView


class EasyBot(Bot):
    """Collects what its own Orders need and serves them, but plans nothing and seldom plays a Special."""

    def choose(self, view: View) -> int:
        assert isinstance(view, CardsView)
        return easy_action(view.table, view.legal_actions, self.rng)


class NormalBot(Bot):
    """Works towards its best Orders, times its Specials, and gets in the others' way."""

    def choose(self, view: View) -> int:
        assert isinstance(view, CardsView)
        return sensible_action(view.table, view.hand, view.legal_actions)
