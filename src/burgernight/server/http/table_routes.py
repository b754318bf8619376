"""The HTTP routes of tables."""

from typing import Final

from fastapi import APIRouter, Response

from burgernight.core.record import dump_record
from burgernight.core.shapes import GameRecord
from burgernight.server.http import models
from burgernight.server.http.dependencies import (
    Address,
    Caller,
    SeatNumber,
    TableVisit,
    TheRegistry,
)
from burgernight.server.http.openapi import PROBLEMS, SNAPSHOT, answer
from burgernight.server.http.shapes import TableId, Token
from burgernight.server.rematch import open_rematch
from burgernight.tables import keys, lobby, opening, real_dice, requests
from burgernight.tables.shapes import Created, TableRules

router: Final = APIRouter(prefix="/api", responses=PROBLEMS)
_TABLE: Final = "/tables/{table_id}"


@router.post("/tables", status_code=201, tags=["play"])
async def create_table(request: models.NewTable, registry: TheRegistry, address: Address) -> Created:
    """With no open seat the game has begun, and seat 0 is first."""
    registry.new_tables.spend(address)
    first_entry, tokens = opening.for_new_table(request)
    live = await registry.create(first_entry)
    return Created(id=live.table.id, tokens=tokens)


@router.post("/lessons", status_code=201, tags=["play"])
async def create_lesson(request: models.NewLesson, registry: TheRegistry, address: Address) -> Created:
    """A guided first game against a bot. Its luck is scripted, and only the next move of the script is allowed."""
    registry.new_tables.spend(address)
    first_entry, tokens = opening.for_lesson(request)
    return Created(id=(await registry.create(first_entry)).table.id, tokens=tokens)


@router.get(_TABLE, responses=SNAPSHOT, tags=["play"])
async def look_at_table(visit: TableVisit) -> Response:
    """As the token's seat sees it, or without a token as a spectator does."""
    if visit.holder:
        visit.live.table.require_seats(visit.holder)
    return visit.answer()


@router.post(f"{_TABLE}/actions", responses=SNAPSHOT, tags=["play"])
async def act(visit: TableVisit, request: models.Action) -> Response:
    """Answers once the action is stored. 401 or 403: the wrong seat. 409: a stale step. 422: an illegal action."""
    return await visit.move(lambda table: requests.act(table, visit.holder, request.step, request.action))


@router.post(f"{_TABLE}/finish", responses=SNAPSHOT, tags=["play"])
async def finish(visit: TableVisit, request: models.AtStep) -> Response:
    """Play out your last turn in one request, once the game is won."""
    return await visit.move(lambda table: requests.finish(table, visit.holder, request.step))


@router.post(f"{_TABLE}/undo", responses=SNAPSHOT, tags=["play"])
async def undo(visit: TableVisit, request: models.AtStep) -> Response:
    """Take back a move of your own turn, never past a roll or a newly seen card. With real dice, the last change."""
    take_back = real_dice.take_back if visit.live.table.real_dice else requests.undo
    return await visit.chore(lambda table: take_back(table, visit.holder, request.step))


@router.post(f"{_TABLE}/entries", responses=SNAPSHOT, tags=["real dice"])
async def enter(visit: TableVisit, request: models.Entry) -> Response:
    """Tell the table what was rolled, or what the whole turn scored."""
    return await visit.move(lambda table: real_dice.enter(table, visit.holder, request.step, request.entry))


@router.put(f"{_TABLE}/turns/{{turn}}", responses=SNAPSHOT, tags=["real dice"])
async def correct(visit: TableVisit, turn: SeatNumber, request: models.Correction) -> Response:
    """Enter one of the snapshot's `turns` anew. 409 if later turns would be dropped, unless that is allowed."""
    return await visit.chore(lambda table: real_dice.correct(table, visit.holder, turn, request))


@router.get(f"{_TABLE}/rules", tags=["play"])
async def describe_rules(visit: TableVisit) -> TableRules:
    """What this table plays by: its house rules, the version of the rules, and a summary of its deck."""
    table = visit.live.table
    deck = table.game.about_deck(table.deck) if table.game.about_deck else None
    return {"rules": table.rules, "rules_version": table.rules_version, "deck": deck}


@router.get(f"{_TABLE}/record", responses=answer(GameRecord), tags=["play"])
async def download_record(visit: TableVisit) -> Response:
    """For anyone, once the game is over. It holds the seed, so it is refused with 409 until then."""
    table = visit.live.table
    record = dump_record(table.require_match("over"))
    disposition = f'attachment; filename="burgernight-{table.game.name}-{table.id[:8]}.json"'
    return Response(record, media_type="application/json", headers={"Content-Disposition": disposition})


