"""The Big Fat Burger coach. All its figures are estimates, from the network and the search that `expert` uses.

Its judge needs NumPy and its words do not, so the judge is imported when it is first asked.
"""

from burgernight.core.coach import Coach, Progress
from burgernight.core.history import MatchHistory
from burgernight.core.shapes import Hint, Review
from burgernight.core.state import SeatView
from burgernight.games.cards.rules.state import CardsSeatView


class CardsCoach(Coach):
    def load(self) -> None:
        from burgernight.games.cards.bots.network.opinions import bundled_network

        bundled_network()

    def hint(self, view: SeatView) -> Hint:
        from burgernight.games.cards.coach.advice import advice

        assert isinstance(view, CardsSeatView)
        return advice(view)

    def review(self, match: MatchHistory, progress: Progress | None = None) -> Review:
        from burgernight.games.cards.coach.verdict import verdict

        return verdict(match, progress or (lambda share: None))
