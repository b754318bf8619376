"""The review of a finished game. Each decision is judged by what its player could know at the time."""

from typing import Final

from burgernight.core.coach import Progress, open_accounts, review_json
from burgernight.core.match import Match
from burgernight.core.rng import Rng
from burgernight.core.state import CHANCE, win_shares
from burgernight.core.text import Json
from burgernight.games.cards.coach.words import move_words, reason_against
from burgernight.games.cards.forecast import forecast
from burgernight.games.cards.notation import action_text
from burgernight.games.cards.playout import playout
from burgernight.games.cards.state import CardsState, CardsView
from burgernight.search.halving import Trials, best_action

_ITERATIONS_TO_SUSPECT: Final = 30
_TRIALS_TO_CONFIRM: Final = 24
_SMALLEST_COST: Final = 0.005
_STANDARD_ERRORS: Final = 2


def verdict(match: Match, progress: Progress) -> Json:
    """What a turn did to its player's chance is luck, apart from what that player's decisions gave up."""
    players = open_accounts(match)
    state = match.setup.start()
    assert isinstance(state, CardsState)
    graph: list[Json] = []
    decisions: list[Json] = []
    for played, text in enumerate(match.moves):
        move, seat = state.read_move(text), state.actor
        if seat != CHANCE:
            if state.turn == len(graph):
                graph.append({"move": played, "turn": state.turn, "chances": forecast(state)})
            if mistake := _mistake(state.view(seat), move, Rng(played)):
                players[seat]["error"] += mistake["cost"]
                if seat not in match.resigned:
                    decisions.append(
                        {
                            "move": played,
                            "turn": state.turn,
                            "own_turn": state.turn // state.seats,
                            "seat": seat,
                            **mistake,
                        }
                    )
        state.push(move)
        progress((played + 1) / len(match.moves))
    winners = match.winners()
    result = win_shares(winners, state.seats)
    graph.append({"move": len(match.moves), "turn": state.turn - 1, "chances": result})
    for seat, player in enumerate(players):
        own_turns = range(seat, len(graph) - 1, state.seats)
        gained = sum(graph[turn + 1]["chances"][seat] - graph[turn]["chances"][seat] for turn in own_turns)
        player["luck"] = gained + player["error"]
    return review_json(False, players, graph, decisions)


def _mistake(view: CardsView, action: int, rng: Rng) -> Json | None:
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
    table = view.table
    return {
        "played": action_text(table.deck, action),
        "played_words": move_words(table, action),
        "best": action_text(table.deck, better),
        "best_words": move_words(table, better),
        "cost": cost,
        "why": reason_against(view, action, better),
    }
