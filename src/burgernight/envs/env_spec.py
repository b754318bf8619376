"""What all kinds of environment share: a checked set-up, its episodes and its observations."""

import os
from collections.abc import Mapping
from operator import index
from typing import Any, Final, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from burgernight.core import public
from burgernight.core.encoding import Cells, Encoding
from burgernight.core.episode import Episode
from burgernight.core.errors import BadInput, IllegalMove
from burgernight.core.game import find_game
from burgernight.core.rng import Rng
from burgernight.core.shapes import Json
from burgernight.core.state import GameState, SeatView
from burgernight.core.text import quote, say
from burgernight.games import GAMES
from burgernight.library.arguments import read_deck, read_rules, whole_number

FloatRow = NDArray[np.float32]
Mask = NDArray[np.int8]
HouseRules = Mapping[str, object] | None
DeckSource = str | os.PathLike[str] | Json | None

MAX_ACTIONS: Final = 10_000
REWARDS: Final = ("win", "lead")

_FLOAT: Final = np.dtype(np.float32)
_BYTE: Final = np.dtype(np.int8)

# The games that can be learnt.
ENCODED_GAMES: Final = {name: game for name, game in GAMES.items() if game.encoding}


class EnvSpec:
    """One game as it is set up for learning. It never changes."""

    def __init__(self, game: str, players: int, rules: HouseRules, deck: DeckSource, reward: str = "win") -> None:
        self.game = find_game(ENCODED_GAMES, game)
        assert self.game.encoding
        self.players = whole_number(players, "players")
        if reward not in REWARDS:
            raise BadInput(f"reward must be 'win' or 'lead', not {quote(reward)}.")
        self.rewards_lead = reward == "lead"
        self._choices = (game, self.players, read_rules(rules), read_deck(self.game, deck), reward)
        self.setup = self.game.setup(*self._choices[1:4])
        start = self._start = self.setup.start()
        self.action_count = start.action_count()
        self.encoding = self.game.encoding(start)
        self.names = [f"player_{seat}" for seat in range(self.players)]
        self._context = self.game.context(self.names, start)
        self._numbers = {text: action for action in range(self.action_count) if (text := start.action_text(action))}

    def __reduce__(self) -> tuple[object, ...]:
        return EnvSpec, self._choices

    def __deepcopy__(self, memo: object) -> "EnvSpec":
        return self

    def episode(self, seed: str, max_actions: int, start: GameState | None = None) -> Episode:
        return Episode((start or self._start).copy(), seed, max_actions, self.rewards_lead)

    def episode_view(self, episode: Episode, seat: int) -> public.View:
        seed = Rng(f"{episode.seed} view {episode.actions_left}").below(public.SEEDS)
        return self.public_view(episode.state, seat, seed)

    def public_view(self, state: GameState, seat: int | None, seed: int) -> public.View:
        return self._context.view_type(self._context, state.view(seat), seed)

    def row(self, view: SeatView) -> FloatRow:
        return row_of(self.encoding, view)

    def observed(self, state: GameState, seat: int) -> tuple[FloatRow, Mask]:
        cells = Cells(self.encoding.size)
        self.encoding.write_seen(state, seat, cells)
        return floats_of(cells), self.mask(state.legal_actions() if seat == state.actor else [])

    def mask(self, legal_actions: list[int]) -> Mask:
        return mask_of(self.action_count, legal_actions)

    def bounds(self) -> tuple[FloatRow, FloatRow]:
        low, high = np.zeros((2, self.encoding.size), np.float32)
        for field in self.encoding.fields:
            low[field.cells], high[field.cells] = field.low, field.high
        return low, high

    def fields(self, row: FloatRow) -> dict[str, FloatRow]:
        """Of one observation, or of rows of them."""
        shape = np.shape(row)
        if shape[-1:] != (self.encoding.size,):
            raise BadInput(f"An observation at this table has the shape ({self.encoding.size},), not {shape}.")
        return {field.name: row[..., field.cells].reshape(*shape[:-1], *field.shape) for field in self.encoding.fields}

    def checked_action(self, state: GameState, action: SupportsIndex | None) -> int:
        """The action as a plain integer. IllegalMove says which rule forbids it."""
        number = self._in_range(action)
        if number in state.legal_actions():
            return number
        if not state.action_text(number):
            raise IllegalMove(f"Action {number} means nothing with this deck.")
        raise IllegalMove(say(state.objection(number), self.names))

    def checked_seat(self, player: int) -> int:
        if player not in range(self.players):
            raise BadInput(f"The players are 0 to {self.players - 1}, so there is no player {quote(player)}.")
        return player

    def action_text(self, action: SupportsIndex) -> str:
        return self._context.notation.action_text(self._in_range(action))

    def action_number(self, move: str) -> int:
        if move not in self._numbers:
            raise IllegalMove(f"{quote(move)} is not a move in this game.")
        return self._numbers[move]

    def _in_range(self, action: Any) -> int:
        try:
            number = index(action)
        except TypeError:
            number = -1
        if not 0 <= number < self.action_count:
            raise IllegalMove(f"An action is a whole number from 0 to {self.action_count - 1}, not {quote(action)}.")
        return number


def row_of(encoding: Encoding, view: SeatView) -> FloatRow:
    cells = Cells(encoding.size)
    encoding.write(view, cells)
    return floats_of(cells)


def floats_of(cells: Cells) -> FloatRow:
    floats = np.frombuffer(cells.small, _BYTE).astype(_FLOAT)
    if cells.large:
        put_large_cells(cells, floats)
    return floats


def put_large_cells(cells: Cells, floats: FloatRow) -> None:
    floats.put(list(cells.large), list(cells.large.values()))


def mask_of(action_count: int, legal_actions: list[int]) -> Mask:
    mask = bytearray(action_count)
    for action in legal_actions:
        mask[action] = 1
    return np.frombuffer(mask, _BYTE)
