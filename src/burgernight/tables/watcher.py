"""One live connection's place at a table: whose connection it is, and what it has yet to be sent."""

import asyncio
from typing import Final

from burgernight.tables.keys import NOBODY, TokenHashes
from burgernight.tables.shapes import LiveMessage

_MOST_WAITING: Final = 100


class Watcher:
    """Updates are not queued. A slow reader gets the table as it then is, with every event that it missed."""

    __slots__ = ("_waiter", "caller", "dismissed", "messages", "since", "table_changed", "token_hashes")

    def __init__(self, token_hashes: TokenHashes, since: int, television: bool = False) -> None:
        self.token_hashes = token_hashes  # who counts as present
        self.caller = NOBODY if television else token_hashes  # as whom it sees and acts
        self.since = since
        self.table_changed = True
        self.dismissed = False
        self.messages: list[LiveMessage] = []
        self._waiter: asyncio.Future[None] | None = None

    def note_change(self) -> None:
        self.table_changed = True
        self._wake()

    def tell(self, message: LiveMessage) -> None:
        self.messages.append(message)
        del self.messages[:-_MOST_WAITING]
        self._wake()

    def dismiss(self) -> None:
        self.dismissed = True
        self._wake()

    def news(self) -> asyncio.Future[None]:
        self._waiter = asyncio.get_running_loop().create_future()
        return self._waiter

    def _wake(self) -> None:
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)
