"""The HTTP routes of the coach, and of files that people bring: records and decks."""

import asyncio
import hashlib
from typing import Annotated, Any, Final

from fastapi import APIRouter, Depends, Request, Response

from burgernight.core.game import Game, find_game
from burgernight.core.house_rules import read_rules
from burgernight.games import GAMES
from burgernight.server import coaching, playing
from burgernight.server.context import PROBLEMS, Address, TableVisit, TheHall, json_response
from burgernight.server.jobs import Job
from burgernight.server.processes import QUICK_WORK
from burgernight.server.refusal import Refusal

_WORKING: Final[dict[int | str, dict[str, Any]]] = {202: {"description": "Ask again. `progress` runs from 0 to 1."}}
_FILE: Final = {"requestBody": {"required": True, "content": {"application/octet-stream": {}}}}
_XLSX: Final = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_PATIENCE_SECONDS: Final = 1.0


async def _spend(hall: TheHall, address: Address) -> None:
    hall.coaching.spend(address)


async def _game(game: str) -> Game:
    return find_game(GAMES, game)


router: Final = APIRouter(prefix="/api", responses=PROBLEMS, tags=["coach"], dependencies=[Depends(_spend)])
TheGame = Annotated[Game, Depends(_game)]


async def _answer(job: Job) -> Response:
    if await job.done_within(_PATIENCE_SECONDS):
        return json_response(job.task.result())
    return json_response({"progress": job.progress}, 202)


@router.get("/tables/{table_id}/hint", responses=_WORKING)
async def give_hint(visit: TableVisit) -> Response:
    """The coach's advice for the seat that is to act, at a table with the option `hints`."""
    table = visit.live.table
    step = table.step
    state = playing.require_turn(table, visit.holder, step).state
    if not table.options["hints"]:
        raise Refusal(403, "no_hints")
    view = state.view(state.actor)
    if table.game.has_solver:
        preparing = visit.hall.jobs.prepare(table.game, table.rules, state.seats)
        if not await preparing.done_within(_PATIENCE_SECONDS):
            return json_response({"progress": preparing.progress}, 202)
    return json_response({"step": step, **await QUICK_WORK.run(coaching.hint, table.game.name, view)})


@router.post("/reviews", responses=_WORKING, openapi_extra=_FILE)
async def review_record(request: Request, hall: TheHall) -> Response:
    """Luck and skill in the finished game whose record is the body."""
    record = await request.body()
    return await _answer(hall.jobs.start(hashlib.sha256(record).digest(), coaching.review, record))


@router.post("/replays", openapi_extra=_FILE)
async def replay_record(request: Request) -> Response:
    """Checks the record that is the body, and gives the table at each of its decisions."""
    return json_response(await QUICK_WORK.run(coaching.replay, await request.body()))


@router.get("/games/{game}/strategy", responses=_WORKING)
async def give_strategy(game: TheGame, request: Request, hall: TheHall) -> Response:
    """The data of the strategy page. House rules go in the query, as in `?target=30`."""
    if not game.has_solver:
        raise Refusal(404, "no_coach", title=game.title)
    rules = read_rules(game.house_rules, request.query_params)
    return await _answer(hall.jobs.start(("guide", game.name, *rules.values()), coaching.guide, game.name, rules))


@router.post("/games/{game}/decks", openapi_extra=_FILE)
async def read_deck(game: TheGame, request: Request) -> Response:
    """Reads the .csv or .xlsx file that is the body. The answer is the `deck` of a new table."""
    return json_response(await QUICK_WORK.run(coaching.read_deck, game.name, await request.body()))


@router.get("/games/{game}/deck.xlsx")
async def download_deck(game: TheGame) -> Response:
    """The bundled deck, to edit."""
    if game.write_deck_file is None:
        raise Refusal(404, "no_deck", title=game.title)
    sheet = await asyncio.to_thread(game.write_deck_file, game.setup(game.seats[0]).deck)
    return Response(sheet, media_type=_XLSX, headers={"Content-Disposition": 'attachment; filename="deck.xlsx"'})
