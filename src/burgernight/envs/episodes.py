"""What the PettingZoo and Gymnasium environments share: a game in progress, with its luck, limit and rendering."""

import warnings
from typing import Any, Final, SupportsIndex

import numpy as np
from gymnasium.spaces import Box

from burgernight.core.errors import BadInput
from burgernight.core.public import SEEDS, View
from burgernight.core.rng import Rng
from burgernight.core.text import quote
from burgernight.envs.env_spec import EnvSpec, FloatRow
from burgernight.library.arguments import whole_number

MAX_ACTIONS: Final = 10_000
RENDER_MODES: Final = ("ansi", "human")


class Episodes:
    def __init__(self, env_spec: EnvSpec, max_actions: int, render_mode: str | None) -> None:
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise BadInput(f"render_mode must be 'ansi', 'human' or None, not {quote(render_mode)}.")
        self.render_mode = render_mode
        self._env_spec = env_spec
        self._max_actions = whole_number(max_actions, "max_actions", 1)

    def action_text(self, action: SupportsIndex) -> str:
        """The action as records write it. Empty for a number that means nothing with this deck."""
        return self._env_spec.action_text(action)

    def action_number(self, move: str) -> int:
        """The action that `action_text` spells like this, legal or not."""
        return self._env_spec.action_number(move)

    def fields(self, observation: FloatRow | dict[str, Any]) -> dict[str, FloatRow]:
        """The parts of an observation, by name and in shape."""
        return self._env_spec.fields(observation["observation"] if isinstance(observation, dict) else observation)

    def _row_space(self) -> "Box[Any]":
        return Box(*self._env_spec.bounds(), dtype=np.float32)

    def _begin(self, game_seed: str) -> None:
        self._game_seed = game_seed
        self._luck = Rng(game_seed)
        self._actions_left = self._max_actions
        self._state = self._env_spec.setup.start()
        self._state.settle(self._luck)

    def _play(self, action: int) -> None:
        self._state.push(action)
        self._state.settle(self._luck)
        self._actions_left -= 1

    def _view(self, seat: int) -> View:
        seed = Rng(f"{self._game_seed} view {self._actions_left}").below(SEEDS)
        return self._env_spec.public_view(self._state, seat, seed)

    def _render(self, seat: int) -> str | None:
        if self.render_mode is None:
            warnings.warn("To render, make the environment with render_mode='ansi' or 'human'.", stacklevel=3)
            return None
        text = str(self._view(seat))
        if self.render_mode == "ansi":
            return text
        print(text)
        return None
