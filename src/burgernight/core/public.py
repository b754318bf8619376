"""The public State and View: a thin cover over the engine's own, with moves as text and nothing that may change."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from operator import index
from random import Random
from typing import Any, Final, Self

from burgernight.core import state as engine
from burgernight.core.bot import BotPolicy
from burgernight.core.display import Display, plain
from burgernight.core.errors import BadInput, IllegalMove
from burgernight.core.loop import play_out
from burgernight.core.rng import Rng
from burgernight.core.text import quote, say

SEEDS: Final = 1 << 31


@dataclass(frozen=True)
class GameContext:
    """What all the States and Views of one game share. `GameDefinition.context` makes it."""

    name: str
    players: tuple[str, ...]
    notation: engine.GameState  # spells actions, and holds no real secret
    view_type: "type[View]"
    display: Callable[[], Display]
    bot: Callable[[str, Rng], BotPolicy]


class View:
    """All that one seat may know. It never changes. Get one from `State.view`; a bot is handed one."""

    def __init__(self, context: GameContext, view: engine.SeatView, seed: int) -> None:
        self._context = context
        self._view = view
        self._seed = seed

    @property
    def name(self) -> str:
        """The game's name, such as "dice"."""
        return self._context.name

    @property
    def seat(self) -> int | None:
        """Whose View this is, or None for a spectator's."""
        return self._view.seat

    @property
    def legal_moves(self) -> list[str]:
        """Empty unless this seat is to move."""
        return list(self._actions)

    @cached_property
    def random(self) -> Random:
        """A bot that takes its random numbers from here repeats its games and its failures."""
        return Random(self._seed)

    def sample(self) -> "State":
        """A whole State that this seat cannot tell from the real one. Each call deals the secrets anew."""
        return State(self._context, self._view.sample(self._rng), Rng(self._rng.below(SEEDS)), self._rng)._settled()

    def to_json(self) -> dict[str, Any]:
        """The View as the HTTP API gives it."""
        data: dict[str, Any] = json.loads(json.dumps(self._view.to_json()))
        return data

    @cached_property
    def _actions(self) -> dict[str, int]:
        spell = self._context.notation.action_text
        return {spell(action): action for action in self._view.legal_actions}

    @cached_property
    def _rng(self) -> Rng:
        return Rng(self._seed)

    def __str__(self) -> str:
        return plain(self._context.display().lines(self._view, self._context.players))

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {'a spectator' if self.seat is None else f'seat {self.seat}'}>"

    def _repr_svg_(self) -> str | None:
        return self._context.display().svg(self._view, self._context.players)


class State:
    """A whole position, with no history, and so quick to copy. Get one from `View.sample` or `Game.state`."""

    def __init__(
        self, context: GameContext, state: engine.GameState, luck: Rng, seeds: Rng, manual: bool = False
    ) -> None:
        self._context = context
        self._state = state
        self._luck = luck
        # Copies and Views take their seeds from here, so that thinking about a game never changes its luck.
        self._seeds = seeds
        self._manual = manual

    @property
    def name(self) -> str:
        """The game's name, such as "dice"."""
        return self._context.name

    @property
    def players(self) -> list[str]:
        """The names, by seat."""
        return list(self._context.players)

    @property
    def seat(self) -> int | None:
        """Who is to move. None at the end, and while manual chance is to move."""
        return self._state.actor if self._state.actor >= 0 else None

    @property
    def turn(self) -> int:
        """How many turns have been finished. A turn has many moves."""
        return self._state.turn

    @property
    def over(self) -> bool:
        return self._state.over

    @property
    def scores(self) -> list[int]:
        """Points or dollars, by seat."""
        return self._state.scores()

    @property
    def winners(self) -> list[int]:
        """The winning seats, and none until the end."""
        return self._state.winners()

    @property
    def legal_moves(self) -> list[str]:
        return [self._state.move_text(action) for action in self.actions]

    @property
    def chances(self) -> dict[str, float]:
        """While manual chance is to move, each roll or draw with its probability. Otherwise empty."""
        state = self._state
        tickets = state.ticket_count() if state.actor == engine.CHANCE else 0
        return {state.outcome_text(outcome): weight / tickets for outcome, weight in state.chance_outcomes()}

    def play(self, move: str) -> None:
        """Make a move. If it is illegal, IllegalMove names the rule, and nothing changes."""
        if not isinstance(move, str):
            raise IllegalMove(f"A move is text from legal_moves, not {quote(move)}.")
        try:
            action = self._state.read_move(move)
        except IllegalMove as error:
            raise IllegalMove(say(error.reason, self._context.players)) from None
        self._push(action)

    @property
    def actions(self) -> list[int]:
        """The legal moves as numbers for `push`, in the same order. The numbers may differ between releases."""
        state = self._state
        if state.actor == engine.CHANCE:
            return [outcome for outcome, _ in state.chance_outcomes()]
        return state.legal_actions()

    def push(self, action: int) -> None:
        """The quick way to move: one of `actions`, unchecked. Any other number spoils the position."""
        state = self._state
        state.push(index(action))
        if state.actor == engine.CHANCE and not self._manual:
            state.settle(self._luck)

    # A Game's `push` checks the action, which `play` has done already.
    _push = push

    def view(self, seat: int | None, *, seed: int | None = None) -> View:
        """What a seat knows, or with None a spectator. `seed` fixes the View's `random` and its samples."""
        if seat is not None and seat not in range(self._state.seats):
            raise BadInput(f"The seats are 0 to {self._state.seats - 1}, so there is no seat {quote(seat)}.")
        view = self._state.view(None if seat is None else int(seat))
        return self._context.view_type(
            self._context, view, self._seeds.below(SEEDS) if seed is None else whole_seed(seed)
        )

    def copy(self, *, seed: int | None = None, manual_chance: bool | None = None) -> Self:
        """An independent position with luck of its own. Copies that are given the same `seed` get the same luck."""
        twin = object.__new__(type(self))
        luck = Rng(self._seeds.below(SEEDS) if seed is None else whole_seed(seed))
        manual = self._manual if manual_chance is None else manual_chance
        State.__init__(twin, self._context, self._state.copy(), luck, self._seeds, manual)
        self._pass_history_to(twin)
        return twin._settled()

    def rollout(self, bot: str = "random") -> list[float]:
        """Play a copy to the end, with a bundled bot in every seat. Returns each seat's share of the win."""
        state, rng = self._state.copy(), Rng(self._seeds.below(SEEDS))
        play_out(state, [self._context.bot(bot, rng) for _ in range(state.seats)], rng)
        return engine.win_shares(state.winners(), state.seats)

    def _pass_history_to(self, twin: Self) -> None:
        pass

    def _settled(self) -> Self:
        if not self._manual:
            self._state.settle(self._luck)
        return self

    def __copy__(self) -> Self:
        return self.copy()

    def __str__(self) -> str:
        return str(self.view(None, seed=0))

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.name}: {'over' if self.over else f'turn {self.turn}'}, {self.scores}>"

    def _repr_svg_(self) -> str | None:
        return self.view(None, seed=0)._repr_svg_()


def whole_seed(seed: int) -> int:
    """Compiled code takes no NumPy integer."""
    try:
        return index(seed)
    except TypeError:
        raise BadInput(f"A seed is a whole number, not {quote(seed)}.") from None
