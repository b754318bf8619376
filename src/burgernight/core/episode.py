"""A game as the learning environments play it, and many of them side by side."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from burgernight.core.bot import BotPolicy
from burgernight.core.encoding import Cells, Encoding
from burgernight.core.loop import ask_bot
from burgernight.core.rng import Rng
from burgernight.core.state import NOBODY, GameState, win_shares

# In place of an action, for a game that is to stay as it is.
SKIP: Final = -1


def payoffs(state: GameState) -> list[float]:
    """1 for a win alone, and an equal share of -1 for each loser, so they add up to 0. All 0 until the end."""
    winners, seats = state.winners(), state.seats
    return [(seats * share - 1) / (seats - 1) if winners else 0.0 for share in win_shares(winners, seats)]


def lead_changes(before: list[int], after: list[int]) -> list[float]:
    """For each seat. Its lead is its score less the best of the others', so it is negative while it trails."""
    return [float(_lead(after, seat) - _lead(before, seat)) for seat in range(len(after))]


def _lead(scores: list[int], seat: int) -> int:
    best = scores[seat - 1]
    for other, score in enumerate(scores):
        if other != seat and score > best:
            best = score
    return scores[seat] - best


@mypyc_attr(serializable=True)
class Episode:
    """A game with its luck, its limit and its rewards. Agents play every seat, until `seat_bots` leaves them one."""

    def __init__(self, state: GameState, seed: str, max_actions: int, rewards_lead: bool) -> None:
        self.state = state
        self.seed = seed
        self.actions_left = max_actions
        self.own_seat: i64 = NOBODY
        # Kept only among bots, for the report of one that fails.
        self.actions: list[int] = []
        self._bots: list[BotPolicy] = []
        self._luck = Rng(seed)
        self._rewards_lead = rewards_lead
        self._rewarded_scores = state.scores()
        state.settle(self._luck)

    def seat_bots(self, own_seat: int, bots: list[BotPolicy]) -> None:
        """They sit in playing order after the agent, and play up to its first decision."""
        self.own_seat = own_seat
        self._bots = bots
        # An episode cannot end before its first step, so the limit waits for that.
        while self.state.actor != own_seat:
            self._let_bot_act()

    def play(self, action: int) -> None:
        """Make an action that is known to be legal. Chance and the bots then play until an agent is to act."""
        self._push(action)
        while self.own_seat != NOBODY and self.state.actor != self.own_seat and not self.finished():
            self._let_bot_act()

    def finished(self) -> bool:
        return self.state.actor == NOBODY or self.actions_left <= 0

    def viewer(self) -> i64:
        """The seat whose observation is due."""
        return self.state.actor if self.own_seat == NOBODY else self.own_seat

    def has_rewards(self) -> bool:
        return self.state.scores() != self._rewarded_scores if self._rewards_lead else self.state.actor == NOBODY

    def collect_rewards(self) -> list[float]:
        """What each seat has earned since the last call."""
        if not self._rewards_lead:
            return payoffs(self.state)
        before, self._rewarded_scores = self._rewarded_scores, self.state.scores()
        return lead_changes(before, self._rewarded_scores)

    def _let_bot_act(self) -> None:
        state = self.state
        self._push(ask_bot(self._bots[(state.actor - self.own_seat - 1) % state.seats], state))

    def _push(self, action: int) -> None:
        if self.own_seat != NOBODY:
            self.actions.append(action)
        self.state.push(action)
        self.state.settle(self._luck)
        self.actions_left -= 1


@mypyc_attr(serializable=True)
class EpisodeRows:
    """Episodes that step together. Each has a row of `cells` and of `masks`.

    When a row is shown, both must be zeros, apart from the encoding's kept cells.
    """

    def __init__(self, encoding: Encoding, action_count: int, episodes: list[Episode]) -> None:
        self.episodes = episodes
        self.cells = Cells(encoding.size * len(episodes))
        self.masks = bytearray(action_count * len(episodes))
        self.seats = bytearray(len(episodes))
        # Where a step stands, and so whose bot it was if one fails.
        self.row: i64 = 0
        self._encoding = encoding
        self._notes: list[object] = [None for _ in episodes]
        self._action_count: i64 = action_count

    def play(self, actions: list[int]) -> tuple[list[int], list[int], list[float]]:
        """An action for each episode, which is shown if it goes on.

        Returns the rows that finished, the rows with rewards, and those rewards, seat by seat.
        """
        finished: list[int] = []
        rewarded: list[int] = []
        rewards: list[float] = []
        for row, action in enumerate(actions):
            if action == SKIP:
                continue
            self.row = row
            episode = self.episodes[row]
            episode.play(action)
            if episode.has_rewards():
                rewarded.append(row)
                rewards.extend(episode.collect_rewards())
            if episode.finished():
                finished.append(row)
            else:
                self.show(row)
        return finished, rewarded, rewards

    def replace(self, row: i64, episode: Episode) -> None:
        """With another, which is shown."""
        size = self._encoding.size
        self.episodes[row] = episode
        self.cells.small[row * size : (row + 1) * size] = bytes(size)
        self._notes[row] = None
        self.show(row)

    def show(self, row: i64) -> None:
        episode = self.episodes[row]
        state, seat = episode.state, episode.viewer()
        self.seats[row] = seat
        self.cells.start = row * self._encoding.size
        self.cells.notes = self._notes[row]
        self._encoding.write_seen(state, seat, self.cells)
        self._notes[row] = self.cells.notes
        if seat == state.actor:
            state.flag_legal(self.masks, row * self._action_count)
