"""The card `expert` against OpenSpiel's ISMCTS, in games for two.

    python bench/ismcts.py (--seconds 1.5 | --iterations 250) [--games 100] [--rollouts 1] [--policy random]

It needs the extra `rl`, and the goal (70% at equal time) is for the compiled build. With --seconds, each side's
number of iterations is steered so that it thinks for that much processor time in an average game.

The search is OpenSpiel's Python ISMCTSBot, since its C++ one cannot resample a game that is written in Python. So that
it loses no time in the adapter, it plays its rollouts in our compiled loop and samples hands as `expert` does.
"""

import argparse
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

from burgernight.core.build import build_name
from burgernight.core.episode import payoffs
from burgernight.core.loop import play_out
from burgernight.core.rng import Rng
from burgernight.envs import register_open_spiel
from burgernight.games.cards.bots.learned import ExpertCardsBot
from burgernight.games.cards.game import CARDS
from burgernight.lab.tally import GameCounts, Tally

# Given a state and a number of iterations, chooses an action.
Search = Callable[[Any, int], int]
_FIRST_ITERATIONS = 200


class CompiledRollouts(mcts.RandomRolloutEvaluator):
    def __init__(self, count: int, policy: str) -> None:
        super().__init__(count)
        self.luck = Rng("rollouts")
        self.bots = [CARDS.bot(policy, self.luck)] * 2

    def evaluate(self, state: Any) -> list[float]:
        first = 0.0
        for _ in range(self.n_rollouts):
            ending = state.position.state.copy()
            play_out(ending, self.bots, self.luck)
            first += payoffs(ending)[0] / self.n_rollouts
        return [first, -first]


def their_search(game: Any, rollouts: int, policy: str, exploration: float) -> Search:
    evaluator, numbers, hands = CompiledRollouts(rollouts, policy), np.random.RandomState(0), Rng("hands")

    def resample(state: Any, player: int) -> Any:
        twin = state.clone()
        position = twin.position
        position.state = position.state.view(player).sample(hands)
        # The other player must recall the sampled hand, not the true one.
        imagined = str(position.state.hands[1 - player])
        for number, witness in position.witnesses.items():
            if witness != player:
                position.texts[number] = imagined
        return twin

    def search(state: Any, iterations: int) -> int:
        bot = ismcts.ISMCTSBot(game, evaluator, exploration, iterations, random_state=numbers)
        bot.set_resampler(resample)
        return int(bot.step(state))

    return search


def our_search(level: str) -> Search:
    rng = Rng(level)

    def search(state: Any, iterations: int) -> int:
        bot = ExpertCardsBot(rng, iterations) if level == "expert" else CARDS.bot(level, rng)
        return bot.choose(state.position.state.view(state.current_player()))

    return search


class Side:
    def __init__(self, search: Search, iterations: int | None, seconds: float | None) -> None:
        self.search, self.each, self.allowed = search, iterations or _FIRST_ITERATIONS, seconds
        self.games = self.decisions = self.iterations = 0
        self.seconds = 0.0

    def choose(self, state: Any) -> int:
        legal = state.legal_actions()
        if len(legal) == 1:
            return int(legal[0])
        began = time.process_time()
        action = self.search(state, self.each)
        self.seconds += time.process_time() - began
        self.iterations += self.each
        self.decisions += 1
        return action

    def end_game(self) -> None:
        self.games += 1
        if self.allowed:
            # Time that it has saved or overspent is made up over the next ten games.
            next_game = self.allowed + (self.allowed * self.games - self.seconds) / 10
            self.each = max(2, round(next_game * self.iterations / self.seconds * self.games / self.decisions))


def play(game: Any, sides: list[Side], luck: Rng) -> list[float]:
    state = game.new_initial_state()
    while not state.is_terminal():
        if state.is_chance_node():
            table = state.position.state
            state.apply_action(table.outcome_at(luck.below(table.ticket_count())))
        else:
            state.apply_action(sides[state.current_player()].choose(state))
    for side in sides:
        side.end_game()
    return list(state.returns())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    budget = parser.add_mutually_exclusive_group(required=True)
    budget.add_argument("--seconds", type=float)
    budget.add_argument("--iterations", type=int)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--rollouts", type=int, default=1, help="how many ISMCTS plays in an iteration")
    parser.add_argument("--policy", choices=["random", "normal"], default="random", help="who plays those rollouts")
    parser.add_argument("--exploration", type=float, default=1.0, help="its UCT constant, for returns from -1 to 1")
    parser.add_argument("--bot", choices=list(CARDS.bots), default="expert", help="who plays for us")
    options = parser.parse_args()
    register_open_spiel()
    game = pyspiel.load_game("burgernight_cards")
    searches = our_search(options.bot), their_search(game, options.rollouts, options.policy, options.exploration)
    ours, theirs = (Side(search, options.iterations, options.seconds) for search in searches)
    tally = Tally()
    for number in range(options.games):
        seat, counts = number % 2, GameCounts()
        returns = play(game, [theirs, ours] if seat else [ours, theirs], Rng(number))
        counts.add(("won",), (returns[seat] + 1) / 2)
        tally.add_game(counts)
    won = tally.share("won")
    print(f"Build: {build_name()}")
    print(f"{options.bot} won {won.value:.1%} of {options.games} games (95% interval: {won.low:.1%} to {won.high:.1%})")
    for name, side in ((options.bot, ours), ("ISMCTS", theirs)):
        each = f"{1000 * side.seconds / side.decisions:.1f} ms and {side.iterations / side.decisions:,.0f} iterations"
        print(f"{name}: {each} a decision, {side.seconds / side.games:.2f} s a game")


if __name__ == "__main__":
    main()
