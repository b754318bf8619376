"""The Gymnasium vector environment: many games in one call, each of one agent against bots."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.utils.seeding import np_random
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from burgernight.core.episode import SKIP, Episode
from burgernight.core.errors import BadInput
from burgernight.core.text import quote
from burgernight.envs.env_spec import MAX_ACTIONS, DeckSource, EnvSpec, FloatRow, HouseRules, Mask
from burgernight.envs.opponents import Opponents, listed_bots
from burgernight.envs.rows import Flags, ManyGamesEnv
from burgernight.envs.spaces import Discrete, row_space
from burgernight.library.arguments import whole_number
from burgernight.library.bots import BotFault
from burgernight.library.game import AnyBot

Info = dict[str, Any]
_MODES = (AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP)


class GymVectorEnv(ManyGamesEnv, VectorEnv[FloatRow, Any, Any]):
    """It gives what Gymnasium's `SyncVectorEnv` of as many `GymEnv` would, seed for seed."""

    def __init__(
        self,
        game: str,
        opponents: AnyBot | Sequence[AnyBot] = "normal",
        num_envs: int = 1024,
        *,
        seat: int | None = None,
        rules: HouseRules = None,
        deck: DeckSource = None,
        reward: str = "win",
        max_actions: int = MAX_ACTIONS,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ) -> None:
        bots = listed_bots(opponents)
        env_spec = EnvSpec(game, len(bots) + 1, rules, deck, reward)
        super().__init__(env_spec, max_actions, num_envs, "num_envs")
        if autoreset_mode not in (*_MODES, *(mode.value for mode in _MODES)):
            raise BadInput(f"autoreset_mode must be 'NextStep' or 'SameStep', not {quote(autoreset_mode)}.")
        self.metadata = {"autoreset_mode": AutoresetMode(autoreset_mode)}
        self.num_envs = self._size
        self.single_observation_space = row_space(env_spec)
        self.single_action_space = Discrete(env_spec.action_count)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._opponents = Opponents(env_spec, bots, seat)
        self._seeds = np.random.default_rng().spawn(self.num_envs)
        self._awaiting_reset = np.zeros(self.num_envs, np.bool_)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[FloatRow, Info]:
        if options:
            raise BadInput(f"reset begins every game anew, and takes no options such as {quote(next(iter(options)))}.")
        if seed is not None:
            self._reseed(seed)
        self._ready = False
        self._awaiting_reset.fill(False)
        self._begin([self._next_episode(row) for row in range(self.num_envs)])
        return self._observations.copy(), self._info({})

    def step(self, actions: ArrayLike) -> tuple[FloatRow, NDArray[np.float64], Flags, Flags, Info]:
        numbers, legal = self._read_actions(actions)
        rows, restarting = self._rows, self._awaiting_reset
        forfeits = np.flatnonzero(~legal & ~restarting).tolist()
        endings: dict[int, Info] = {row: {"illegal": self._objection(row, int(numbers[row]))} for row in forfeits}
        by_seat = np.empty((self.num_envs, self._env_spec.players))
        try:
            finished = self._play(np.where(legal & ~restarting, numbers, SKIP), by_seat)
        except BotFault as fault:
            raise self._opponents.error(fault, rows.episodes[rows.row]) from fault.__cause__
        rewards = by_seat[np.arange(self.num_envs), self._seats]
        terminated, truncated = np.zeros((2, self.num_envs), np.bool_)
        rewards[forfeits], terminated[forfeits] = self._opponents.forfeit, True
        for row in finished:
            state = rows.episodes[row].state
            terminated[row], truncated[row] = state.over, not state.over
            endings[row] = {"scores": state.scores(), "winners": state.winners()}

        if self.metadata["autoreset_mode"] == AutoresetMode.SAME_STEP:
            endings = {row: self._final_step(row, ending) for row, ending in endings.items()}
            restarting = terminated | truncated
        else:
            for row in endings:
                rows.show(row)
            self._awaiting_reset = terminated | truncated
        for row in np.flatnonzero(restarting).tolist():
            self._rows.replace(row, self._next_episode(row))
        self._fill_arrays()
        return self._observations.copy(), rewards, terminated, truncated, self._info(endings)

    def action_masks(self) -> Mask:
        self._check_ready()
        return self._masks.copy()

    def _check_ready(self) -> None:
        if not self._ready:
            raise ResetNeeded("No games are under way. Call reset() first.")

    def _reseed(self, seed: Any) -> None:
        seeds = seed if isinstance(seed, Sequence) else [whole_number(seed, "seed") + row for row in range(self._size)]
        if len(seeds) != self.num_envs:
            raise BadInput(f"A list of seeds must have {self.num_envs}, one for each game, not {len(seeds)}.")
        self._seeds = [
            old if new is None else np_random(whole_number(new, "seed"))[0]
            for old, new in zip(self._seeds, seeds, strict=True)
        ]

    def _next_episode(self, row: int) -> Episode:
        return self._opponents.episode(self._seeds[row], self._max_actions)

    def _final_step(self, row: int, ending: Info) -> Info:
        episode = self._rows.episodes[row]
        observation, mask = self._env_spec.observed(episode.state, episode.own_seat)
        return {"final_obs": observation, "final_info": {"action_mask": mask, "seat": episode.own_seat, **ending}}

    def _info(self, endings: dict[int, Info]) -> Info:
        has_mask, has_seat = np.ones((2, self.num_envs), np.bool_)
        info = {"action_mask": self._masks.copy(), "_action_mask": has_mask}
        info |= {"seat": self._seats.copy(), "_seat": has_seat}
        for row, ending in endings.items():
            info = self._add_info(info, ending, row)
        return info
