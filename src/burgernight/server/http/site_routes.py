"""Routes that are about the server and its pages, not about one table."""

import asyncio
from typing import Final

import segno
from fastapi import APIRouter, Response

from burgernight.core.text import catalogue, languages, quote
from burgernight.server.http.dependencies import Address, TheReach, TheServer, json_response
from burgernight.server.http.models import Link
from burgernight.server.http.openapi import PROBLEMS
from burgernight.server.http.shapes import Health, QrCode, ServerInfo
from burgernight.tables.offer import offer
from burgernight.tables.refusal import Refusal

router: Final = APIRouter(responses=PROBLEMS, tags=["server"])


@router.head("/healthz", include_in_schema=False)
@router.get("/healthz")
async def check_health(server: TheServer) -> Health:
    """200 while the server answers and its database can store a move."""
    await server.storage.check()
    return {"status": "ok", "tables_in_memory": len(server.registry.tables)}


@router.get("/api/server")
async def describe_server(reach: TheReach, server: TheServer) -> ServerInfo:
    """The games with their house rules and bots, and the address at which other devices reach this server."""
    reach.follow_the_network()
    return {**offer(server.games, server.limits), "address": next(iter(reach.urls), None)}


@router.get("/text/{language}.json", response_model=dict[str, str | dict[str, str]])
async def get_text(language: str, server: TheServer) -> Response:
    """The text of each phrase's key. One that depends on a number or a grammatical case has several forms."""
    if language not in languages():
        raise Refusal(404, "no_language", text=quote(language))
    return json_response({**catalogue(), **catalogue(language), **server.own_bots.phrases()})


@router.post("/api/qr")
async def draw_qr_code(link: Link, server: TheServer, address: Address) -> QrCode:
    """A POST, because a private link must stay out of URLs and so out of logs."""
    server.rates.changes.spend(address)
    code = await asyncio.to_thread(segno.make, link.text.encode(errors="replace"), micro=False)
    return {"rows": ["".join("1" if dark else "0" for dark in row) for row in code.matrix]}
