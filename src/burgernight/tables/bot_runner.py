"""Asking a bot for its move. A slow one is asked through `SlowWork`, so that no table waits for it."""

import contextlib
import logging
import secrets
from collections.abc import Callable
from typing import Final

from burgernight.core.bot import SECONDS_A_TURN, BotPolicy
from burgernight.core.game import GameDefinition
from burgernight.core.match import Match
from burgernight.core.public import SEEDS
from burgernight.core.rng import Rng
from burgernight.core.state import SeatView
from burgernight.library.bots import BotFault
from burgernight.tables.refusal import Refusal
from burgernight.tables.seats import STAND_IN_LEVEL
from burgernight.tables.services import Attention, Clock, NotReady, SlowWork, time_limit

log: Final = logging.getLogger(__name__)


class BotRunner:
    """One table's bots. Each has a random stream of its own, so its search never touches the table's luck."""

    def __init__(
        self, game: GameDefinition, slow_work: SlowWork, clock: Clock, attention: Callable[[], Attention]
    ) -> None:
        self._game = game
        self._slow_work = slow_work
        self._clock = clock
        self._attention = attention
        self._bots: dict[tuple[int, str], BotPolicy] = {}
        self._table_key = secrets.token_hex(8)
        self._replaced: set[int] = set()  # seats whose own bot has failed or gone
        self._turn: tuple[int, int] | None = None  # whose time is being counted: the turn, and the seat
        self._waited = self._searched = 0.0

    def is_slow(self, seat: int, level: str) -> bool:
        return not self._is_own(level) and self._get(seat, level).slow

    async def choose(self, seat: int, level: str, match: Match) -> int:
        """NotReady while the bot needs a solve."""
        view = match.state.view(seat)
        if self._is_own(level):
            if seat not in self._replaced and (own := await self._ask_own_bot(seat, level, view, match)) is not None:
                return own
            self._replaced.add(seat)
            level = STAND_IN_LEVEL
        legal = list(view.legal_actions)
        try:
            bot = self._get(seat, level)
            action = await self._ask_slow_bot(seat, level, view, match) if bot.slow else bot.choose(view)
            if action in legal:
                return action
            log.error("The %s bot %r chose an illegal action.", self._game.name, level)
        except NotReady:
            raise
        except Exception:
            log.exception("The %s bot %r failed.", self._game.name, level)
        # The table must go on.
        return secrets.choice(legal)

    def _is_own(self, level: str) -> bool:
        return level not in self._game.bots or self._slow_work.own_bot(self._game, level) is not None

    def _get(self, seat: int, level: str) -> BotPolicy:
        if (seat, level) not in self._bots:
            self._bots[seat, level] = self._game.bot(level, Rng(secrets.randbits(64)))
        return self._bots[seat, level]

    async def _ask_slow_bot(self, seat: int, level: str, view: SeatView, match: Match) -> int:
        """While a person waits, a search's time includes its wait. Once that is up, rules of thumb end the turn."""
        if self._turn != (match.state.turn, seat):
            self._turn, self._waited, self._searched = (match.state.turn, seat), 0.0, 0.0
        bot, attention, began = self._get(seat, level), self._attention(), self._clock.now()
        hurried = attention == Attention.WAITING and not self._game.has_solver
        bot.seconds = SECONDS_A_TURN - self._waited
        time_left = bot.seconds - self._searched
        searched = 0.0
        try:
            if not hurried or time_left > 0:
                async with time_limit(self._clock, time_left) if hurried else contextlib.nullcontext():
                    answer = await self._slow_work.bot_move(match.setup, bot, view, attention)
                action, self._bots[seat, level], searched = answer
                return action
        except TimeoutError:
            pass
        except Refusal:
            log.error("The %s bot %r could not be asked, so %r made a move.", self._game.name, level, STAND_IN_LEVEL)
        finally:
            self._searched += searched
            if hurried:
                self._waited += self._clock.now() - began - searched
        return self._get(seat, STAND_IN_LEVEL).choose(view)

    async def _ask_own_bot(self, seat: int, level: str, view: SeatView, match: Match) -> int | None:
        """A failure goes to the owner's log alone, since its record shows every hand."""
        instead = f"The {STAND_IN_LEVEL} bot plays the seat from here."
        host = self._slow_work.own_bot(self._game, level)
        if host is None:
            log.warning("A stored table has the bot %r, which this server does not offer. %s", level, instead)
            return None
        before, seed = match.copy(), secrets.randbelow(SEEDS)
        answer = await host.choose(self._game.name, f"{self._table_key}:{seat}", view, seed, self._attention)
        if not isinstance(answer, BotFault):
            return answer
        error = answer.in_match(before)
        again = f"Its View was burgernight.Game.load(FILE).view({seat}, seed={seed}), where FILE holds this record:"
        log.error("%s\n%s %s\n%s", error, instead, again, error.record.replace("\n", ""))
        return None
