"""The Big Fat Burger coach. All its figures are estimates, from the search that `expert` uses."""

from burgernight.core.coach import Coach, Progress
from burgernight.core.history import MatchHistory
from burgernight.core.shapes import Hint, Review
from burgernight.core.state import SeatView
from burgernight.games.cards.coach.advice import advice
from burgernight.games.cards.coach.verdict import verdict
from burgernight.games.cards.rules.state import CardsSeatView


class CardsCoach(Coach):
    def hint(self, view: SeatView) -> Hint:
        assert isinstance(view, CardsSeatView)
        return advice(view)

    def review(self, match: MatchHistory, progress: Progress | None = None) -> Review:
        return verdict(match, progress or (lambda share: None))
