"""What `BatchEnv` and `GymVectorEnv` share: many episodes, and the arrays that show them."""

from typing import Any, Final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from burgernight.core.episode import Episode, EpisodeRows
from burgernight.core.errors import BadInput, IllegalMove
from burgernight.core.public import View
from burgernight.core.text import quote
from burgernight.envs.base import BaseEnv
from burgernight.envs.env_spec import EnvSpec, put_large_cells
from burgernight.library.arguments import whole_number

Flags = NDArray[np.bool_]
Numbers = NDArray[np.int64]

# A game of cards takes about 10 kB.
MOST_GAMES: Final = 1 << 20


class ManyGamesEnv(BaseEnv):
    _rows: EpisodeRows

    def __init__(self, env_spec: EnvSpec, max_actions: int, size: int, size_name: str) -> None:
        super().__init__(env_spec, max_actions)
        self._size = size = whole_number(size, size_name, 1)
        if size > MOST_GAMES:
            raise BadInput(f"{size_name} can be at most {MOST_GAMES:,}, not {size:,}.")
        self._observations = np.zeros((size, env_spec.encoding.size), np.float32)
        self._masks = np.zeros((size, env_spec.action_count), np.int8)
        self._seats = np.zeros(size, np.int64)
        self._mask_starts = np.arange(size) * env_spec.action_count
        # False before the first reset, and after a step that broke off half way.
        self._ready = False

    def view(self, row: int) -> View:
        """The View that this row's observation shows, as a bot takes it."""
        self._check_ready()
        if whole_number(row, "row") >= self._size:
            raise BadInput(f"The rows are 0 to {self._size - 1}, so there is no row {row}.")
        episode = self._rows.episodes[row]
        return self._env_spec.episode_view(episode, episode.viewer())

    def _check_ready(self) -> None:
        if not self._ready:
            raise BadInput("No games are under way. Call reset() first.")

    def _begin(self, episodes: list[Episode]) -> None:
        self._rows = EpisodeRows(self._env_spec.encoding, self._env_spec.action_count, episodes)
        for row in range(self._size):
            self._rows.show(row)
        self._fill_arrays()

    def _read_actions(self, actions: ArrayLike) -> tuple[NDArray[Any], Flags]:
        """The actions as an array, and which of them are legal."""
        self._check_ready()
        wanted = f"actions must be {self._size} whole numbers, one for each game"
        try:
            numbers = np.asarray(actions)
        except ValueError:
            raise BadInput(f"{wanted}, not {quote(actions)}.") from None
        if numbers.shape != (self._size,) or numbers.dtype.kind not in "iu":
            raise BadInput(f"{wanted}, not an array of {numbers.dtype} in the shape {numbers.shape}.")
        numbers = numbers.astype(np.int64)
        # The caller may have written to the masks that it was given, so these are the rows' own.
        flags = np.frombuffer(self._rows.masks, np.bool_).take(self._mask_starts + numbers, mode="clip")
        return numbers, flags & (numbers >= 0) & (numbers < self._env_spec.action_count)

    def _objection(self, row: int, action: int) -> str:
        try:
            self._env_spec.checked_action(self._rows.episodes[row].state, action)
        except IllegalMove as error:
            return str(error)
        raise AssertionError("The mask forbids a legal action.")

    def _play(self, actions: Numbers, rewards: NDArray[Any]) -> list[int]:
        """Fills in each seat's reward. Returns the finished rows. Those and the skipped ones are yet to be shown."""
        self._ready = False
        cells = np.frombuffer(self._rows.cells.small, np.int8).reshape(self._size, -1)
        kept = self._env_spec.encoding.kept
        cells[:, : kept.start] = cells[:, kept.stop :] = 0
        self._rows.cells.large.clear()
        np.frombuffer(self._rows.masks, np.int8).fill(0)
        finished, rewarded, amounts = self._rows.play(actions.tolist())
        rewards.fill(0)
        if rewarded:
            rewards[rewarded] = np.reshape(amounts, (len(rewarded), -1))
        return finished

    def _fill_arrays(self) -> None:
        rows = self._rows
        self._observations[:] = np.frombuffer(rows.cells.small, np.int8).reshape(self._size, -1)
        put_large_cells(rows.cells, self._observations)
        self._masks[:] = np.frombuffer(rows.masks, np.int8).reshape(self._size, -1)
        self._seats[:] = np.frombuffer(rows.seats, np.int8)
        self._ready = True
