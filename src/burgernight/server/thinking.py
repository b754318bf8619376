"""Asking a bot for its move."""

import logging
import secrets
from typing import Final

from burgernight.core.game import Game
from burgernight.core.rng import Rng
from burgernight.core.state import View

log: Final = logging.getLogger(__name__)


async def choose(game: Game, level: str, view: View) -> int:
    """A bot has a random stream of its own, so its thinking never touches the table's luck."""
    legal = list(view.legal_actions)
    try:
        action = game.bot(level, Rng(secrets.randbits(64))).choose(view)
        if action in legal:
            return action
        log.error("The %s bot %r chose an illegal action.", game.name, level)
    except Exception:
        log.exception("The %s bot %r failed.", game.name, level)
    # The table must go on.
    return secrets.choice(legal)
