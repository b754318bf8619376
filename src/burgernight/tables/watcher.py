"""One live connection's place at a table: whose eyes it has, and what it has yet to be sent."""

import asyncio
from typing import Final

from burgernight.core.text import Json
from burgernight.tables.keys import TokenHashes

_MOST_WAITING: Final = 100


class Watcher:
    """Updates are not queued. A slow reader gets the table as it then is, with every event that it missed."""

    __slots__ = ("_waiter", "dismissed", "eyes", "holder", "messages", "since", "table_changed")

    def __init__(self, holder: TokenHashes, since: int, television: bool = False) -> None:
        self.holder = holder  # who counts as present
        self.eyes: TokenHashes = frozenset() if television else holder  # as whom it sees and acts
        self.since = since
        self.table_changed = True
        self.dismissed = False
        self.messages: list[Json] = []
        self._waiter: asyncio.Future[None] | None = None

    def note_change(self) -> None:
        self.table_changed = True
        self._wake()

    def tell(self, message: Json) -> None:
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
