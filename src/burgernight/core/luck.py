"""Luck that can be checked: every outcome follows from a seed that the server committed to before play."""

import hashlib
import hmac
from dataclasses import dataclass

from burgernight.core.state import GameState


@dataclass(frozen=True)
class Luck:
    seed: str
    contributions: tuple[str, ...] = ()

    @property
    def commitment(self) -> str:
        return hashlib.sha256(self.seed.encode()).hexdigest()

    def adding(self, contribution: str | None) -> "Luck":
        return Luck(self.seed, (*self.contributions, contribution)) if contribution else self

    def outcome(self, state: GameState, drawn: int) -> int:
        """The outcome of the pending chance step, which `drawn` others came before."""
        message = ":".join([*self.contributions, str(drawn)])
        number = int.from_bytes(hmac.digest(self.seed.encode(), message.encode(), "sha256"), "big")
        return state.outcome_at(number % state.ticket_count())
