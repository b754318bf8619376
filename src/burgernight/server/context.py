"""What routes are handed: the hall, the caller's tokens and address, and the table in the path."""

from typing import Annotated, Any, Final

import orjson
from fastapi import Depends, Query, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from burgernight.core.text import Json
from burgernight.server import keys
from burgernight.server.hall import Hall
from burgernight.server.live import Decision, LiveTable
from burgernight.server.models import Problem, Snapshot

PROBLEMS: Final[dict[int | str, dict[str, Any]]] = {
    "4XX": {"model": Problem, "description": "Refused. Nothing was changed."},
    "5XX": {"model": Problem, "description": "The database is unavailable, or the table is damaged."},
}
SNAPSHOT: Final[dict[int | str, dict[str, Any]]] = {200: {"model": Snapshot}}
_BEARER: Final = HTTPBearer(auto_error=False, description="A seat's token, or several apart by commas.")


async def _hall(request: Request) -> Hall:
    hall: Hall = request.app.state.hall
    return hall


async def _address(request: Request) -> str:
    return request.client.host if request.client else ""


async def _holder(credentials: Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)]) -> keys.Holder:
    return keys.holder_of(credentials.credentials.split(",")[:20] if credentials else [])


TheHall = Annotated[Hall, Depends(_hall)]
Address = Annotated[str, Depends(_address)]
Caller = Annotated[keys.Holder, Depends(_holder)]
Since = Annotated[int | None, Query(ge=0, le=10**9, description="Also send the events after this number.")]


def json_response(content: Json, status: int = 200) -> Response:
    return Response(orjson.dumps(content), status, media_type="application/json")


class Visit:
    """One request to one table."""

    def __init__(self, hall: Hall, live: LiveTable, holder: keys.Holder, since: int | None, address: str) -> None:
        self.hall = hall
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
        self.hall.chores.spend((self.address, self.live.table.id))
        return await self.move(decide)


async def _visit(table_id: str, hall: TheHall, holder: Caller, address: Address, since: Since = None) -> Visit:
    live = await hall.get(table_id)
    live.note_request(holder)
    return Visit(hall, live, holder, since, address)


TableVisit = Annotated[Visit, Depends(_visit)]
