"""A hint: the expert's move, and one sentence of why."""

from typing import Final

from burgernight.core.errors import BadInput
from burgernight.core.rng import Rng
from burgernight.core.shapes import Hint
from burgernight.core.text import phrase
from burgernight.games.cards.bots.expert import ITERATIONS, search
from burgernight.games.cards.coach.words import explain, move_words, reason
from burgernight.games.cards.rules.notation import action_text
from burgernight.games.cards.rules.state import CardsSeatView

_MOST_SECONDS: Final = 1.5


def advice(view: CardsSeatView) -> Hint:
    if not view.legal_actions:
        raise BadInput(phrase("coach.no_move"))
    # Seeded by the View, so that asking twice gives the same answer.
    best, trials = search(view, Rng(str(view.to_json())), ITERATIONS, _MOST_SECONDS)
    chances = {}
    if trials.results[best]:
        for action in view.legal_actions:
            behind = max(0.0, trials.lead(best, action)[0])
            chances[action_text(view.table.deck, action)] = max(0.0, trials.mean(best) - behind)
    return {
        "action": action_text(view.table.deck, best),
        "words": move_words(view.table, best),
        "why": reason(view, best),
        "exact": False,
        "chances": chances,
        "bust": None,
        "marks": explain(view, best).marks,
    }
