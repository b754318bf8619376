"""Asking a bot for its move. A slow one thinks in another process, so that no table waits for it."""

import logging
import secrets
from typing import Final

from burgernight.core.bot import Bot
from burgernight.core.game import Game
from burgernight.core.rng import Rng
from burgernight.core.state import View
from burgernight.server.processes import QUICK_WORK

log: Final = logging.getLogger(__name__)
_SECONDS_A_TURN: Final = 0.9


class Bots:
    """One table's bots. Each has a random stream of its own, so its thinking never touches the table's luck."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._bots: dict[tuple[int, str], Bot] = {}

    def get(self, seat: int, level: str) -> Bot:
        if (seat, level) not in self._bots:
            self._bots[seat, level] = self._game.bot(level, Rng(secrets.randbits(64)))
            self._bots[seat, level].seconds = _SECONDS_A_TURN
        return self._bots[seat, level]

    def is_slow(self, seat: int, level: str) -> bool:
        return level in self._game.bots and self.get(seat, level).slow

    async def choose(self, seat: int, level: str, view: View) -> int:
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


def _ask(bot: Bot, view: View) -> tuple[int, Bot]:
    """The bot comes back too, with whatever it has noted."""
    return bot.choose(view), bot
