"""What the bundled network thinks: all that the bots, the coach and the puzzles ask of it."""

import math
from typing import NamedTuple

from burgernight.core.rng import Rng
from burgernight.games.cards.bots.network.judge import WeighedOptions, judge_for
from burgernight.games.cards.bots.network.layers import bundled_network as bundled_network
from burgernight.games.cards.bots.network.search import Playouts, Search
from burgernight.games.cards.rules.state import CardsSeatView, CardsState


class Opinion(NamedTuple):
    """Of each legal action."""

    best: int
    chances: dict[int, float]  # of winning, for the seat that is to act
    worth: dict[int, float]  # that chance, and a little for money. `best` has the most.


def quick_actions(views: list[CardsSeatView]) -> list[int]:
    """With no search. The Views are of one kind of table, and many at once cost far less each."""
    first = _first_look(views, every=False)
    return [first.action(game) for game in range(len(views))]


def searched_action(view: CardsSeatView, rng: Rng, iterations: int, seconds: float | None) -> int:
    first = _first_look([view], every=False)
    search = Search(judge_for(view.table), bundled_network(), view, first, rng)
    search.run(iterations, seconds)
    return first.options.moves[search.best][0]


def quick_opinions(views: list[CardsSeatView]) -> list[Opinion]:
    """With no search, as for `quick_actions`."""
    if not views:
        return []
    first = _first_look(views, every=True)
    return [_opinion(first, game, best, first.worth, first.chances) for game, best in enumerate(first.best)]


def deep_opinion(view: CardsSeatView, iterations: int) -> Opinion:
    """The same View always gets the same answer."""
    first = _first_look([view], every=True)
    search = Search(judge_for(view.table), bundled_network(), view, first, Rng(str(view.to_json())))
    search.run(iterations)
    return _opinion(first, 0, search.best, *search.ratings.tolist())


def winning_chances(states: list[CardsState]) -> list[list[float]]:
    """By state and seat. Each seat's chance is judged with its own hand in sight."""
    if not states:
        return []
    seats = states[0].seats
    seen = [(state, seat) for state in states for seat in range(seats)]
    estimates = judge_for(states[0].table).estimate(bundled_network(), seen)
    own = estimates.for_viewers()[1].reshape(-1, seats).astype(float)
    own *= [[not state.has_resigned(seat) for seat in range(seats)] for state in states]
    chances: list[list[float]] = (own / own.sum(1, keepdims=True).clip(1e-30)).tolist()
    return chances


def play_to_the_end(states: list[CardsState], lucks: list[int]) -> None:
    """With no search. Like numbers in `lucks`, which are under 2**30, give like cards."""
    if states:
        Playouts(judge_for(states[0].table), bundled_network()).play(states, lucks, math.inf)


def _first_look(views: list[CardsSeatView], every: bool) -> WeighedOptions:
    # Any sample will do, since the judge looks at no hidden card.
    rng = Rng(0)
    return judge_for(views[0].table).weigh(bundled_network(), [view.sample(rng) for view in views], every)


def _opinion(first: WeighedOptions, game: int, best: int, worth: list[float], chances: list[float]) -> Opinion:
    """An action is as good as the best way to finish it."""
    moves = first.options.moves
    ways = {moves[option][0]: option for option in [*sorted(first.offered[game], key=worth.__getitem__), best]}
    return Opinion(
        moves[best][0],
        {action: min(1.0, max(0.0, chances[option])) for action, option in ways.items()},
        {action: min(worth[option], worth[best]) for action, option in ways.items()},
    )
