"""The web application, put together."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Final
from urllib.parse import urlsplit

from fastapi import FastAPI, Request, Response, WebSocket
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles

from burgernight import __version__
from burgernight.core.errors import BadInput
from burgernight.core.text import TEXT_FOLDER
from burgernight.server import site_routes, table_routes
from burgernight.server.context import json_response
from burgernight.server.guard import Guard
from burgernight.server.hall import Hall
from burgernight.server.models import malformed
from burgernight.server.refusal import error_json, status_of
from burgernight.server.sockets import Switchboard

_WEB_FOLDER: Final = Path(__file__).parent.parent / "web"


def create_app(hall: Hall, public_url: str | None, shared_address: str | None) -> FastAPI:
    """`shared_address` is where other devices reach the server, or None if they cannot."""

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        hall.open()
        yield
        hall.shut()

    app = FastAPI(
        title="Burger Night",
        version=__version__,
        summary="Tables of Burger Dice and Big Fat Burger. Live updates: a WebSocket at /api/tables/{table_id}/live.",
        servers=[{"url": public_url.rstrip("/")}] if public_url else None,
        lifespan=lifespan,
        # FastAPI's own documentation pages load scripts from other hosts.
        docs_url=None,
        redoc_url=None,
        max_body_size=hall.limits.request_bytes,
        telemetry={"tracing": False, "metrics": False},
    )
    app.state.hall = hall
    app.state.shared_address = shared_address
    app.include_router(table_routes.router)
    app.include_router(site_routes.router)
    switchboard = Switchboard(hall, public_url)

    async def connect(socket: WebSocket) -> None:
        await switchboard.serve(socket, socket.path_params["table_id"])

    app.router.add_websocket_route("/api/tables/{table_id}/live", connect)
    app.add_exception_handler(BadInput, _refuse)
    app.add_exception_handler(RequestValidationError, _refuse)

    # Some Windows registries call scripts text/plain, and browsers then refuse them as modules.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/text", StaticFiles(directory=TEXT_FOLDER))
    app.mount("/", StaticFiles(directory=_WEB_FOLDER, html=True))
    app.add_middleware(GZipMiddleware, compresslevel=6)
    prefix = urlsplit(public_url or "").path.rstrip("/")
    app.add_middleware(Guard, prefix=prefix, request_bytes=hall.limits.request_bytes)
    return app


async def _refuse(_: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        error = malformed(error.errors())
    assert isinstance(error, BadInput)
    response = json_response(error_json(error), status_of(error))
    if response.status_code == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    elif response.status_code in (429, 503):
        response.headers["Retry-After"] = "3"
    return response
