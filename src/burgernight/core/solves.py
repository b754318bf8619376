"""How workers treat long solves: which of them may do one, and how they share it without a disk."""

from contextvars import ContextVar
from dataclasses import dataclass
from typing import Final


class NotSolved(Exception):
    """The answer needs a long solve, and this worker must stay free for quick ones."""


@dataclass
class Solves:
    allowed: bool
    # What the cache folder would not take, by file name. It is handed from worker to worker.
    unsaved: dict[str, bytes]


# Not set outside workers.
SOLVES: Final[ContextVar[Solves]] = ContextVar("solves")
