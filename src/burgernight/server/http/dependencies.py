"""What routes are handed: the registry, the caller's tokens and address, and the table in the path."""

from typing import Annotated, Any, Final

import orjson
from fastapi import Depends, Path, Query, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from burgernight.core.errors import BadInput
from burgernight.core.text import Json
from burgernight.server.http.models import LARGEST_NUMBER, Problem, Snapshot
from burgernight.server.limits import address_of
from burgernight.server.registry import Registry
from burgernight.tables import keys
from burgernight.tables.live import Decision, LiveTable
from burgernight.tables.refusal import error_json, status_of

PROBLEMS: Final[dict[int | str, dict[str, Any]]] = {
    "4XX": {"model": Problem, "description": "Refused. Nothing was changed."},
    "5XX": {"model": Problem, "description": "The database is unavailable, or the table is damaged."},
}
SNAPSHOT: Final[dict[int | str, dict[str, Any]]] = {200: {"model": Snapshot}}
_BEARER: Final = HTTPBearer(auto_error=False, description="A seat's token, or several apart by commas.")


async def _registry(request: Request) -> Registry:
    registry: Registry = request.app.state.registry
    return registry


async def _address(request: Request) -> str:
    return address_of(request.scope)


async def _holder(credentials: Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)]) -> keys.TokenHashes:
    return keys.hashes_of(credentials.credentials.split(",")[:20] if credentials else [])


TheRegistry = Annotated[Registry, Depends(_registry)]
Address = Annotated[str, Depends(_address)]
Caller = Annotated[keys.TokenHashes, Depends(_holder)]
Since = Annotated[int | None, Query(ge=0, le=10**9, description="Also send the events after this number.")]
SeatNumber = Annotated[int, Path(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]


def json_response(content: Json, status: int = 200) -> Response:
    return Response(orjson.dumps(content), status, media_type="application/json")


def refusal_response(error: BadInput) -> Response:
    response = json_response(error_json(error), status_of(error))
    if response.status_code == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    elif response.status_code in (429, 503):
        response.headers["Retry-After"] = "3"
    return response


class Visit:
    """One request to one table."""

    def __init__(
        self, registry: Registry, live: LiveTable, holder: keys.TokenHashes, since: int | None, address: str
    ) -> None:
        self.registry = registry
        self.live = live
        self.holder = holder
        self.since = since
        self.address = address

    def answer(self) -> Response:
        return json_response(self.live.snapshot(self.holder, self.since))

    async def move(self, decide: Decision) -> Response:
        await self.live.submit(decide)
        return self.answer()

    async def chore(self, decide: Decision) -> Response:
        """A change that is not a move, and so has a rate limit."""
        self.registry.chores.spend((self.address, self.live.table.id))
        return await self.move(decide)


async def _visit(request: Request, table_id: str, holder: Caller, since: Since = None) -> Visit:
    registry = await _registry(request)
    # An action names its step, so storing it shows whether another process got ahead.
    live = await registry.get(table_id, refresh=not request.scope["path"].endswith("/actions"))
    live.note_request(holder)
    return Visit(registry, live, holder, since, address_of(request.scope))


TableVisit = Annotated[Visit, Depends(_visit)]
