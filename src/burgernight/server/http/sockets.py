"""Live connections to a table. docs/api.md describes the messages."""

import asyncio
import contextlib
import re
from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Final, Literal
from urllib.parse import urlsplit

import orjson
from pydantic import Field, TypeAdapter, ValidationError
from starlette.datastructures import Headers
from starlette.types import Message, Receive, Scope, Send
from starlette.websockets import WebSocketDisconnect

from burgernight.core.errors import BadInput
from burgernight.server.http.models import LARGEST_NUMBER, Action, Request, malformed
from burgernight.server.limits import RateLimit, address_of
from burgernight.server.table_server import TableServer
from burgernight.tables import keys, requests
from burgernight.tables.live import LiveTable
from burgernight.tables.refusal import Refusal, error_json, status_of
from burgernight.tables.shapes import RefusedMessage
from burgernight.tables.watcher import Watcher

_PATH: Final = re.compile(r"/api/tables/([^/]+)/live")
_HELLO_SECONDS: Final = 10
_REFUSED: Final = {"type": "websocket.close", "code": 1008}
_COME_AGAIN: Final = {"type": "websocket.close", "code": 1012}
# What a send to a closed socket raises.
_GONE: Final = (OSError, RuntimeError)


class Hello(Request):
    type: Literal["hello"]
    tokens: list[str] = Field([], max_length=20)
    since: int = Field(0, ge=0, le=10**9)
    television: bool = False


class Ping(Request):
    type: Literal["ping"]


class LiveAction(Action):
    type: Literal["action"]
    id: int | None = Field(None, ge=0, le=LARGEST_NUMBER)


_HELLO: Final = TypeAdapter(Hello)
_LATER: Final[TypeAdapter[Ping | LiveAction]] = TypeAdapter(Annotated[Ping | LiveAction, Field(discriminator="type")])


class SocketEndpoint:
    def __init__(self, server: TableServer, public_url: str | None) -> None:
        self._server = server
        self._public_host = urlsplit(public_url).netloc.lower() if public_url else None
        self._total = 0
        self._by_address: Counter[str] = Counter()

    async def serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        await receive()
        path = _PATH.fullmatch(scope["path"])
        if path is None or not self._origin_is_ours(Headers(scope=scope)):
            await send(_REFUSED)
            return
        address = address_of(scope)
        self._total += 1
        self._by_address[address] += 1
        try:
            with contextlib.suppress(WebSocketDisconnect, OSError):
                await send({"type": "websocket.accept"})
                await self._converse(receive, send, path[1], address)
        finally:
            self._total -= 1
            self._by_address[address] -= 1
            if not self._by_address[address]:
                del self._by_address[address]

    def _origin_is_ours(self, headers: Headers) -> bool:
        """Browsers always name the page's origin. Programs need not."""
        origin = headers.get("origin")
        ours = (headers.get("host", "").lower(), self._public_host)
        return origin is None or origin.lower().partition("://")[2] in ours

    async def _converse(self, receive: Receive, send: Send, table_id: str, address: str) -> None:
        limits = self._server.limits
        try:
            if self._total > limits.connections:
                raise Refusal(503, "crowded", limit=limits.connections)
            if self._by_address[address] > limits.connections_per_address:
                raise Refusal(429, "crowded", limit=limits.connections_per_address)
            hello = await _greeting(receive)
            live = await self._server.registry.get(table_id)
            watcher = Watcher(keys.hashes_of(hello.tokens), hello.since, hello.television)
            live.presence.add_watcher(watcher)
        except BadInput as error:
            with contextlib.suppress(*_GONE):
                await send(_frame(_refused(error, None)))
                await send(_REFUSED)
            return
        sender = asyncio.create_task(_keep_informed(send, live, watcher))
        try:
            await _listen(receive, live, watcher, RateLimit(limits.messages_per_minute))
        finally:
            sender.cancel()
            live.remove_watcher(watcher)


async def _greeting(receive: Receive) -> Hello:
    try:
        async with asyncio.timeout(_HELLO_SECONDS):
            return _HELLO.validate_json(_content(await receive()))
    except TimeoutError:
        raise Refusal(408, "no_hello") from None
    except ValidationError as error:
        raise malformed(error.errors()) from None


async def _listen(receive: Receive, live: LiveTable, watcher: Watcher, rate: RateLimit) -> None:
    while True:
        text = _content(await receive())
        message_id = None
        try:
            try:
                message = _LATER.validate_json(text)
            except ValidationError as error:
                rate.spend()
                raise malformed(error.errors()) from None
            message_id = message.id if isinstance(message, LiveAction) else None
            rate.spend()
            if isinstance(message, LiveAction):
                await _act(live, watcher, message)
            else:
                watcher.tell({"type": "pong", "version": live.table.version})
        except BadInput as error:
            watcher.tell(_refused(error, message_id))
        # Messages that are already here are read without a pause, so a flood would starve other connections.
        await asyncio.sleep(0)


async def _act(live: LiveTable, watcher: Watcher, message: LiveAction) -> None:
    await live.submit(lambda table: requests.act(table, watcher.caller, message.step, message.action))
    if message.id is not None:
        watcher.tell({"type": "stored", "id": message.id, "step": live.table.step})


async def _keep_informed(send: Send, live: LiveTable, watcher: Watcher) -> None:
    with contextlib.suppress(*_GONE):
        async for message in live.messages_for(watcher):
            await send(_frame(message))
        await send(_COME_AGAIN)


def _content(message: Message) -> str | bytes:
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    content: str | bytes = message.get("text") or message.get("bytes") or ""
    return content


def _frame(message: Mapping[str, object]) -> Message:
    return {"type": "websocket.send", "text": orjson.dumps(message).decode()}


def _refused(error: BadInput, message_id: int | None) -> RefusedMessage:
    return {"type": "refused", "id": message_id, "status": status_of(error), **error_json(error)}
