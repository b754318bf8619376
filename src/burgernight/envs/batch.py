"""Many games in one call, with every player an agent."""

import secrets

import numpy as np
from numpy.typing import ArrayLike

from burgernight.core.episode import Episode
from burgernight.core.errors import IllegalMove
from burgernight.core.public import whole_seed
from burgernight.envs.env_spec import MAX_ACTIONS, DeckSource, EnvSpec, FloatRow, HouseRules, Mask
from burgernight.envs.rows import Flags, ManyGamesEnv, Numbers


class BatchEnv(ManyGamesEnv):
    """`size` games, with a row for each in every array. The arrays are kept, so each step overwrites them."""

    def __init__(
        self,
        game: str,
        players: int = 2,
        size: int = 1024,
        *,
        rules: HouseRules = None,
        deck: DeckSource = None,
        reward: str = "win",
        max_actions: int = MAX_ACTIONS,
    ) -> None:
        super().__init__(EnvSpec(game, players, rules, deck, reward), max_actions, size, "size")
        self.size, self.players = self._size, self._env_spec.players
        self._rewards = np.zeros((self.size, self.players), np.float32)
        self._done = np.zeros(self.size, np.bool_)
        # How the games that the last step finished came out. The other rows are zeros.
        self.truncated = np.zeros(self.size, np.bool_)
        self.winners = np.zeros((self.size, self.players), np.bool_)
        self.final_scores = np.zeros((self.size, self.players), np.int64)
        self._seed, self._games = secrets.randbits(64), [0] * self.size

    def reset(self, seed: int | None = None) -> tuple[FloatRow, Mask, Numbers]:
        """Begin every game anew. Returns the observations and masks of the seats that are to act, and those seats."""
        if seed is not None:
            self._seed, self._games = whole_seed(seed), [0] * self.size
        self._forget_endings()
        self._begin([self._next_episode(row) for row in range(self.size)])
        return self._observations, self._masks, self._seats

    def step(self, actions: ArrayLike) -> tuple[FloatRow, Mask, Numbers, FloatRow, Flags]:
        """Returns what `reset` does, each seat's reward, and which games are done. Their rows show the next game.

        If any action is illegal, IllegalMove names its row and the rule, and no game changes.
        """
        numbers, legal = self._read_actions(actions)
        if not legal.all():
            row = int(legal.argmin())
            raise IllegalMove(f"Row {row}, action {numbers[row]}: {self._objection(row, int(numbers[row]))}")
        self._forget_endings()
        for row in self._play(numbers, self._rewards):
            state = self._rows.episodes[row].state
            self._done[row], self.truncated[row], self.final_scores[row] = True, not state.over, state.scores()
            for seat in state.winners():
                self.winners[row, seat] = True
            self._rows.replace(row, self._next_episode(row))
        self._fill_arrays()
        return self._observations, self._masks, self._seats, self._rewards, self._done

    def _forget_endings(self) -> None:
        for array in (self._done, self.truncated, self.winners, self.final_scores):
            array.fill(0)

    def _next_episode(self, row: int) -> Episode:
        """The game that PettingZoo would deal. The rows' seeds lie far apart, so that near seeds share no game."""
        number = self._games[row]
        self._games[row] += 1
        return self._env_spec.episode(f"{self._seed + (row << 32)}:{number}", self._max_actions)
