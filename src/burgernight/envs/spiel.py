"""The games as OpenSpiel games. Chance is explicit, and an information state is every move as one seat saw it."""

import json
from collections.abc import Callable
from functools import cache
from math import inf
from pathlib import Path
from typing import Any, Final
from urllib.request import url2pathname
from zlib import crc32

import numpy as np
import pyspiel

from burgernight.core.episode import lead_changes, payoffs
from burgernight.core.errors import BadInput, IllegalMove
from burgernight.core.house_rules import HEAD_START
from burgernight.core.public import View
from burgernight.core.rng import Rng
from burgernight.core.state import CHANCE, NOBODY
from burgernight.core.text import phrase
from burgernight.envs.env_spec import ENCODED_GAMES, EnvSpec, FloatRow
from burgernight.games import GAMES
from burgernight.library.arguments import whole_number

_MAX_STEPS: Final = 20_000
_TERMINAL: Final = int(pyspiel.PlayerId.TERMINAL)
_CHANCE: Final = int(pyspiel.PlayerId.CHANCE)
# OpenSpiel copies and pickles a game as NAME(KEY=VALUE,...) on one line, and has no escape for these.
_RESERVED: Final = frozenset(",=()\n")
_FILE_URL: Final = "file://"
_Type: Final = pyspiel.GameType


class SpielPosition:
    """A game so far. OpenSpiel clones a state by deep copies of its attributes, so this one copies itself quickly."""

    def __init__(self, env_spec: EnvSpec, max_steps: int) -> None:
        self.env_spec = env_spec
        self.state = env_spec.setup.start()
        self.steps_left = max_steps
        self.texts: list[str] = []
        self.witnesses: dict[int, int] = {}  # by the number of a move that only one seat saw
        self.first_scores = self.scores_before_action = self.state.scores()

    def __deepcopy__(self, memo: object) -> "SpielPosition":
        twin = object.__new__(SpielPosition)
        twin.env_spec, twin.state, twin.steps_left = self.env_spec, self.state.copy(), self.steps_left
        twin.texts, twin.witnesses = self.texts.copy(), self.witnesses.copy()
        twin.first_scores, twin.scores_before_action = self.first_scores, self.scores_before_action
        return twin

    def push(self, move: int) -> None:
        state = self.state
        if state.actor == CHANCE and (witness := self.env_spec.encoding.only_witness(state)) is not None:
            self.witnesses[len(self.texts)] = witness
        if state.actor != CHANCE and self.env_spec.rewards_lead:
            self.scores_before_action = state.scores()
        self.texts.append(state.move_text(move))
        state.push(move)
        self.steps_left -= 1

    def can_happen(self, outcome: int) -> bool:
        return self.state.actor == CHANCE and outcome in dict(self.state.chance_outcomes())

    def recalled_by(self, seat: int | None) -> str:
        texts = self.texts.copy()
        for number, witness in self.witnesses.items():
            if witness != seat:
                texts[number] = "?"
        return ", ".join(texts)


class SpielState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: "SpielGame") -> None:
        super().__init__(game)
        self.position = SpielPosition(game.env_spec, game.max_steps)

    def __deepcopy__(self, memo: object) -> Any:
        """OpenSpiel's own would read the deck's file again."""
        return self.clone()

    def view(self, player: int | None) -> View:
        """What the player may know, as a bot takes it."""
        position = self.position
        if player is not None:
            position.env_spec.checked_seat(player)
        return position.env_spec.public_view(position.state, player, crc32(position.recalled_by(player).encode()))

    def current_player(self) -> int:
        actor = self.position.state.actor
        if actor == NOBODY or not self.position.steps_left:
            return _TERMINAL
        return _CHANCE if actor == CHANCE else actor

    def is_terminal(self) -> bool:
        return self.position.state.actor == NOBODY or not self.position.steps_left

    def returns(self) -> list[float]:
        return self._earned_since(self.position.first_scores)

    def rewards(self) -> list[float]:
        """For the last action and the chance that followed it."""
        return self._earned_since(self.position.scores_before_action)

    def _earned_since(self, scores: list[int]) -> list[float]:
        state = self.position.state
        return lead_changes(scores, state.scores()) if self.position.env_spec.rewards_lead else payoffs(state)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        state = self.position.state
        tickets = state.ticket_count()
        return [(outcome, weight / tickets) for outcome, weight in state.chance_outcomes()]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "SpielState":
        env_spec = self.position.env_spec
        env_spec.checked_seat(player)
        twin: SpielState = self.get_game().new_initial_state()
        for move in env_spec.encoding.redeal(env_spec.setup.start(), self.history(), player, Rng(repr(sampler()))):
            twin.apply_action(move)
        return twin

    def _legal_actions(self, player: int) -> list[int]:
        return self.position.state.legal_actions()

    def _apply_action(self, action: int) -> None:
        position = self.position
        if self.is_terminal():
            raise IllegalMove(phrase("move.over"))
        if position.state.actor != CHANCE:
            position.env_spec.checked_action(position.state, action)
        elif not position.can_happen(action):
            raise IllegalMove(f"Chance is to move, and {action} is not one of its outcomes.")
        position.push(action)

    def _action_to_string(self, player: int, action: int) -> str:
        state = self.position.state
        if player != _CHANCE:
            return self.position.env_spec.action_text(action)
        # What an outcome stands for depends on the step that it answers.
        return state.outcome_text(action) if self.position.can_happen(action) else f"outcome {action}"

    def __str__(self) -> str:
        """Every move, secrets included, so that different histories print differently."""
        return ", ".join(self.position.texts)


