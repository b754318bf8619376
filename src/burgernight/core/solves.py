"""How a server's worker processes treat long solves: which of them may do one, and how they share it without a disk."""

from contextvars import ContextVar
from dataclasses import dataclass
from typing import Final


class NotSolved(Exception):
    """The answer needs a long solve, and this process must stay free for quick ones."""


@dataclass
class Solves:
    allowed: bool
    # What the cache folder would not take, by file name. The server hands it from process to process.
    unsaved: dict[str, bytes]


# Not set outside a server's workers.
SOLVES: Final[ContextVar[Solves]] = ContextVar("solves")
