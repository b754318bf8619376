"""The PettingZoo environments: every player is an agent."""

import secrets
from typing import Any, SupportsIndex

import numpy as np
from gymnasium.spaces import Box, Dict
from pettingzoo import AECEnv

from burgernight.core.errors import IllegalMove
from burgernight.core.public import View
from burgernight.core.state import NOBODY
from burgernight.core.text import phrase
from burgernight.envs.base import RENDER_MODES, SingleGameEnv
from burgernight.envs.env_spec import MAX_ACTIONS, DeckSource, EnvSpec, HouseRules
from burgernight.envs.spaces import Discrete, row_space


class TableEnv(SingleGameEnv, AECEnv):  # type: ignore[misc]
    """It does its own checking, since PettingZoo's wrappers would take longer than the game does."""

    def __init__(self, env_spec: EnvSpec, max_actions: int, render_mode: str | None) -> None:
        super().__init__(env_spec, max_actions, render_mode)
        self.metadata = {
            "name": f"burgernight_{env_spec.game.name}_v0",
            "render_modes": list(RENDER_MODES),
            "is_parallelizable": False,
        }
        self.possible_agents = env_spec.names.copy()
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.action_spaces = {agent: Discrete(env_spec.action_count) for agent in self._seats}
        self.observation_spaces = {
            agent: Dict(observation=row_space(env_spec), action_mask=Box(0, 1, (env_spec.action_count,), np.int8))
            for agent in self._seats
        }
        self._seed, self._games = secrets.randbits(64), 0
        self._deal()

    def observation_space(self, agent: str) -> Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Discrete:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._seed, self._games = seed, 0
        self._deal()
        if self.render_mode == "human":
            self.render()

    def _deal(self) -> None:
        self._episode = self._env_spec.episode(f"{self._seed}:{self._games}", self._max_actions)
        self._games += 1
        self.agents = agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(agents, 0.0)
        self.terminations = dict.fromkeys(agents, False)
        self.truncations = dict.fromkeys(agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in agents}
        self.agent_selection = agents[self._episode.state.actor]
        self._playing = True

    def view(self, agent: str) -> View:
        """What the agent may know, as a bot takes it."""
        return self._env_spec.episode_view(self._episode, self._seats[agent])

    def observe(self, agent: str) -> dict[str, Any]:
        row, mask = self._env_spec.observed(self._episode.state, self._seats[agent])
        return {"observation": row, "action_mask": mask}

    def step(self, action: SupportsIndex | None) -> None:
        if not self._playing:
            if not self.agents:
                raise IllegalMove(phrase("move.over"))
            self._was_dead_step(action)
            return
        episode, state = self._episode, self._episode.state
        episode.play(self._env_spec.checked_action(state, action))
        if self._env_spec.rewards_lead or state.actor == NOBODY:
            self._cumulative_rewards[self.agent_selection] = 0.0
            self.rewards = dict(zip(self.agents, episode.collect_rewards(), strict=True))
            self._accumulate_rewards()
        if state.actor != NOBODY:
            self.agent_selection = self.possible_agents[state.actor]
        if episode.finished():
            self._finish()
        if self.render_mode == "human":
            self.render()

    def _finish(self) -> None:
        state, agents = self._episode.state, self.agents
        self._playing = False
        self.terminations = dict.fromkeys(agents, state.over)
        self.truncations = dict.fromkeys(agents, not state.over)
        self.infos = {agent: {"scores": state.scores(), "winners": state.winners()} for agent in agents}

    def render(self) -> str | None:
        """The table as the selected agent sees it."""
        return self._render(self._seats[self.agent_selection])

    def close(self) -> None:
        """There is nothing to release."""


def dice_env(
    players: int = 2,
    *,
    rules: HouseRules = None,
    reward: str = "win",
    max_actions: int = MAX_ACTIONS,
    render_mode: str | None = None,
) -> TableEnv:
    """Burger Dice as a PettingZoo AEC environment."""
    return TableEnv(EnvSpec("dice", players, rules, None, reward), max_actions, render_mode)


def cards_env(
    players: int = 2,
    *,
    rules: HouseRules = None,
    deck: DeckSource = None,
    reward: str = "win",
    max_actions: int = MAX_ACTIONS,
    render_mode: str | None = None,
) -> TableEnv:
    """Big Fat Burger as a PettingZoo AEC environment. `deck` is an .xlsx or .csv file, or a record's deck."""
    return TableEnv(EnvSpec("cards", players, rules, deck, reward), max_actions, render_mode)
