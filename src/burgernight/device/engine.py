"""One tab's tables, put together. It answers the pages' requests as a server would, with no HTTP in between."""

import asyncio
import json
import logging
from collections.abc import Callable
from typing import Any, Final

from burgernight.core.errors import BadInput
from burgernight.device import routes
from burgernight.device.browser import Browser, for_javascript
from burgernight.device.slow_work import DeviceWork
from burgernight.device.store import BrowserStore, text_of
from burgernight.games import GAMES
from burgernight.services.clock import SystemClock
from burgernight.tables import keys
from burgernight.tables.limits import TableLimits
from burgernight.tables.refusal import Refusal, error_json, status_of
from burgernight.tables.registry import Registry
from burgernight.tables.services import NotReady, Services
from burgernight.tables.tasks import Tasks
from burgernight.tables.watcher import Watcher

log: Final = logging.getLogger(__name__)


class Engine:
    def __init__(self, browser: Browser) -> None:
        store = BrowserStore(browser.database)
        slow_work = DeviceWork(browser, store)
        self._registry = Registry(Services(GAMES, store, SystemClock(), slow_work), TableLimits())
        self._parts = routes.DeviceParts(self._registry, store, slow_work)
        self._tasks = Tasks()
        self._registry.start()

    async def answer(self, method: str, address: str, tokens: str, body: Any) -> Any:
        """A status, and JSON or a file. `address` comes after "api/", and `body` is the browser's bytes."""
        caller = keys.hashes_of(tokens.split(","))
        try:
            status, content = await routes.answer(self._parts, method, address, caller, body.to_bytes())
        except NotReady as waiting:
            status, content = 202, {"progress": waiting.progress, "queued": waiting.queued}
        except BadInput as error:
            status, content = status_of(error), error_json(error)
        except Exception:
            log.exception("%s %s failed.", method, address)
            status, content = 500, error_json(Refusal(500, "app_failed"))
        return for_javascript([status, content if isinstance(content, bytes) else text_of(content)])

    def watch(self, table_id: str, hello: str, send: Callable[[str], None]) -> asyncio.Task[None]:
        """Sends the messages of a live connection until it is cancelled, and "" if the page should connect again."""
        return self._tasks.start(self._keep_informed(table_id, json.loads(hello), send))

    async def _keep_informed(self, table_id: str, hello: dict[str, Any], send: Callable[[str], None]) -> None:
        watcher = Watcher(keys.hashes_of(hello["tokens"]), hello["since"], hello.get("television", False))
        try:
            live = await self._registry.get(table_id)
            live.presence.add_watcher(watcher)
        except BadInput as error:
            send(text_of({"type": "refused", "id": None, "status": status_of(error), **error_json(error)}))
        else:
            try:
                async for message in live.messages_for(watcher):
                    send(text_of(message))
            finally:
                live.remove_watcher(watcher)
        send("")

    def note_change(self, table_id: str) -> None:
        """Another tab has stored something, or a page has deleted the table."""
        if live := self._registry.tables.get(table_id):
            self._registry.refresh_soon(live)
