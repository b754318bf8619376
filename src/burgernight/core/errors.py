"""The errors that bad input raises. Each carries a phrase, so a page can show it in its own language."""

from burgernight.core.shapes import Phrase
from burgernight.core.text import phrase, say


class BadInput(ValueError):
    """Something that a person or a program supplied cannot be used. Nothing was changed."""

    def __init__(self, reason: Phrase | str) -> None:
        self.reason = phrase(reason) if isinstance(reason, str) else reason
        super().__init__(say(self.reason))

    def __reduce__(self) -> tuple[object, ...]:
        """The phrase survives the way back from another process."""
        return type(self), (self.reason,)


class IllegalMove(BadInput):
    """The rules do not allow this move now."""


class BadRecord(BadInput):
    """A record is damaged, breaks the rules, or comes from a newer release."""
