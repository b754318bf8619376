import os

import numpy as np
import pytest

from burgernight.games.dice.solver import cache
from burgernight.games.dice.solver.duel import Duel
from burgernight.games.dice.solver.graph import TurnGraph, turn_graph
from tests.solver.tables import solved

NUMBERS = np.linspace(0, 1, 100)


@pytest.fixture
def folder(monkeypatch, tmp_path):
    monkeypatch.setenv("BURGERNIGHT_CACHE_DIR", str(tmp_path))
    return tmp_path / "dice"


def had_to_solve(name="table", graph=None):
    solves = []
    numbers = cache.remembered(graph or turn_graph(4, False), name, 100, lambda: solves.append(1) or NUMBERS)
    assert (numbers == NUMBERS).all()
    return bool(solves)


def test_a_second_solve_is_read_back_with_no_progress(folder):
    solver, first, second = solved(target=12), [], []
    cold, warm = Duel(solver.graph, solver.rules, first.append), Duel(solver.graph, solver.rules, second.append)
    assert (first == sorted(first), first[-1], second) == (True, 1, [])
    assert (warm.first_player, warm.error_bound) == (cold.first_player, cold.error_bound)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-8],
        lambda data: data + b"\0" * 8,
        lambda data: bytes(len(data)),
        lambda data: data[:500] + bytes([data[500] ^ 1]) + data[501:],
    ],
)
def test_a_damaged_file_is_rebuilt(folder, damage):
    assert had_to_solve()
    (file,) = folder.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert [had_to_solve(), had_to_solve()] == [True, False]


def test_a_file_from_another_release_is_rebuilt(folder, monkeypatch):
    assert had_to_solve()
    monkeypatch.setattr(cache, "__version__", "999")
    assert [had_to_solve(), had_to_solve()] == [True, False]


def test_a_file_from_other_rules_is_rebuilt(folder):
    assert had_to_solve()
    changed = TurnGraph(5, False)
    changed.bust_at, changed.depth = 4, turn_graph(4, False).depth
    assert had_to_solve(graph=changed)
    assert len(list(folder.iterdir())) == 1


def test_a_file_under_another_name_is_not_trusted(folder):
    assert had_to_solve("one")
    (file,) = folder.iterdir()
    file.rename(file.with_name(file.name.replace("one", "two")))
    assert had_to_solve("two")


def test_a_folder_that_cannot_be_made_only_costs_time(folder):
    folder.write_text("in the way")
    assert [had_to_solve(), had_to_solve()] == [True, True]
    assert folder.read_text() == "in the way"


def test_a_failed_write_leaves_no_draft(folder):
    (folder / "table-4-at-risk.solved").mkdir(parents=True)
    assert had_to_solve()
    assert len(list(folder.iterdir())) == 1


def test_the_least_recently_used_files_make_room(folder, monkeypatch):
    monkeypatch.setattr(cache, "MAX_CACHE_BYTES", 2000)
    for age, name in enumerate(["used", "unused"]):
        had_to_solve(name)
        os.utime(next(folder.glob(f"{name}-*")), (age, age))
    (folder / "notes.txt").write_text("x" * 5000)
    assert not had_to_solve("used")
    assert had_to_solve("new")
    assert sorted(file.name.split("-")[0] for file in folder.iterdir()) == ["new", "notes.txt", "used"]
