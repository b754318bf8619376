"""The Gymnasium environment: one agent against bots."""

from collections.abc import Sequence
from typing import Any, SupportsIndex

import gymnasium

from burgernight.core.errors import BadInput, IllegalMove
from burgernight.core.match import Match
from burgernight.core.players import Player
from burgernight.core.public import View
from burgernight.core.rng import Rng
from burgernight.core.state import NOBODY
from burgernight.envs.env_spec import ENCODED_GAMES, DeckSource, EnvSpec, FloatRow, HouseRules, Mask, payoffs
from burgernight.envs.episodes import MAX_ACTIONS, RENDER_MODES, Episodes
from burgernight.envs.spaces import Discrete
from burgernight.library.arguments import whole_number
from burgernight.library.bots import BotFault
from burgernight.library.game import AnyBot, maker_of


class GymEnv(Episodes, gymnasium.Env[FloatRow, SupportsIndex]):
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
        max_actions: int = MAX_ACTIONS,
        render_mode: str | None = None,
    ) -> None:
        chosen = list(opponents) if isinstance(opponents, Sequence) and not isinstance(opponents, str) else [opponents]
        env_spec = EnvSpec(game, len(chosen) + 1, rules, deck)
        super().__init__(env_spec, max_actions, render_mode)
        if seat is not None and whole_number(seat, "seat") >= env_spec.players:
            raise BadInput(f"seat must be from 0 to {env_spec.players - 1}, not {seat}.")
        self._fixed_seat = seat
        self._makers = [maker_of(env_spec.game, bot) for bot in chosen]
        self.observation_space = self._row_space()
        self.action_space = Discrete(env_spec.action_count)
        self._playing = False
        self._dealt = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[FloatRow, dict[str, Any]]:
        super().reset(seed=seed)
        game_seed = int(self.np_random.integers(1 << 62))
        self._seat = game_seed % self._env_spec.players if self._fixed_seat is None else int(self._fixed_seat)
        self._actions: list[int] = []
        self._bots = [make(Rng(f"{game_seed} bot {number}")) for number, make in enumerate(self._makers)]
        self._begin(str(game_seed))
        self._dealt = True
        # An episode cannot end before its first step, so the limit waits for that.
        while self._state.actor != self._seat:
            self._let_bot_act()
        self._playing = True
        return self._observe()

    def step(self, action: SupportsIndex) -> tuple[FloatRow, float, bool, bool, dict[str, Any]]:
        if not self._playing:
            raise gymnasium.error.ResetNeeded("No game is under way. Call reset() first.")
        state = self._state
        try:
            self._play(self._env_spec.checked_action(state, action))
        except IllegalMove as error:
            self._playing = False
            row, info = self._observe()
            return row, -1 / len(self._bots), True, False, {**info, "illegal": str(error)}
        while state.actor not in (self._seat, NOBODY) and self._actions_left > 0:
            self._let_bot_act()
        row, info = self._observe()
        if state.actor != NOBODY and self._actions_left > 0:
            return row, 0.0, False, False, info
        self._playing = False
        info.update(scores=state.scores(), winners=state.winners())
        return row, payoffs(state)[self._seat], state.over, not state.over, info

    def _let_bot_act(self) -> None:
        state = self._state
        bot = self._bots[(state.actor - self._seat - 1) % state.seats]
        try:
            self._play(bot.choose(state.view(state.actor)))
        except BotFault as fault:
            self._playing = False
            raise fault.in_match(self._replayed()) from fault.__cause__

    def _play(self, action: int) -> None:
        self._actions.append(action)
        super()._play(action)

    def _replayed(self) -> Match:
        """The game so far with its record, which only a failing bot needs."""
        match, luck = Match(self._env_spec.setup, [Player(name) for name in self._env_spec.names]), Rng(self._game_seed)
        match.settle(luck)
        for action in self._actions:
            match.push(action)
            match.settle(luck)
        return match

    def _observe(self) -> tuple[FloatRow, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        view = self._state.view(self._seat)
        return self._env_spec.row(view), {"action_mask": self._env_spec.mask(view.legal_actions), "seat": self._seat}

    def view(self) -> View:
        """What the agent may know, as a bot takes it."""
        return self._view(self._own_seat())

    def action_masks(self) -> Mask:
        """Under the name that MaskablePPO looks for."""
        return self._env_spec.mask(self._state.legal_actions() if self._own_seat() == self._state.actor else [])

    def render(self) -> Any:
        return self._render(self._own_seat())

    def _own_seat(self) -> int:
        if not self._dealt:
            raise gymnasium.error.ResetNeeded("There is no game yet. Call reset() first.")
        return self._seat


for _game in ENCODED_GAMES:
    # It does its own checking, and Gymnasium's checking wrappers would hide `action_masks` and the other methods.
    gymnasium.register(
        f"burgernight/{_game.title()}-v0",
        f"{__name__}:GymEnv",
        order_enforce=False,
        disable_env_checker=True,
        kwargs={"game": _game},
    )
