"""Live connections to a table. docs/api.md describes the messages."""

import asyncio
import contextlib
from collections import Counter
from typing import Annotated, Final, Literal
from urllib.parse import urlsplit

import orjson
from fastapi import WebSocket, WebSocketDisconnect
from pydantic import Field, TypeAdapter, ValidationError

from burgernight.core.errors import BadInput
from burgernight.core.text import Json
from burgernight.server import keys, playing
from burgernight.server.hall import Hall
from burgernight.server.limits import RateLimit
from burgernight.server.live import LiveTable
from burgernight.server.models import Action, Request, malformed
from burgernight.server.refusal import Refusal, error_json, status_of
from burgernight.server.watcher import Watcher

_HELLO_SECONDS: Final = 10
_POLICY_VIOLATION: Final = 1008


class Hello(Request):
    type: Literal["hello"]
    tokens: list[str] = Field([], max_length=20)
    since: int = Field(0, ge=0, le=10**9)


class Ping(Request):
    type: Literal["ping"]


class LiveAction(Action):
    type: Literal["action"]
    id: int | None = Field(None, ge=0, le=2**53)


_HELLO: Final = TypeAdapter(Hello)
_LATER: Final[TypeAdapter[Ping | LiveAction]] = TypeAdapter(Annotated[Ping | LiveAction, Field(discriminator="type")])


class Switchboard:
    def __init__(self, hall: Hall, public_url: str | None) -> None:
        self._hall = hall
        self._public_host = urlsplit(public_url).netloc.lower() if public_url else None
        self._total = 0
        self._by_address: Counter[str] = Counter()

    async def serve(self, socket: WebSocket, table_id: str) -> None:
        if not self._origin_is_ours(socket):
            await socket.close(_POLICY_VIOLATION)
            return
        address = socket.client.host if socket.client else ""
        self._total += 1
        self._by_address[address] += 1
        try:
            with contextlib.suppress(WebSocketDisconnect):
                await socket.accept()
                await self._converse(socket, table_id, address)
        finally:
            self._total -= 1
            self._by_address[address] -= 1
            if not self._by_address[address]:
                del self._by_address[address]

    def _origin_is_ours(self, socket: WebSocket) -> bool:
        """Browsers always name the page's origin. Programs need not."""
        origin = socket.headers.get("origin")
        ours = (socket.headers.get("host", "").lower(), self._public_host)
        return origin is None or origin.lower().partition("://")[2] in ours

    async def _converse(self, socket: WebSocket, table_id: str, address: str) -> None:
        limits = self._hall.limits
        try:
            if self._total > limits.connections:
                raise Refusal(503, "crowded", limit=limits.connections)
            if self._by_address[address] > limits.connections_per_address:
                raise Refusal(429, "crowded", limit=limits.connections_per_address)
            hello = await _greeting(socket)
            live = await self._hall.get(table_id)
            watcher = Watcher(keys.holder_of(hello.tokens), hello.since)
            self._hall.add_watcher(live, watcher)
        except BadInput as error:
            await _send(socket, _refused(error, None))
            await socket.close(_POLICY_VIOLATION)
            return
        sender = asyncio.create_task(_keep_informed(socket, live, watcher))
        try:
            await _listen(socket, live, watcher, RateLimit(limits.messages_per_minute))
        finally:
            sender.cancel()
            self._hall.remove_watcher(live, watcher)


async def _greeting(socket: WebSocket) -> Hello:
    try:
        async with asyncio.timeout(_HELLO_SECONDS):
            return _HELLO.validate_json(await _receive(socket))
    except TimeoutError:
        raise Refusal(408, "no_hello") from None
    except ValidationError as error:
        raise malformed(error.errors()) from None


async def _listen(socket: WebSocket, live: LiveTable, watcher: Watcher, rate: RateLimit) -> None:
    while True:
        text = await _receive(socket)
        message_id = None
        try:
            message = _LATER.validate_json(text)
            message_id = message.id if isinstance(message, LiveAction) else None
            rate.spend()
            if isinstance(message, LiveAction):
                await _act(live, watcher, message)
            else:
                watcher.tell({"type": "pong", "version": live.table.version})
        except ValidationError as error:
            watcher.tell(_refused(malformed(error.errors()), None))
        except BadInput as error:
            watcher.tell(_refused(error, message_id))
        # Messages that are already here are read without a pause, so a flood would starve other connections.
        await asyncio.sleep(0)


async def _act(live: LiveTable, watcher: Watcher, message: LiveAction) -> None:
    await live.submit(lambda table: playing.act(table, watcher.holder, message.step, message.action))
    if message.id is not None:
        watcher.tell({"type": "stored", "id": message.id, "step": live.table.step})


async def _keep_informed(socket: WebSocket, live: LiveTable, watcher: Watcher) -> None:
    # A send to a closed socket raises either, and the listening side then tidies up.
    with contextlib.suppress(WebSocketDisconnect, RuntimeError):
        while True:
            await watcher.has_news.wait()
            watcher.has_news.clear()
            if watcher.table_changed:
                watcher.table_changed = False
                update = live.snapshot(watcher.holder, watcher.since)
                update["type"] = "table"
                watcher.since = update["last_event"]
                await _send(socket, update)
            while watcher.messages:
                await _send(socket, watcher.messages.popleft())


async def _receive(socket: WebSocket) -> str | bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    content: str | bytes = message.get("text") or message.get("bytes") or ""
    return content


async def _send(socket: WebSocket, message: Json) -> None:
    await socket.send_text(orjson.dumps(message).decode())


def _refused(error: BadInput, message_id: int | None) -> Json:
    return {"type": "refused", "id": message_id, "status": status_of(error), **error_json(error)}
