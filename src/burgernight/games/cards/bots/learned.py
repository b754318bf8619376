"""The bot that plays by the network, with no search."""

from typing import ClassVar

from burgernight.core.bot import BotPolicy
from burgernight.core.state import SeatView
from burgernight.games.cards.rules.state import CardsSeatView


class LearnedCardsBot(BotPolicy):
    """Takes the action that leads to the position which the network likes best."""

    # It thinks quickly, but in the app only the worker for slow bots has NumPy.
    slow: ClassVar[bool] = True

    def choose(self, view: SeatView) -> int:
        from burgernight.games.cards.bots.network.judge import judge_for
        from burgernight.games.cards.bots.network.layers import bundled_network

        assert isinstance(view, CardsSeatView)
        if len(view.legal_actions) == 1:
            return view.legal_actions[0]
        # Any sample will do, since the judge looks at no hidden card.
        return judge_for(view.table).weigh(bundled_network(), [view.sample(self.rng)]).action(0)
