"""The web application, put together."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from pathlib import Path
from typing import Final
from urllib.parse import unquote, urlsplit

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

from burgernight.core.errors import BadInput
from burgernight.core.shapes import Json
from burgernight.core.text import TEXT_FOLDER, quote
from burgernight.server.http import coach_routes, owner_routes, picture_routes, site_routes, table_routes
from burgernight.server.http.dependencies import json_response, refusal_response
from burgernight.server.http.middleware import RequestChecks
from burgernight.server.http.models import malformed
from burgernight.server.http.openapi import describe
from burgernight.server.http.reach import Reach
from burgernight.server.http.sockets import SocketEndpoint
from burgernight.server.table_server import TableServer
from burgernight.tables.keys import hash_token
from burgernight.tables.refusal import Refusal

ROUTERS: Final = (
    table_routes.router,
    coach_routes.router,
    picture_routes.router,
    site_routes.router,
    owner_routes.router,
)
_WEB_FOLDER: Final = Path(__file__).parents[2] / "web"
# A Windows registry may call any of these text/plain, and browsers then refuse them.
_MEDIA_TYPES: Final = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}


@cache
def description(public_url: str | None = None) -> Json:
    return describe([route for router in ROUTERS for route in router.routes], public_url)


def create_app(server: TableServer, reach: Reach, owner_key: str) -> ASGIApp:
    public_url = reach.public_url

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        server.start()
        yield
        server.stop()

    # FastAPI's own documentation pages would load scripts from other hosts.
    app = FastAPI(lifespan=lifespan, openapi_url=None, telemetry={"tracing": False, "metrics": False})
    app.state.server = server
    app.state.reach = reach
    app.state.owner_key_hash = hash_token(owner_key)
    for router in ROUTERS:
        app.include_router(router)
    app.add_route("/openapi.json", lambda _: json_response(description(public_url)))
    for kind in (BadInput, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _refuse)

    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/text", StaticFiles(directory=TEXT_FOLDER))
    app.mount("/", StaticFiles(directory=_WEB_FOLDER, html=True))
    app.add_middleware(GZipMiddleware, compresslevel=6)
    prefix = unquote(urlsplit(public_url or "").path).rstrip("/")
    return RequestChecks(app, SocketEndpoint(server, public_url).serve, prefix, server.limits)


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        error = malformed(error.errors())
    elif isinstance(error, HTTPException):
        error = Refusal(error.status_code, "no_route", text=quote(f"{request.method} {request.scope['path']}"))
    assert isinstance(error, BadInput)
    return refusal_response(error)
