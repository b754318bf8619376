"""Why a puzzle's answer is right. The coach looks no further than a move, and here the whole turn is known."""

from typing import NamedTuple

from burgernight.core.coach import Reason
from burgernight.core.puzzles import Steps, after, after_texts, lead, move_name, split_moves
from burgernight.core.shapes import Phrase
from burgernight.core.text import phrase
from burgernight.games.cards.coach import marks
from burgernight.games.cards.coach.drawbacks import drawback, of_serving
from burgernight.games.cards.coach.needs import name, value
from burgernight.games.cards.coach.words import explain
from burgernight.games.cards.rules import actions as a
from burgernight.games.cards.rules import piles
from burgernight.games.cards.rules.state import CardsState
from burgernight.games.cards.rules.tabletop import Tabletop


class _Serving(NamedTuple):
    table: Tabletop  # just before it
    space: int


def reason_for_answer(state: CardsState, steps: Steps, rest: list[str], obvious: list[str]) -> Reason:
    """`rest` is how the turn goes on after the answer's `steps`, and `obvious` is the move that tempts."""
    seat, made, tempting = state.actor, after(state, steps), state.read_move(obvious[0])
    end = after_texts(made, rest)
    is_ahead = seat in end.winners() if end.over else lead(end, seat) >= 0
    if end.table.last_round and not state.table.last_round and is_ahead:
        return Reason(_of_ending(end, seat), marks.of_move(state.table, steps[0]))
    # A Special that draws is aimed by the pile that comes next.
    aim = [made.read_move(rest[0])] if isinstance(made.table.step, piles.DrawOne) else steps[1:]
    why, marked = explain(state.view(seat), steps[0], then=aim)
    if not end.table.last_round and 0 in after(state, [tempting]).table.piles:
        why = phrase("puzzle.cards.goes_on", why=why)
    if later := _serving(made, rest):
        why = phrase("puzzle.cards.serves", why=why, seat=seat, order=name(*later))
    served, instead = later or _serving(state, split_moves(move_name(state, steps))), _serving(state, obvious)
    if served and instead:
        against = of_serving(*instead, value(*served) + served.table.extra_dollars)
    else:
        against = None if tempting == steps[0] else drawback(state.table, tempting, steps[0])
    return Reason(phrase("cards.coach.both", first=why, second=against) if against else why, marked)


def _of_ending(end: CardsState, seat: int) -> Phrase:
    dollars, ahead_by = end.scores()[seat], lead(end, seat)
    key = ("wins" if ahead_by else "ties") if end.over else "ends"
    return phrase(f"puzzle.cards.{key}", seat=seat, dollars=dollars, best=dollars - ahead_by)


def _serving(state: CardsState, moves: list[str]) -> _Serving | None:
    """The Order that these moves serve, if any."""
    for played, text in enumerate(moves):
        if text.startswith("fulfil "):
            before = after_texts(state, moves[:played])
            return _Serving(before.table, a.verb_and_target(before.read_move(text))[1])
    return None
