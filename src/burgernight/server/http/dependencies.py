"""What routes are handed: the server and its tables, the caller's tokens and address, and the table in the path."""

from typing import Annotated, Final

import orjson
from fastapi import Depends, Path, Query, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from burgernight.core.errors import BadInput
from burgernight.server.http.models import LARGEST_NUMBER
from burgernight.server.http.reach import Reach
from burgernight.server.limits import address_of
from burgernight.server.table_server import TableServer
from burgernight.tables import keys
from burgernight.tables.interface import TableHandle, Tables
from burgernight.tables.refusal import error_json, status_of

_BEARER: Final = HTTPBearer(
    auto_error=False, description="A seat's token, several apart by commas, or the owner's key."
)


async def _server(request: Request) -> TableServer:
    server: TableServer = request.app.state.server
    return server


async def _reach(request: Request) -> Reach:
    reach: Reach = request.app.state.reach
    return reach


async def _tables(request: Request) -> Tables:
    return (await _server(request)).tables_for(address_of(request.scope))


async def _address(request: Request) -> str:
    return address_of(request.scope)


async def _caller(credentials: Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)]) -> keys.TokenHashes:
    return keys.hashes_of(credentials.credentials.split(",")[:20] if credentials else [])


TheServer = Annotated[TableServer, Depends(_server)]
TheReach = Annotated[Reach, Depends(_reach)]
TheTables = Annotated[Tables, Depends(_tables)]
Address = Annotated[str, Depends(_address)]
Caller = Annotated[keys.TokenHashes, Depends(_caller)]
Since = Annotated[int | None, Query(ge=0, le=10**9, description="Also send the events after this number.")]
SeatNumber = Annotated[int, Path(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]


def json_response(content: object, status: int = 200) -> Response:
    return Response(orjson.dumps(content), status, media_type="application/json")


def refusal_response(error: BadInput) -> Response:
    response = json_response(error_json(error), status_of(error))
    if response.status_code == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    elif response.status_code in (429, 503):
        response.headers["Retry-After"] = "3"
    return response


async def _table(request: Request, table_id: str, caller: Caller, since: Since = None) -> TableHandle:
    # An action names its step, so storing it shows whether another process got ahead.
    refresh = not request.scope["path"].endswith("/actions")
    return await (await _tables(request)).at(table_id, caller, since, refresh)


TheTable = Annotated[TableHandle, Depends(_table)]
