"""The Gymnasium environment: one agent against bots."""

from collections.abc import Sequence
from typing import Any, SupportsIndex

import gymnasium

from burgernight.core.errors import IllegalMove
from burgernight.core.public import View
from burgernight.envs.base import RENDER_MODES, SingleGameEnv
from burgernight.envs.env_spec import ENCODED_GAMES, MAX_ACTIONS, DeckSource, EnvSpec, FloatRow, HouseRules, Mask
from burgernight.envs.opponents import Opponents, listed_bots
from burgernight.envs.spaces import Discrete, row_space
from burgernight.library.bots import BotFault
from burgernight.library.game import AnyBot


class GymEnv(SingleGameEnv, gymnasium.Env[FloatRow, SupportsIndex]):
    """Each opponent is a bundled bot's name, or your own bot. With no `seat`, each episode draws one."""

    metadata = {"render_modes": list(RENDER_MODES), "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        game: str,
        opponents: AnyBot | Sequence[AnyBot] = "normal",
        *,
        seat: int | None = None,
        rules: HouseRules = None,
        deck: DeckSource = None,
        reward: str = "win",
        max_actions: int = MAX_ACTIONS,
        render_mode: str | None = None,
    ) -> None:
        bots = listed_bots(opponents)
        env_spec = EnvSpec(game, len(bots) + 1, rules, deck, reward)
        super().__init__(env_spec, max_actions, render_mode)
        self._opponents = Opponents(env_spec, bots, seat)
        self.observation_space = row_space(env_spec)
        self.action_space = Discrete(env_spec.action_count)
        self._playing = False
        self._dealt = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[FloatRow, dict[str, Any]]:
        super().reset(seed=seed)
        self._playing = False
        self._episode = self._opponents.episode(self.np_random, self._max_actions)
        self._playing = self._dealt = True
        return self._observe()

    def step(self, action: SupportsIndex) -> tuple[FloatRow, float, bool, bool, dict[str, Any]]:
        if not self._playing:
            raise gymnasium.error.ResetNeeded("No game is under way. Call reset() first.")
        episode, state = self._episode, self._episode.state
        self._playing = False
        try:
            number = self._env_spec.checked_action(state, action)
        except IllegalMove as error:
            row, info = self._observe()
            return row, self._opponents.forfeit, True, False, {**info, "illegal": str(error)}
        try:
            episode.play(number)
        except BotFault as fault:
            raise self._opponents.error(fault, episode) from fault.__cause__
        row, info = self._observe()
        reward = episode.collect_rewards()[episode.own_seat] if episode.has_rewards() else 0.0
        if not episode.finished():
            self._playing = True
            return row, reward, False, False, info
        info.update(scores=state.scores(), winners=state.winners())
        return row, reward, state.over, not state.over, info

    def _observe(self) -> tuple[FloatRow, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        seat = self._episode.own_seat
        row, mask = self._env_spec.observed(self._episode.state, seat)
        return row, {"action_mask": mask, "seat": seat}

    def view(self) -> View:
        """What the agent may know, as a bot takes it."""
        seat = self._own_seat()
        return self._env_spec.episode_view(self._episode, seat)

    def action_masks(self) -> Mask:
        """Under the name that MaskablePPO looks for."""
        seat, state = self._own_seat(), self._episode.state
        return self._env_spec.mask(state.legal_actions() if seat == state.actor else [])

    def render(self) -> Any:
        return self._render(self._own_seat())

    def _own_seat(self) -> int:
        if not self._dealt:
            raise gymnasium.error.ResetNeeded("There is no game yet. Call reset() first.")
        return self._episode.own_seat


for _game in ENCODED_GAMES:
    # It does its own checking, and Gymnasium's checking wrappers would hide `action_masks` and the other methods.
    gymnasium.register(
        f"burgernight/{_game.title()}-v0",
        f"{__name__}:GymEnv",
        order_enforce=False,
        disable_env_checker=True,
        kwargs={"game": _game},
    )
