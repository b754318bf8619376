"""The HTTP routes of tables."""

from typing import Annotated, Final

from fastapi import APIRouter, Query, Request, Response

from burgernight.core.shapes import GameRecord
from burgernight.server.http import models
from burgernight.server.http.dependencies import (
    Address,
    Caller,
    SeatNumber,
    TheServer,
    TheTable,
    TheTables,
    json_response,
)
from burgernight.server.http.openapi import FILE_AS_BODY, PROBLEMS, SNAPSHOT, json_answer
from burgernight.server.http.shapes import TableId, Token
from burgernight.services import coaching
from burgernight.tables.public_moves import PublicMoves, public_moves
from burgernight.tables.seats import WantedSeat
from burgernight.tables.shapes import Created, TableRules

router: Final = APIRouter(prefix="/api", responses=PROBLEMS)
_TABLE: Final = "/tables/{table_id}"


@router.post("/tables", status_code=201, tags=["play"])
async def create_table(request: models.NewTable, tables: TheTables) -> Created:
    """With no open seat the game has begun, and seat 0 is first."""
    seats, options = [seat.wanted() for seat in request.seats], request.options.given()
    return await tables.new_table(request.game, seats, request.rules, request.deck, options, request.real_dice)


@router.post("/lessons", status_code=201, tags=["play"])
async def create_lesson(request: models.NewLesson, tables: TheTables) -> Created:
    """A guided first game against a bot. Its luck is scripted, and only the next move of the script is allowed."""
    learner = WantedSeat(request.name, character=request.character)
    return await tables.new_lesson(request.game, learner, request.options.given())


@router.post("/retries", status_code=201, openapi_extra=FILE_AS_BODY, tags=["play"])
async def create_retry(
    request: Request,
    wanted: Annotated[models.NewRetry, Query()],
    server: TheServer,
    tables: TheTables,
    address: Address,
) -> Created:
    """Play on from a decision of the finished game whose record is the body, in that seat and against bots."""
    server.rates.coaching.spend(address)
    lesson = wanted.checked_lesson()
    so_far = await server.slow_work.read_file(coaching.game_so_far, await request.body(), wanted.move)
    return await tables.new_retry(so_far, lesson, wanted.bot, wanted.options.given() if wanted.options else None)


@router.get(_TABLE, responses=SNAPSHOT, tags=["play"])
async def look_at_table(table: TheTable) -> Response:
    """As the token's seat sees it, or without a token as a spectator does."""
    return json_response(table.look())


@router.post(f"{_TABLE}/actions", responses=SNAPSHOT, tags=["play"])
async def act(table: TheTable, request: models.Action) -> Response:
    """Answers once the action is stored. 401 or 403: the wrong seat. 409: a stale step. 422: an illegal action."""
    return json_response(await table.act(request.step, request.action))


@router.post(f"{_TABLE}/finish", responses=SNAPSHOT, tags=["play"])
async def finish(table: TheTable, request: models.AtStep) -> Response:
    """Play out your last turn in one request, once the game is won."""
    return json_response(await table.finish(request.step))


@router.post(f"{_TABLE}/undo", responses=SNAPSHOT, tags=["play"])
async def undo(table: TheTable, request: models.AtStep) -> Response:
    """Take back a move of your own turn, never past a roll or a newly seen card. With real dice, the last change."""
    return json_response(await table.undo(request.step))


@router.post(f"{_TABLE}/entries", responses=SNAPSHOT, tags=["real dice"])
async def enter(table: TheTable, request: models.Entry) -> Response:
    """Tell the table what was rolled, or what the whole turn scored."""
    return json_response(await table.enter(request.step, request.entry))


@router.put(f"{_TABLE}/turns/{{turn}}", responses=SNAPSHOT, tags=["real dice"])
async def correct(table: TheTable, turn: SeatNumber, request: models.Correction) -> Response:
    """Enter one of the snapshot's `turns` anew. 409 if later turns would be dropped, unless that is allowed."""
    return json_response(await table.correct(request.step, turn, request.entries, request.drop_later_turns))


@router.get(f"{_TABLE}/rules", tags=["play"])
async def describe_rules(table: TheTable) -> TableRules:
    """What this table plays by: its house rules, the version of the rules, and a summary of its deck."""
    return table.rules()


@router.get(f"{_TABLE}/moves", tags=["play"])
async def list_moves(table: TheTable, deck: bool = False) -> PublicMoves:
    """The game so far, as a spectator saw it. 409 in the lobby."""
    return public_moves(table.live.table, deck)


