"""One live connection's place at a table: whose eyes it has, and what it has yet to be sent."""

import asyncio
from collections import deque

from burgernight.core.text import Json
from burgernight.server.keys import Holder


class Watcher:
    """Updates are not queued. A slow reader gets the table as it then is, with every event that it missed."""

    def __init__(self, holder: Holder, since: int) -> None:
        self.holder = holder
        self.since = since
        self.table_changed = True
        self.messages: deque[Json] = deque(maxlen=100)
        self.has_news = asyncio.Event()
        self.has_news.set()

    def note_change(self) -> None:
        self.table_changed = True
        self.has_news.set()

    def tell(self, message: Json) -> None:
        self.messages.append(message)
        self.has_news.set()
