"""Dealing the unseen Specials again, against the exact odds where those can be counted."""

from collections import Counter

import pytest

from burgernight.core.rng import Rng
from burgernight.core.state import CHANCE
from burgernight.games.cards.game import CARDS
from burgernight.games.cards.rules.redealing import redeal
from burgernight.games.cards.rules.specials import DealSpecial
from tests.conformance import Playthrough, random_move
from tests.envs.tables import SUBJECTS
from tests.test_conformance import ALL_CARDS

FEW_SPECIALS = [
    {"name": "Sauce", "effect": "substitute", "amount": 1, "copies": 3},
    {"name": "Tip", "effect": "bonus", "amount": 1, "copies": 1},
    {"name": "Rush", "effect": "draw", "amount": 1, "copies": 2},
]


def is_hidden(state, seat):
    return isinstance(state.table.step, DealSpecial) and state.table.step.seat != seat


def choices(state):
    return dict(state.chance_outcomes()) if state.actor == CHANCE else dict.fromkeys(state.legal_actions(), 1)


def exact_odds(start, moves, seat):
    """Every legal history that looks the same to the seat, with its chance, by trying them all on the rules."""
    worlds = [((), start.copy(), 1.0)]
    for move in moves:
        following = []
        for past, state, chance in worlds:
            weights = choices(state)
            for option in weights if is_hidden(state, seat) else weights.keys() & {move}:
                twin = state.copy()
                twin.push(option)
                share = weights[option] / sum(weights.values()) if state.actor == CHANCE else 1
                following.append(((*past, option), twin, chance * share))
        worlds = following
    whole = sum(chance for *_, chance in worlds)
    return {past: chance / whole for past, _, chance in worlds}


def short_history(seed, steps):
    start = CARDS.setup(2, deck={"cards": ALL_CARDS, "specials": FEW_SPECIALS}).start()
    state, rng, moves = start.copy(), Rng(seed), []
    while len(moves) < steps and not state.over:
        moves.append(random_move(state, rng))
        state.push(moves[-1])
    return start, moves


@pytest.mark.parametrize("seed", range(6))
def test_deals_come_as_often_as_chance_makes_them(seed):
    start, moves = short_history(seed, 70)
    odds, rng, count = exact_odds(start, moves, 0), Rng(seed), 300
    found = Counter(tuple(redeal(start, moves, 0, rng)) for _ in range(count))
    assert found.keys() <= odds.keys()
    for past, chance in odds.items():
        assert found[past] / count == pytest.approx(chance, abs=4 * (chance * (1 - chance) / count) ** 0.5 + 1 / count)


def test_the_true_deal_makes_no_difference():
    start, moves = short_history(0, 70)
    worlds = list(exact_odds(start, moves, 0))
    assert len(worlds) > 1
    assert len({tuple(redeal(start, list(world), 0, Rng(1))) for world in worlds}) == 1


@pytest.mark.parametrize("seats", [2, 5])
@pytest.mark.parametrize("name", ["cards", "cards-strong-specials", "cards-smallest-deck"])
def test_every_move_stays_legal_and_only_hidden_ones_change(name, seats):
    game, rng = Playthrough(SUBJECTS[name], seats, seats), Rng(0)
    moves = [move for _, move in game.steps]
    for length in range(len(moves), 0, -13):
        seat, state = length % seats, game.setup.start()
        for move, true_move in zip(redeal(game.states[0], moves[:length], seat, rng), moves[:length], strict=True):
            assert move in choices(state)
            assert move == true_move or is_hidden(state, seat)
            state.push(move)