@router.get(f"{_TABLE}/record", responses=json_answer(GameRecord), tags=["play"])
async def download_record(table: TheTable) -> Response:
    """For anyone, once the game is over. It holds the seed, so it is refused with 409 until then."""
    file_name, record = await table.record_file()
    disposition = f'attachment; filename="{file_name}"'
    return Response(record, media_type="application/json", headers={"Content-Disposition": disposition})


@router.post(f"{_TABLE}/rematch", tags=["play"])
async def rematch(table: TheTable, request: models.Rematch | None = None) -> TableId:
    """The next game for the same seats. The same tokens work there."""
    request = request or models.Rematch()
    return TableId(id=await table.rematch(request.invite, request.level_change))


@router.delete(_TABLE, status_code=204, tags=["play"])
async def close_table(table_id: str, tables: TheTables, caller: Caller) -> None:
    """Abandon an unfinished game. It takes the token of everyone who has not resigned, or in the lobby the host's."""
    await tables.close(table_id, caller)


@router.patch(f"{_TABLE}/options", responses=SNAPSHOT, tags=["company"])
async def set_options(table: TheTable, request: models.Options) -> Response:
    """For the host. Options that are left out stay as they are."""
    return json_response(await table.set_options(request.given()))


@router.post(f"{_TABLE}/reactions", status_code=204, tags=["company"])
async def react(table: TheTable, request: models.Reacting) -> None:
    table.react(request.reaction)


@router.post(f"{_TABLE}/seats/{{seat}}/resign", responses=SNAPSHOT, tags=["company"])
async def resign(table: TheTable, seat: SeatNumber) -> Response:
    """A bot finishes the seat, which cannot win."""
    return json_response(await table.resign(seat))


@router.put(f"{_TABLE}/seats/{{seat}}/stand-in", responses=SNAPSHOT, tags=["company"])
async def stand_in(table: TheTable, seat: SeatNumber, request: models.StandIn) -> Response:
    """Have a bot stand in for yourself or for someone who is away, or take your own seat back."""
    return json_response(await table.stand_in(seat, request.on))


@router.post(f"{_TABLE}/seats/{{seat}}/token", tags=["company"])
async def hand_seat_back(table: TheTable, seat: SeatNumber) -> Token:
    """For the host: a new token for a player who lost theirs. The old one stops working."""
    return Token(token=await table.hand_seat_back(seat))


@router.put(f"{_TABLE}/seats/{{seat}}/token", status_code=204, tags=["company"])
async def change_device(table: TheTable, seat: SeatNumber, request: models.NewToken) -> None:
    """Replace your own seat's token, so that the device that you left no longer has the seat."""
    await table.change_device(seat, request.token)


@router.get("/codes/{code}", tags=["lobby"])
async def find_table(code: str, tables: TheTables) -> TableId:
    return TableId(id=await tables.find_by_code(code))


@router.post(f"{_TABLE}/join", status_code=201, tags=["lobby"])
async def join(table: TheTable, request: models.Joining) -> Token:
    """Take the first open seat."""
    return Token(token=await table.join(request.name, request.character, request.luck, request.token))


@router.post(f"{_TABLE}/seats", responses=SNAPSHOT, tags=["lobby"])
async def add_seat(table: TheTable, request: models.NewSeat) -> Response:
    """For the host: one more seat, open or with a bot."""
    return json_response(await table.add_seat(request.wanted()))


@router.put(f"{_TABLE}/seats/{{seat}}", responses=SNAPSHOT, tags=["lobby"])
async def change_seat(table: TheTable, seat: SeatNumber, request: models.NewSeat) -> Response:
    """Put a bot in a seat, or open it. Whoever sat there is removed. For the host, or to leave your own seat."""
    return json_response(await table.change_seat(seat, request.wanted()))


@router.delete(f"{_TABLE}/seats/{{seat}}", responses=SNAPSHOT, tags=["lobby"])
async def remove_seat(table: TheTable, seat: SeatNumber) -> Response:
    """For the host."""
    return json_response(await table.remove_seat(seat))


@router.put(f"{_TABLE}/order", responses=SNAPSHOT, tags=["lobby"])
async def reorder(table: TheTable, request: models.SeatOrder) -> Response:
    """For the host."""
    return json_response(await table.reorder(request.order))


@router.put(f"{_TABLE}/head_start", responses=SNAPSHOT, tags=["lobby"])
async def set_head_start(table: TheTable, request: models.HeadStarts) -> Response:
    """For the host. Each amount follows its seat when the seats are rearranged."""
    return json_response(await table.set_head_start(request.amounts))


@router.post(f"{_TABLE}/start", responses=SNAPSHOT, tags=["lobby"])
async def start(table: TheTable, request: models.Starting | None = None) -> Response:
    """For the host. Seats that are still open are taken away."""
    return json_response(await table.start(request.luck if request else None))
