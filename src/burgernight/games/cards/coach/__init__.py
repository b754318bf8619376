"""The Big Fat Burger coach. All its figures are estimates, from the search that `expert` uses."""

from burgernight.core.coach import Coach, Progress
from burgernight.core.match import Match
from burgernight.core.state import SeatView
from burgernight.core.text import Json
from burgernight.games.cards.coach.advice import advice
from burgernight.games.cards.coach.verdict import verdict
from burgernight.games.cards.rules.state import CardsSeatView


class CardsCoach(Coach):
    def hint(self, view: SeatView) -> Json:
        assert isinstance(view, CardsSeatView)
        return advice(view)

    def review(self, match: Match, progress: Progress | None = None) -> Json:
        return verdict(match, progress or (lambda share: None))
