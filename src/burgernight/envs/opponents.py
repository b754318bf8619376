"""The bots that an agent plays against in the Gymnasium environments."""

from collections.abc import Sequence

import numpy as np

from burgernight.core.episode import Episode
from burgernight.core.errors import BadInput
from burgernight.core.game import Setup
from burgernight.core.match import Match
from burgernight.core.players import Player
from burgernight.core.rng import Rng
from burgernight.envs.env_spec import EnvSpec
from burgernight.library.arguments import whole_number
from burgernight.library.bots import BotError, BotFault
from burgernight.library.game import AnyBot, maker_of


def listed_bots(opponents: AnyBot | Sequence[AnyBot]) -> list[AnyBot]:
    return list(opponents) if isinstance(opponents, Sequence) and not isinstance(opponents, str) else [opponents]


class Opponents:
    def __init__(self, env_spec: EnvSpec, bots: list[AnyBot], agents_seat: int | None) -> None:
        if agents_seat is not None and whole_number(agents_seat, "seat") >= env_spec.players:
            raise BadInput(f"seat must be from 0 to {env_spec.players - 1}, not {agents_seat}.")
        self._env_spec = env_spec
        self._agents_seat = agents_seat
        self._makers = [maker_of(env_spec.game, bot) for bot in bots]
        self._starts = [self._setup(seat).start() for seat in range(env_spec.players)]
        # The reward for an illegal action: a loser's share.
        self.forfeit = -1 / len(bots)

    def episode(self, seeds: np.random.Generator, max_actions: int) -> Episode:
        """A new game, played up to the agent's first decision."""
        seed = int(seeds.integers(1 << 62))
        seat = seed % self._env_spec.players if self._agents_seat is None else int(self._agents_seat)
        episode = self._env_spec.episode(str(seed), max_actions, self._starts[seat])
        try:
            episode.seat_bots(seat, [make(Rng(f"{seed} bot {number}")) for number, make in enumerate(self._makers)])
        except BotFault as fault:
            raise self.error(fault, episode) from fault.__cause__
        return episode

    def _setup(self, agents_seat: int) -> Setup:
        """The first head start is the agent's, wherever it sits, and the others follow the bots."""
        players = self._env_spec.players
        return self._env_spec.setup.reseated([(seat - agents_seat) % players for seat in range(players)])

    def error(self, fault: BotFault, episode: Episode) -> BotError:
        """The game is played again for its record, which only a failing bot needs."""
        match = Match(self._setup(episode.own_seat), [Player(name) for name in self._env_spec.names])
        luck = Rng(episode.seed)
        match.settle(luck)
        for action in episode.actions:
            match.push(action)
            match.settle(luck)
        return fault.in_match(match)
