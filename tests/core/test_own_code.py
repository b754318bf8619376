"""What people build on the package works the same in the compiled build: their own game, their own bot, copies."""

import copy
import pickle

import numpy as np
import pytest

from burgernight.core.bot import BotPolicy, RandomBot
from burgernight.core.game import GameDefinition
from burgernight.core.loop import play_out
from burgernight.core.match import Match
from burgernight.core.players import Player
from burgernight.core.rng import Rng
from burgernight.core.state import NOBODY, GameState, SeatView
from burgernight.games import GAMES
from burgernight.games.cards.bots.simple import NormalCardsBot

COPIERS = pytest.mark.parametrize("copier", [copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))])


class Nim(GameState):
    """Take one or two sticks. Whoever takes the last one wins."""

    def __init__(self, sticks):
        super().__init__(2)
        self.sticks = sticks

    def legal_actions(self):
        return [1, 2][: self.sticks]

    def push(self, move):
        self.note("took", self.actor, move)
        self.sticks -= move
        self.turn += 1
        self.actor = self.turn % 2 if self.sticks else NOBODY

    def copy(self):
        return copy.deepcopy(self)

    def view(self, seat):
        return NimView(seat, self.legal_actions(), self.copy())

    def scores(self):
        return [self.turn % 2, 1 - self.turn % 2]

    def action_count(self):
        return 3

    def action_text(self, action):
        return f"take {action}"


class NimView(SeatView):
    __slots__ = ("table",)

    def __init__(self, seat, legal_actions, table):
        super().__init__(seat, legal_actions)
        self.table = table

    def sample(self, rng):
        return self.table.copy()


class Perfect(BotPolicy):
    def __init__(self):
        self.rng = np.random.default_rng(1)
        self.seen = []

    def choose(self, view):
        self.seen.append(view.table.sticks)
        return np.int64(view.table.sticks % 3 or 1)


NIM = GameDefinition("nim", "Nim", range(2, 3), lambda setup: Nim(10), {"random": RandomBot})


def test_a_third_game_is_played_by_a_bot_with_its_own_attributes():
    state, bot = NIM.setup(2).start(), Perfect()
    play_out(state, [bot, NIM.bot("random", Rng(1))], Rng(1))
    assert (state.winners(), bot.seen[0], len(bot.seen)) == ([0], 10, 4)


def test_a_third_game_can_be_played_as_a_match():
    match = Match(NIM.setup(2), [Player("Ann"), Player("Bo")])
    assert match.play("Take 2") == [("took", 0, 2, 0, 0)]
    match.play("take 1")
    assert match.state_after(1).sticks == 8


@COPIERS
def test_a_copy_keeps_the_attributes_of_a_subclass(copier):
    view = copier(Nim(7).view(0))
    assert (view.seat, view.legal_actions, view.table.sticks, view.table.seats) == (0, [1, 2], 7, 2)


def test_a_bundled_bot_can_be_subclassed():
    class Counting(NormalCardsBot):
        choices = 0

        def choose(self, view):
            self.choices += 1
            return super().choose(view)

    bot = Counting(Rng(1))
    assert play_out(GAMES["cards"].setup(2).start(), [bot, bot], Rng(1)) > bot.choices > 0


@pytest.mark.parametrize("name", GAMES)
def test_a_random_bot_plays_the_same_with_a_view_as_without(name):
    class Looking(RandomBot):
        pass

    def play(bot):
        state = GAMES[name].setup(3).start()
        return play_out(state, [bot(Rng(seat)) for seat in range(3)], Rng(1)), state.view(0).to_json()

    assert play(Looking) == play(RandomBot)


@COPIERS
@pytest.mark.parametrize("name", GAMES)
def test_a_copied_state_view_and_bot_carry_on_alike(name, copier):
    state, bot = GAMES[name].setup(3).start(), GAMES[name].bot("easy", Rng(1))
    for _ in range(40):
        state.settle(bot.rng)
        state.push(bot.choose(state.view(state.actor)))
    twin, view, twin_bot = copier((state, state.view(0), bot))
    assert view.to_json() == view.sample(Rng(1)).view(0).to_json() == state.view(0).to_json()
    assert play_out(twin, [twin_bot] * 3, Rng(2)) == play_out(state, [bot] * 3, Rng(2))
    assert twin.view(1).to_json() == state.view(1).to_json()


def test_a_limit_beyond_a_machine_word_scales_the_same_number():
    assert Rng(1).below(1 << 100) >> 90 == Rng(1).below(1 << 32) >> 22 == Rng(1).below(1 << 10)
