"""A third game needs only its rules, its text and a line in the registry."""

import json
import sys
from pathlib import Path
from types import MappingProxyType

import pytest

import burgernight
from burgernight.core.text import catalogue
from burgernight.games import GAMES
from tests.cli.conftest import run  # noqa: F401
from tests.conformance import CHECKS, Playthrough, Subject
from tests.third_game.last_fry import FRY


def swap_registry(old, new):
    for name, module in list(sys.modules.items()):
        if name.startswith("burgernight.") and vars(module).get("GAMES") is old:
            module.GAMES = new


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    """As if games/__init__.py listed it. The real registry never changes."""
    for key, text in json.loads(Path(__file__).with_name("fry.json").read_text("utf-8")).items():
        monkeypatch.setitem(catalogue(), key, text)
    with_fry = MappingProxyType({**GAMES, FRY.name: FRY})
    swap_registry(GAMES, with_fry)
    yield
    swap_registry(with_fry, GAMES)


def count_fries(state):
    assert 0 <= state.view(None).to_json()["fries"] <= 15 - state.turn


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
@pytest.mark.parametrize("seats", FRY.seats)
def test_conformance(seats, check):
    for seed in range(3):
        check(Playthrough(Subject(FRY, count_fries), seats, seed))


def test_the_library_has_it():
    class Greedy:
        def choose(self, view):
            return view.legal_moves[-1]

    game = burgernight.Game("fry", 3, seed=1)
    assert str(game).startswith("fries: 15\nappetite: ")
    with pytest.raises(burgernight.IllegalMove, match="Eat at least 1 fry"):
        game.play("eat 0")
    game.play_out([Greedy, "random", Greedy])
    assert burgernight.Game.from_record(game.record()).winners == game.winners != []


def test_the_commands_have_it(run):  # noqa: F811
    played = run("play", "fry", "--players=Ann,bot:random", "--rule=fries=9", "--record=fry.json", stdin="e1\n" * 9)
    assert "Ann eats a fry." in played.out
    assert run("replay", "fry.json", "--json").json()["over"]
    assert run("simulate", "fry", "--bots=random,random", "--games=9", "--workers=1", "--json").json()["games"] == 9
