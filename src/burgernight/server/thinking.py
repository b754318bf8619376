"""Asking a bot for its move. A slow one thinks in another process, so that no table waits for it."""

import logging
import secrets
from typing import Final

from burgernight.core.bot import SECONDS_A_TURN, Bot
from burgernight.core.game import Game
from burgernight.core.match import Match
from burgernight.core.public import SEEDS
from burgernight.core.rng import Rng
from burgernight.core.state import View
from burgernight.library.bots import Fault
from burgernight.server.own_bots import HOSTED
from burgernight.server.processes import QUICK_WORK
from burgernight.server.seats import STAND_IN_LEVEL

log: Final = logging.getLogger(__name__)


class Bots:
    """One table's bots. Each has a random stream of its own, so its thinking never touches the table's luck."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._bots: dict[tuple[int, str], Bot] = {}
        self._table_key = secrets.token_hex(8)
        self._relieved: set[int] = set()  # seats whose own bot has failed or gone

    def get(self, seat: int, level: str) -> Bot:
        if (seat, level) not in self._bots:
            self._bots[seat, level] = self._game.bot(level, Rng(secrets.randbits(64)))
            self._bots[seat, level].seconds = SECONDS_A_TURN
        return self._bots[seat, level]

    def is_slow(self, seat: int, level: str) -> bool:
        return level in self._game.bots and self.get(seat, level).slow

    async def choose(self, seat: int, level: str, view: View, match: Match) -> int:
        """`match` is only for the record in the log, should an own bot fail."""
        if (self._game.name, level) in HOSTED or level not in self._game.bots:
            if seat not in self._relieved and (own := await self._ask_own_bot(seat, level, view, match)) is not None:
                return own
            self._relieved.add(seat)
            level = STAND_IN_LEVEL
        legal = list(view.legal_actions)
        try:
            bot = self.get(seat, level)
            action, self._bots[seat, level] = await QUICK_WORK.run(_ask, bot, view) if bot.slow else _ask(bot, view)
            if action in legal:
                return action
            log.error("The %s bot %r chose an illegal action.", self._game.name, level)
        except Exception:
            log.exception("The %s bot %r failed.", self._game.name, level)
        # The table must go on.
        return secrets.choice(legal)

    async def _ask_own_bot(self, seat: int, level: str, view: View, match: Match) -> int | None:
        """A failure goes to the owner's log alone, since its record shows every hand."""
        relief = f"The {STAND_IN_LEVEL} bot plays the seat from here."
        hosted = HOSTED.get((self._game.name, level))
        if hosted is None:
            log.warning("A stored table has the bot %r, which this server does not offer. %s", level, relief)
            return None
        before, seed = match.copy(), secrets.randbelow(SEEDS)
        answer = await hosted.choose(self._game.name, f"{self._table_key}:{seat}", view, seed)
        if not isinstance(answer, Fault):
            return answer
        error = answer.in_match(before)
        again = f"Its View was burgernight.Game.load(FILE).view({seat}, seed={seed}), where FILE holds this record:"
        log.error("%s\n%s %s\n%s", error, relief, again, error.record.replace("\n", ""))
        return None


def _ask(bot: Bot, view: View) -> tuple[int, Bot]:
    """The bot comes back too, with whatever it has noted."""
    return bot.choose(view), bot