@router.post(f"{_TABLE}/rematch", tags=["play"])
async def rematch(visit: TableVisit, request: models.Rematch | None = None) -> TableId:
    """The next game for the same seats. The same tokens work there."""
    return TableId(id=await open_rematch(visit, invite=request is not None and request.invite))


@router.delete(_TABLE, status_code=204, tags=["play"])
async def close_table(table_id: str, registry: TheRegistry, holder: Caller) -> None:
    """Abandon an unfinished game. It takes the token of everyone who has not resigned, or in the lobby the host's."""
    await registry.close(table_id, holder)


@router.patch(f"{_TABLE}/options", responses=SNAPSHOT, tags=["company"])
async def set_options(visit: TableVisit, request: models.Options) -> Response:
    """For the host. Options that are left out stay as they are."""
    return await visit.chore(lambda table: requests.set_options(table, visit.holder, request))


@router.post(f"{_TABLE}/reactions", status_code=204, tags=["company"])
async def react(visit: TableVisit, request: models.Reacting) -> None:
    visit.registry.react(visit.live, visit.holder, request.reaction)


@router.post(f"{_TABLE}/seats/{{seat}}/resign", responses=SNAPSHOT, tags=["company"])
async def resign(visit: TableVisit, seat: SeatNumber) -> Response:
    """A bot finishes the seat, which cannot win."""
    return await visit.chore(lambda table: requests.resign(table, visit.holder, seat))


@router.put(f"{_TABLE}/seats/{{seat}}/stand-in", responses=SNAPSHOT, tags=["company"])
async def stand_in(visit: TableVisit, seat: SeatNumber, request: models.StandIn) -> Response:
    """Have a bot stand in for yourself or for someone who is away, or take your own seat back."""
    live = visit.live
    return await visit.chore(lambda table: requests.stand_in(table, visit.holder, seat, request.on, live.is_away(seat)))


@router.post(f"{_TABLE}/seats/{{seat}}/token", tags=["company"])
async def hand_seat_back(visit: TableVisit, seat: SeatNumber) -> Token:
    """For the host: a new token for a player who lost theirs. The old one stops working."""
    token, live = keys.new_token(), visit.live
    token_hash = keys.hash_token(token)
    await visit.chore(lambda table: requests.hand_back(table, visit.holder, seat, token_hash, live.is_away(seat)))
    return Token(token=token)


@router.put(f"{_TABLE}/seats/{{seat}}/token", status_code=204, tags=["company"])
async def change_device(visit: TableVisit, seat: SeatNumber, request: models.NewToken) -> None:
    """Replace your own seat's token, so that the device that you left no longer has the seat."""
    await visit.chore(lambda table: requests.change_device(table, visit.holder, seat, keys.hash_token(request.token)))


@router.get("/codes/{code}", tags=["lobby"])
async def find_table(code: str, registry: TheRegistry, address: Address) -> TableId:
    return TableId(id=await registry.find_by_code(code, address))


@router.post(f"{_TABLE}/join", status_code=201, tags=["lobby"])
async def join(visit: TableVisit, request: models.Joining) -> Token:
    """Take the first open seat."""
    token = request.token or keys.new_token()
    await visit.chore(lambda table: lobby.join(table, request, keys.hash_token(token)))
    return Token(token=token)


@router.post(f"{_TABLE}/seats", responses=SNAPSHOT, tags=["lobby"])
async def add_seat(visit: TableVisit, request: models.NewSeat) -> Response:
    """For the host: one more seat, open or with a bot."""
    return await visit.chore(lambda table: lobby.add_seat(table, visit.holder, request))


@router.put(f"{_TABLE}/seats/{{seat}}", responses=SNAPSHOT, tags=["lobby"])
async def change_seat(visit: TableVisit, seat: SeatNumber, request: models.NewSeat) -> Response:
    """Put a bot in a seat, or open it. Whoever sat there is removed. For the host, or to leave your own seat."""
    return await visit.chore(lambda table: lobby.change_seat(table, visit.holder, seat, request))


@router.delete(f"{_TABLE}/seats/{{seat}}", responses=SNAPSHOT, tags=["lobby"])
async def remove_seat(visit: TableVisit, seat: SeatNumber) -> Response:
    """For the host."""
    return await visit.chore(lambda table: lobby.remove_seat(table, visit.holder, seat))


@router.put(f"{_TABLE}/order", responses=SNAPSHOT, tags=["lobby"])
async def reorder(visit: TableVisit, request: models.SeatOrder) -> Response:
    """For the host."""
    return await visit.chore(lambda table: lobby.reorder(table, visit.holder, request.order))


@router.post(f"{_TABLE}/start", responses=SNAPSHOT, tags=["lobby"])
async def start(visit: TableVisit, request: models.Starting | None = None) -> Response:
    """For the host. Seats that are still open are taken away."""
    return await visit.chore(lambda table: lobby.start(table, visit.holder, request.luck if request else None))
