"""What every request passes through: the path prefix, the reading of its body, and the security headers."""

import asyncio
import re
from typing import Final

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from burgernight.core.errors import BadInput
from burgernight.core.json_input import parse_json
from burgernight.server.http.dependencies import refusal_response
from burgernight.server.limits import Limits
from burgernight.tables.refusal import Refusal

_POLICY: Final = (
    "default-src 'self'; img-src 'self' blob:; object-src 'none'; base-uri 'none'; form-action 'self';"
    " frame-ancestors 'none'"
)
_HEADERS: Final = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
]
_BODY_SECONDS: Final = 60
# Checking a body costs time for each value, and far more for each unknown field. The largest deck has 16,000 values.
_MOST_VALUES: Final = 50_000
_MOST_FIELDS: Final = 50
# These take a file as it is.
_TAKES_A_DECK: Final = re.compile("/api/games/[^/]+/decks")
_TAKES_A_FILE: Final = re.compile(f"/api/(reviews|replays|retries)|{_TAKES_A_DECK.pattern}")


class RequestChecks:
    """WebSockets go straight to `sockets`: each layer of `app` would cost every message time, and none is needed."""

    def __init__(self, app: ASGIApp, sockets: ASGIApp, prefix: str, limits: Limits) -> None:
        self._app = app
        self._sockets = sockets
        self._prefix = prefix
        self._limits = limits

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path: str = scope.get("path", "")
        # A proxy may pass the prefix on or take it off. Pages use relative addresses, so both work.
        if self._prefix and path.startswith(f"{self._prefix}/"):
            scope = {**scope, "path": path.removeprefix(self._prefix)}
        if scope["type"] != "http":
            await (self._sockets if scope["type"] == "websocket" else self._app)(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                caching = _caching(scope["path"], message["status"])
                message["headers"] = [*message.get("headers", []), *_HEADERS, (b"cache-control", caching)]
            await send(message)

        app = self._app
        if self._prefix and path == self._prefix:
            app = RedirectResponse(f"{self._prefix}/")
        elif scope["method"] not in ("GET", "HEAD"):
            try:
                receive = _starting_with(_checked_json(scope, await self._read_body(scope, receive)), receive)
            except BadInput as error:
                app = refusal_response(error)
        await app(scope, receive, send_with_headers)

    async def _read_body(self, scope: Scope, receive: Receive) -> bytes:
        announced = int(Headers(scope=scope).get("content-length", 0))
        most = self._limits.deck_bytes if _TAKES_A_DECK.fullmatch(scope["path"]) else self._limits.request_bytes
        body = bytearray()
        try:
            async with asyncio.timeout(_BODY_SECONDS):
                while max(announced, len(body)) <= most:
                    message = await receive()
                    if message["type"] == "http.disconnect":
                        raise TimeoutError
                    body += message.get("body", b"")
                    if not message.get("more_body") and len(body) <= most:
                        return bytes(body)
        except TimeoutError:
            raise Refusal(408, "too_slow", limit=_BODY_SECONDS) from None
        raise Refusal(413, "too_big", limit=most)


def _checked_json(scope: Scope, body: bytes) -> bytes:
    """A script need not label it as JSON. A page must, which keeps other sites' forms out."""
    if not body:
        return body
    headers = MutableHeaders(scope=scope)
    is_file = _TAKES_A_FILE.fullmatch(scope["path"])
    labels = ("application/json", "application/octet-stream") if is_file else ("application/json",)
    if "origin" in headers and not headers.get("content-type", "").lower().startswith(labels):
        raise Refusal(415, "not_json")
    if is_file:
        return body
    headers["content-type"] = "application/json"
    if sum(map(body.count, b",]}")) > _MOST_VALUES:
        raise Refusal(422, "malformed", problems=f"body: more than {_MOST_VALUES:,} values")
    _check_fields(parse_json(body, "The request"))
    return body


def _check_fields(value: object) -> None:
    if isinstance(value, dict):
        if len(value) > _MOST_FIELDS:
            raise Refusal(422, "malformed", problems=f"body: an object has more than {_MOST_FIELDS} fields")
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            _check_fields(item)


def _starting_with(body: bytes, receive: Receive) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def receive_again() -> Message:
        return unread.pop() if unread else await receive()

    return receive_again


def _caching(path: str, status: int) -> bytes:
    # A picture is named by its hash.
    if path.startswith("/api/pictures/") and status == 200:
        return b"max-age=31536000, immutable"
    if path.startswith("/api/"):
        return b"no-store"
    # Otherwise a browser asks about the whole sheet again before it draws each new picture from it.
    if path.startswith("/art/"):
        return b"max-age=600"
    # Pages are checked for changes at each load, so that an upgrade never mixes old and new modules.
    return b"no-cache"
