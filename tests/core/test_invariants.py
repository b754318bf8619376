"""The invariants notice what they are there for."""

import pytest

from burgernight.core.loop import play_checked
from burgernight.core.rng import Rng
from burgernight.games import GAMES

DAMAGE = [
    ("cards", lambda state: state.table.gain(0, 0, 1), "there are 86 cards"),
    ("cards", lambda state: state.table.unseen_faces.append(1), "the unseen cards"),
    ("cards", lambda state: state.hands[0].__setitem__(0, 9), "of Secret Sauce"),
    ("cards", lambda state: state.table.hand_sizes.__setitem__(1, 9), "seat 1's hand"),
    ("cards", lambda state: state.table.free_tokens.__setitem__(0, 3), "does not have 2 Tokens"),
    ("cards", lambda state: state.table.orders.__setitem__(5, state.table.orders[0]), "in two places"),
    ("cards", lambda state: state.table.kinds_held.__setitem__(0, 0), "seat 0 has 1"),
    ("dice", lambda state: state.closed.append(1), "do not add up"),
    ("dice", lambda state: state.waste.extend([2] * 4), "after a bust"),
    ("dice", lambda state: state.totals.__setitem__(0, 3), "score sheet"),
]


@pytest.mark.parametrize(("name", "damage", "fault"), DAMAGE)
def test_damage_is_found(name, damage, fault):
    state = GAMES[name].setup(2).start()
    state.settle(Rng(1))
    assert state.fault() == ""
    damage(state)
    assert fault in state.fault()


@pytest.mark.parametrize("name", GAMES)
def test_checked_play_finds_no_fault_in_a_whole_game_and_notices_one_that_goes_on(name):
    assert play_checked(GAMES[name].setup(3).start(), Rng(1), 5000) == ""
    assert play_checked(GAMES[name].setup(3).start(), Rng(1), 20) == "the game does not end"
