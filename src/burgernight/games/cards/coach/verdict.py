"""The review of a finished game. Each decision is judged by what its player could know at the time."""

from collections.abc import Callable
from itertools import pairwise
from typing import Final, TypeVar

from burgernight.core.coach import Progress
from burgernight.core.history import MatchHistory
from burgernight.core.reviewing import MAX_LESSONS, ReviewedTurn, ReviewSheet
from burgernight.core.rng import Rng
from burgernight.core.shapes import Review, ReviewPoint
from burgernight.core.state import win_shares
from burgernight.games.cards.bots.network.opinions import quick_opinions, winning_chances
from burgernight.games.cards.coach.retracing import Uncovering, retrace, turn_words
from burgernight.games.cards.coach.slips import enter_slips, rate_choices

T = TypeVar("T")
U = TypeVar("U")

# How many slips a review looks for, shared among the seats. Each takes a search.
_SLIPS: Final = 12
# With how many other ways that the cards might have come a draw is compared.
_OTHER_DRAWS: Final = 6
# So many positions are judged at once, which bounds the memory that a long game takes.
_BATCH: Final = 50
_LUCK_SHARE: Final = 0.2
_QUICK_SHARE: Final = 0.4


def verdict(match: MatchHistory, progress: Progress) -> Review:
    sheet, game, seats = ReviewSheet(match), retrace(match), match.state.seats
    graph: list[ReviewPoint] = [
        {"move": turn.move, "turn": turn.state.turn - turn.state.over, "chances": chances}
        for turn, chances in zip(
            game.turns, _in_batches(winning_chances, [turn.state for turn in game.turns]), strict=True
        )
    ]
    graph[-1]["chances"] = win_shares(match.winners(), seats)
    for turn, (first, last) in zip(game.turns, pairwise(graph), strict=False):
        sheet.add_turn(ReviewedTurn(first, last, turn.state.table.seat, turn_words(turn)))
    for seat, state in game.resignations:
        sheet.add_error(seat, winning_chances([state])[0][seat])
    for draw, luck in zip(game.draws, _luck(game.draws), strict=True):
        sheet.add_luck(draw.seat, luck)
    progress(_LUCK_SHARE)
    rated = rate_choices(game.choices, _in_batches(quick_opinions, [choice.view for choice in game.choices]))
    for seat in range(seats):
        progress(_QUICK_SHARE + (1 - _QUICK_SHARE) * seat / seats)
        own = [each for each in rated if each.choice.view.actor == seat]
        enter_slips(sheet, seat, own, max(MAX_LESSONS, _SLIPS // seats))
    progress(1)
    return sheet.review(False, graph)


def _luck(draws: list[Uncovering]) -> list[float]:
    """What came up, against what else might have. So luck averages nothing, however the judge errs."""
    rng, states = Rng(0), []
    for draw in draws:
        others = [draw.before.copy() for _ in range(_OTHER_DRAWS)]
        for other in others:
            other.settle(rng)
        states += [draw.after, *others]
    chances, lucks = iter(_in_batches(winning_chances, states)), []
    for draw in draws:
        real, *possible = (next(chances)[draw.seat] for _ in range(1 + _OTHER_DRAWS))
        lucks.append(real - sum(possible) / _OTHER_DRAWS)
    return lucks


def _in_batches(judge: Callable[[list[T]], list[U]], positions: list[T]) -> list[U]:
    return [found for first in range(0, len(positions), _BATCH) for found in judge(positions[first : first + _BATCH])]
