"""The HTTP routes of the coach, of puzzles, and of files that people bring: records and decks."""

import asyncio
from collections.abc import Coroutine
from typing import Annotated, Final, TypeVar

from fastapi import APIRouter, Depends, Request, Response

from burgernight.core.game import GameDefinition, find_game
from burgernight.core.shapes import Review
from burgernight.games import GAMES
from burgernight.server.http.dependencies import Address, TheServer, TheTable, json_response
from burgernight.server.http.openapi import FILE_AS_BODY, PROBLEMS, WORKING, file_of, json_answer
from burgernight.server.http.shapes import Working
from burgernight.services import coaching
from burgernight.tables import puzzles
from burgernight.tables.refusal import Refusal
from burgernight.tables.services import NotReady
from burgernight.tables.shapes import Puzzle, Replay, TableHint

T = TypeVar("T")
_TEXT_BY_NAME: Final = {"type": "object", "additionalProperties": {"type": "string"}}
_HOUSE_RULES: Final = {"parameters": [{"name": "rules", "in": "query", "explode": True, "schema": _TEXT_BY_NAME}]}
_XLSX: Final = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


async def _spend(server: TheServer, address: Address) -> None:
    server.rates.coaching.spend(address)


async def _game(game: str) -> GameDefinition:
    return find_game(GAMES, game)


router: Final = APIRouter(prefix="/api", responses=PROBLEMS, tags=["coach"], dependencies=[Depends(_spend)])
TheGame = Annotated[GameDefinition, Depends(_game)]


async def _answer(work: Coroutine[None, None, object]) -> Response:
    try:
        return json_response(await work or {})
    except NotReady as waiting:
        return json_response(Working(progress=waiting.progress, queued=waiting.queued), 202)


async def _while_wanted(request: Request, work: Coroutine[None, None, T]) -> T:
    """Work leaves its queue if whoever asked hangs up. The body has been read, so that is the next message."""
    working, hanging_up = asyncio.ensure_future(work), asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([working, hanging_up], return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise Refusal(503, "work_failed")
        return working.result()
    finally:
        working.cancel()
        hanging_up.cancel()


@router.get("/tables/{table_id}/hint", responses=json_answer(TableHint) | WORKING)
async def give_hint(table: TheTable) -> Response:
    """The coach's advice for the seat that is to act, at a table with the option `hints`."""
    return await _answer(table.hint())


@router.post("/reviews", responses=json_answer(Review) | WORKING, openapi_extra=FILE_AS_BODY)
async def review_record(request: Request, server: TheServer) -> Response:
    """Luck and skill in the finished game whose record is the body."""
    return await _answer(server.slow_work.review(await request.body()))


@router.post("/replays", responses=json_answer(Replay), openapi_extra=FILE_AS_BODY)
async def replay_record(request: Request, server: TheServer) -> Response:
    """Checks the record that is the body, and gives the table at each of its decisions."""
    reading = server.slow_work.read_file(coaching.replay, await request.body())
    return Response(await _while_wanted(request, reading), media_type="application/json")


@router.get("/games/{game}/strategy", responses=json_answer("GameStrategy") | WORKING, openapi_extra=_HOUSE_RULES)
async def give_strategy(game: TheGame, request: Request, server: TheServer) -> Response:
    """The data of the strategy page. House rules go in the query, as in `?target=30`."""
    return await _answer(server.slow_work.strategy(game, request.query_params))


@router.get("/games/{game}/puzzles/{name}", responses=json_answer(Puzzle))
async def give_puzzle(game: TheGame, name: str) -> Response:
    """The puzzle of a date, such as 2027-01-31, or a further one by its number, from 1. It holds its answer."""
    file = puzzles.kit_of(game).file
    return json_response(await asyncio.to_thread(lambda: puzzles.puzzle(game, file.read_bytes(), name)))


@router.post("/games/{game}/decks", responses=json_answer("UploadedDeck"), openapi_extra=FILE_AS_BODY)
async def read_deck(
    game: TheGame, request: Request, server: TheServer, encoding: str | None = None, remarks: bool = False
) -> Response:
    """Reads the .csv or .xlsx file that is the body. The answer is the `deck` of a new table."""
    reading = server.slow_work.read_file(coaching.read_deck, game.name, await request.body(), encoding, remarks)
    return json_response(await _while_wanted(request, reading))


@router.get("/games/{game}/deck.xlsx", response_class=Response, responses={200: file_of(_XLSX)})
async def download_deck(game: TheGame) -> Response:
    """The bundled deck, to edit."""
    sheet = await asyncio.to_thread(coaching.bundled_sheet, game.name)
    return Response(sheet, media_type=_XLSX, headers={"Content-Disposition": 'attachment; filename="deck.xlsx"'})
