"""Routes for the person who started the server. server/owner.py says how they are known."""

import asyncio
from typing import Annotated, Final

from fastapi import APIRouter, Depends, Query, Request
from sqlalchemy.exc import DBAPIError

from burgernight.server.db.database import trouble_of
from burgernight.server.db.listing import list_tables
from burgernight.server.http import models
from burgernight.server.http.dependencies import Caller, SeatNumber, TheReach, TheServer
from burgernight.server.http.openapi import PROBLEMS
from burgernight.server.http.shapes import OwnerInfo, TableList, Token
from burgernight.tables import keys, owner_requests
from burgernight.tables.refusal import Refusal

_TABLES_A_PAGE: Final = 10


async def _require_owner(request: Request, caller: Caller) -> None:
    """Unlike a cookie, the key is sent by no other site's page, and to no other port."""
    if request.app.state.owner_key_hash not in caller:
        raise Refusal(403 if caller else 401, "not_owner")


router: Final = APIRouter(
    prefix="/api/owner", responses=PROBLEMS, tags=["owner"], dependencies=[Depends(_require_owner)]
)


@router.get("")
async def describe_reach(reach: TheReach) -> OwnerInfo:
    """Where other devices reach the server, and whether the owner can change that."""
    reach.follow_the_network()
    return {"can_switch": reach.can_switch, "addresses": reach.urls}


@router.put("/phones")
async def switch_phones(reach: TheReach, request: models.Phones) -> OwnerInfo:
    """Let phones on this network join, or shut them out again. 409 if `--host` or `--public-url` has decided."""
    if not reach.can_switch:
        raise Refusal(409, "reach_is_fixed")
    await (reach.let_phones_in() if request.on else reach.keep_phones_out())
    return await describe_reach(reach)


@router.get("/tables")
async def list_all_tables(server: TheServer, skip: Annotated[int, Query(ge=0, le=10**9)] = 0) -> TableList:
    """Ten at a time, the latest first."""
    try:
        tables = await asyncio.to_thread(list_tables, server.storage.engine, server.games, _TABLES_A_PAGE + 1, skip)
    except DBAPIError as error:
        raise Refusal(503, trouble_of(error)) from None
    return {"tables": tables[:_TABLES_A_PAGE], "more": len(tables) > _TABLES_A_PAGE}


@router.post("/tables/{table_id}/seats/{seat}/token")
async def make_seat_link(server: TheServer, table_id: str, seat: SeatNumber) -> Token:
    """A new token for any person's seat. The old one stops working, and everyone is told."""
    token = keys.new_token()
    live = await server.registry.get(table_id)
    await live.submit(lambda table: owner_requests.new_link(table, seat, keys.hash_token(token)))
    return Token(token=token)
