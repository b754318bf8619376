"""What every request passes through: the path prefix, the size limit and the security headers."""

from typing import Final

from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from burgernight.server.context import json_response
from burgernight.server.refusal import Refusal, error_json

_POLICY: Final = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
_HEADERS: Final = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
]


class Guard:
    def __init__(self, app: ASGIApp, prefix: str, request_bytes: int) -> None:
        self._app = app
        self._prefix = prefix
        self._request_bytes = request_bytes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path: str = scope.get("path", "")
        # A proxy may pass the prefix on or take it off. Pages use relative addresses, so both work.
        if self._prefix and path.startswith(f"{self._prefix}/"):
            scope = {**scope, "path": path.removeprefix(self._prefix)}
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        # Pages are checked for changes at each load, so that an upgrade never mixes old and new modules.
        caching = b"no-store" if scope["path"].startswith("/api/") else b"no-cache"

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", []), *_HEADERS, (b"cache-control", caching)]
            await send(message)

        app = self._app
        if self._prefix and path == self._prefix:
            app = RedirectResponse(f"{self._prefix}/")
        elif int(dict(scope["headers"]).get(b"content-length", 0)) > self._request_bytes:
            app = json_response(error_json(Refusal(413, "too_big", limit=self._request_bytes)), 413)
        await app(scope, receive, send_with_headers)
