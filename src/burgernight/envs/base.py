"""The methods that the environments have in common."""

import warnings
from typing import Any, Final, SupportsIndex

from burgernight.core.episode import Episode
from burgernight.core.errors import BadInput
from burgernight.core.text import quote
from burgernight.envs.env_spec import EnvSpec, FloatRow
from burgernight.library.arguments import whole_number

RENDER_MODES: Final = ("ansi", "human")


class BaseEnv:
    def __init__(self, env_spec: EnvSpec, max_actions: int) -> None:
        self._env_spec = env_spec
        self._max_actions = whole_number(max_actions, "max_actions", 1)

    def action_text(self, action: SupportsIndex) -> str:
        """The action as records write it. Empty for a number that means nothing with this deck."""
        return self._env_spec.action_text(action)

    def action_number(self, move: str) -> int:
        """The action that `action_text` spells like this, legal or not."""
        return self._env_spec.action_number(move)

    def fields(self, observation: FloatRow | dict[str, Any]) -> dict[str, FloatRow]:
        """The parts of an observation, or of rows of them, by name and in shape."""
        return self._env_spec.fields(observation["observation"] if isinstance(observation, dict) else observation)


class SingleGameEnv(BaseEnv):
    _episode: Episode

    def __init__(self, env_spec: EnvSpec, max_actions: int, render_mode: str | None) -> None:
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise BadInput(f"render_mode must be 'ansi', 'human' or None, not {quote(render_mode)}.")
        self.render_mode = render_mode
        super().__init__(env_spec, max_actions)

    def _render(self, seat: int) -> str | None:
        if self.render_mode is None:
            warnings.warn("To render, make the environment with render_mode='ansi' or 'human'.", stacklevel=3)
            return None
        text = str(self._env_spec.episode_view(self._episode, seat))
        if self.render_mode == "ansi":
            return text
        print(text)
        return None