class Observer:
    """OpenSpiel's way to ask for observations, and with perfect recall for information states."""

    def __init__(self, env_spec: EnvSpec, kind: Any) -> None:
        self._env_spec = env_spec
        self._recall = bool(kind.perfect_recall)
        self._private = kind.private_info != pyspiel.PrivateInfoType.NONE
        usual = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER or not env_spec.encoding.has_secrets
        if not kind.public_info or not (usual or (self._recall and not self._private)):
            raise BadInput("An observer sees the public table and one player's hand, or recalls the public moves.")
        self.tensor: FloatRow | None = None if self._recall else np.zeros(env_spec.encoding.size, np.float32)
        self.dict = {} if self.tensor is None else env_spec.fields(self.tensor)

    def set_from(self, state: SpielState, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = self._row(state, player)

    def string_from(self, state: SpielState, player: int) -> str:
        if self._recall:
            moves = state.position.recalled_by(self._env_spec.checked_seat(player) if self._private else None)
            return f"player {player}: {moves}" if self._private else moves
        fields = self._env_spec.fields(self._row(state, player))
        return json.dumps({name: field.astype(int).tolist() for name, field in fields.items()}, separators=(",", ":"))

    def _row(self, state: SpielState, player: int) -> FloatRow:
        return self._env_spec.row(state.position.state.view(self._env_spec.checked_seat(player)))


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    name: str

    def __init__(self, params: dict[str, Any]) -> None:
        name = self.name
        rules = {rule.name: params[rule.name] for rule in GAMES[name].house_rules}
        if amounts := params.get(HEAD_START):
            rules[HEAD_START] = amounts
            params = {**params, HEAD_START: amounts.replace(",", ";")}
        deck = params.get("deck", "")
        if deck.startswith(_FILE_URL):
            deck = url2pathname(deck.removeprefix(_FILE_URL))
        elif _RESERVED & set(deck):
            params = {**params, "deck": Path(deck).absolute().as_uri()}
        self.env_spec = env_spec = EnvSpec(name, params["players"], rules, deck or None, params["reward"])
        self.max_steps = whole_number(params["max_steps"], "max_steps", 1)
        lead = env_spec.rewards_lead
        zero_sum = not lead or env_spec.players == 2
        info = pyspiel.GameInfo(
            num_distinct_actions=env_spec.action_count,
            max_chance_outcomes=env_spec.encoding.outcome_count,
            num_players=env_spec.players,
            min_utility=-inf if lead else -1 / (env_spec.players - 1),
            max_utility=inf if lead else 1.0,
            utility_sum=0.0 if zero_sum else None,
            max_game_length=self.max_steps,
        )
        super().__init__(_game_type(name, lead, zero_sum), info, params)

    def __reduce__(self) -> tuple[object, ...]:
        return _load, (self.get_type().short_name, self.get_parameters())

    def new_initial_state(self) -> SpielState:
        return SpielState(self)

    def max_chance_nodes_in_history(self) -> int:
        return self.max_steps

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Observer:
        # Asked for its default observer, OpenSpiel passes the parameters alone.
        if isinstance(iig_obs_type, dict):
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise BadInput(f"An observer takes no parameters, but was given: {', '.join(params)}.")
        return Observer(self.env_spec, iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False))


@cache
def _game_type(name: str, rewards_lead: bool = False, zero_sum: bool = True) -> Any:
    game = GAMES[name]
    secrets = EnvSpec(name, game.seats[0], None, None).encoding.has_secrets
    return _Type(
        short_name=f"burgernight_{name}",
        long_name=game.title,
        dynamics=_Type.Dynamics.SEQUENTIAL,
        chance_mode=_Type.ChanceMode.EXPLICIT_STOCHASTIC,
        information=_Type.Information.IMPERFECT_INFORMATION if secrets else _Type.Information.PERFECT_INFORMATION,
        utility=_Type.Utility.ZERO_SUM if zero_sum else _Type.Utility.GENERAL_SUM,
        reward_model=_Type.RewardModel.REWARDS if rewards_lead else _Type.RewardModel.TERMINAL,
        max_num_players=game.seats[-1],
        min_num_players=game.seats[0],
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={
            "players": game.seats[0],
            "max_steps": _MAX_STEPS,
            "reward": "win",
            **{rule.name: rule.default for rule in game.house_rules},
            **({HEAD_START: ""} if game.head_start else {}),
            **({"deck": ""} if game.read_deck else {}),
        },
    )


@cache
def register() -> None:
    for name in ENCODED_GAMES:
        # OpenSpiel lets go of a maker after Python has shut down. That frees a function, and crashes, but not a class.
        pyspiel.register_game(_game_type(name), type(f"{name.title()}Game", (SpielGame,), {"name": name}))


def _load(short_name: str, params: dict[str, Any]) -> Any:
    """Unpickles a game, also in a process that has registered nothing yet."""
    register()
    return pyspiel.load_game(short_name, params)
