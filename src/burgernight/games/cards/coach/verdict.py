"""The review of a finished game. Each decision is judged by what its player could know at the time."""

from typing import Final

from burgernight.core.coach import Progress
from burgernight.core.history import MatchHistory, Resignation
from burgernight.core.reviewing import ReviewedTurn, Tally
from burgernight.core.rng import Rng
from burgernight.core.shapes import Mistake, Review, ReviewPoint
from burgernight.core.state import CHANCE, win_shares
from burgernight.core.text import phrase
from burgernight.games.cards.bots.forecast import forecast
from burgernight.games.cards.bots.playout import playout
from burgernight.games.cards.coach.words import explain, move_words
from burgernight.games.cards.rules.notation import action_text
from burgernight.games.cards.rules.state import CardsSeatView, CardsState
from burgernight.search.halving import Trials, best_action

_ITERATIONS_TO_SUSPECT: Final = 30
_TRIALS_TO_CONFIRM: Final = 24
_SMALLEST_COST: Final = 0.005
_STANDARD_ERRORS: Final = 2


def verdict(match: MatchHistory, progress: Progress) -> Review:
    """What a turn did to its player's chance is luck, apart from what that player's decisions gave up."""
    tally = Tally(match)
    state = match.start()
    assert isinstance(state, CardsState)
    graph: list[ReviewPoint] = []
    # The forecast holds only at the start of a turn, so a resignation is priced there.
    began, played = state.copy(), 0
    for step in [*match.history(), None]:
        if state.actor != CHANCE and state.turn == len(graph):
            chances, mover = forecast(state), began.table.seat
            graph.append({"move": played, "turn": state.turn - state.over, "chances": chances})
            if len(graph) > 1:
                tally.add_luck(mover, chances[mover] - forecast(began)[mover])
                tally.add_turn(ReviewedTurn(graph[-2], graph[-1], mover, phrase("cards.turn", seat=mover)))
            began = state.copy()
        if isinstance(step, Resignation):
            tally.add_error(step.seat, forecast(began)[step.seat] if graph else 0.0)
            state.resign(step.seat)
            began.resign(step.seat)
        elif step is not None:
            move, seat = state.read_move(step), state.actor
            racing = seat != CHANCE and not state.has_resigned(seat)
            if racing and (mistake := _mistake(state.view(seat), move, Rng(played))):
                tally.add_error(seat, mistake["cost"])
                tally.add_luck(seat, mistake["cost"])
                tally.add_choice(seat, played, state.turn, 1, mistake["cost"])
                turn, own_turn = state.turn, state.turn // state.seats
                tally.add_slip(
                    {"move": played, "turn": turn, "own_turn": own_turn, "seat": seat, "times": 1, **mistake},
                    (turn, mistake["best"]),
                )
            state.push(move)
            played += 1
            progress(played / len(match.moves))
    graph[-1]["chances"] = win_shares(match.winners(), state.seats)
    return tally.review(False, graph)


def _mistake(view: CardsSeatView, action: int, rng: Rng) -> Mistake | None:
    """A quick search names a suspect. Fresh trials then price it, since the best of many noisy ones looks too good."""
    better = best_action(Trials(view, playout, rng), action, _ITERATIONS_TO_SUSPECT)
    if better == action:
        return None
    trials = Trials(view, playout, rng)
    for _ in range(_TRIALS_TO_CONFIRM):
        trials.add([action, better])
    cost, error = trials.lead(better, action)
    if cost < max(_SMALLEST_COST, _STANDARD_ERRORS * error):
        return None
    table, (why, marks) = view.table, explain(view, better, action)
    return {
        "played": action_text(table.deck, action),
        "played_words": move_words(table, action),
        "best": action_text(table.deck, better),
        "best_words": move_words(table, better),
        "cost": cost,
        "why": why,
        "marks": marks,
    }
