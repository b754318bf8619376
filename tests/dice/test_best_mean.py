"""The rules give the best mean score of a turn, from a separate solver. Any slip in a turn's rules would move it."""

import pytest

from burgernight.core.state import CHANCE
from burgernight.games.dice.rules.play import ROLL, STOP
from tests.dice.kitchen import Kitchen

# Far beyond where rolling on pays, so the cap changes no digit that is compared.
ALWAYS_STOP_AT = 120


def test_the_best_mean_is_6_0811400527():
    start = Kitchen().play("roll").match.state
    rolls = {}
    for roll, _ in start.chance_outcomes():
        alike = "".join(sorted(start.outcome_text(roll).replace("6", "1")))
        rolls.setdefault(alike, []).append(roll)
    known = {}

    def after(state, move):
        twin = state.copy()
        twin.push(move)
        return twin

    def worth(state):
        if state.turn:
            return state.totals[0]
        if state.actor == CHANCE:
            stand = [same for text, same in rolls.items() if "1" in text or not state.first_roll]
            return sum(len(same) * worth(after(state, same[0])) for same in stand) / sum(map(len, stand))
        if STOP not in state.legal_actions():
            return max(worth(after(state, action)) for action in state.legal_actions())
        # The four fillings are alike, so only their number matters.
        key = (state.open < 0, state.open.bit_count(), len(state.waste), state.noted, state.closed_points)
        if key not in known:
            rolling = worth(after(state, ROLL)) if state.points() < ALWAYS_STOP_AT else 0
            known[key] = max(rolling, worth(after(state, STOP)))
        return known[key]

    assert worth(start) == pytest.approx(6.0811400527, abs=1e-10)
