"""The routes of docs/api.md that one device needs. Only our own pages call them, so bodies are not checked."""

import json
import re
from collections.abc import Awaitable
from typing import Any, Final, NamedTuple
from urllib.parse import parse_qsl, urlsplit

from burgernight.core.game import GameDefinition, find_game
from burgernight.core.text import quote
from burgernight.device import saved_games
from burgernight.device.slow_work import DeviceWork
from burgernight.device.store import BrowserStore
from burgernight.games import GAMES
from burgernight.services import coaching
from burgernight.tables import puzzles
from burgernight.tables.interface import TableHandle, Tables
from burgernight.tables.keys import TokenHashes
from burgernight.tables.refusal import Refusal
from burgernight.tables.registry import Registry
from burgernight.tables.seats import WantedSeat

# Of a whole number in a path.
_NUMBER: Final = re.compile(r"(?<=/)\d+(?=/|$)")


class DeviceParts(NamedTuple):
    registry: Registry
    store: BrowserStore
    slow_work: DeviceWork


async def answer(parts: DeviceParts, method: str, address: str, caller: TokenHashes, body: bytes) -> tuple[int, object]:
    """A status, and what to send: bytes as they are, and anything else as JSON."""
    url, tables, slow_work = urlsplit(address), Tables(parts.registry), parts.slow_work
    query = dict(parse_qsl(url.query))
    match method, *url.path.split("/"):
        case "POST", "tables":
            asked = json.loads(body)
            return 201, await tables.new_table(**asked | {"seats": [WantedSeat(**seat) for seat in asked["seats"]]})
        case "POST", "lessons":
            asked = json.loads(body)
            learner = WantedSeat(asked["name"], character=asked.get("character"))
            return 201, await tables.new_lesson(asked["game"], learner, asked.get("options"))
        case "POST", "retries":
            so_far = await slow_work.read_file(coaching.game_so_far, body, int(query["move"]))
            lesson, options = (json.loads(query.get(name, "null")) for name in ("lesson", "options"))
            return 201, await tables.new_retry(so_far, lesson, query.get("bot"), options)
        case "DELETE", "tables", table_id:
            await tables.close(table_id, caller)
            return 204, None
        case _, "tables", table_id, *rest:
            table = await tables.at(table_id, caller, int(query["since"]) if "since" in query else None)
            slow_work.someone_has_moved |= rest in (["actions"], ["entries"])
            return 200, await _at_table(table, "/".join([method, *rest]), json.loads(body or b"{}"))
        case "POST", "reviews":
            return 200, await slow_work.review(body)
        case "POST", "replays":
            saved_games.refuse_as_record(body)
            return 200, await slow_work.read_file(coaching.replay, body)
        case "GET", "games", game, "strategy":
            return 200, await slow_work.strategy(_game(game), query) or {}
        case "GET", "games", game, "puzzles", name:
            # The page sends the game's file of puzzles along, which is not among the downloads for a first move.
            return 200, puzzles.puzzle(_game(game), body, name)
        case "POST", "games", _, "decks":
            return 200, await slow_work.read_deck(body, query.get("encoding"))
        case "POST", "games", game, "cards":
            return 200, tables.describe_deck(game, json.loads(body).get("deck"))
        case "GET", "pictures", image_id:
            return 200, (await tables.image(image_id))[0]
        case "GET", "games", game, "deck.xlsx":
            return 200, await slow_work.read_file(coaching.bundled_sheet, _game(game).name)
        case "POST", "saved-games":
            return 200, await saved_games.load(await slow_work.read_file(saved_games.read, body), parts.store)
    raise _no_route(f"{method} {url.path}")


async def _at_table(table: TableHandle, route: str, asked: dict[str, Any]) -> object:
    """A body's fields have the names of the method's arguments."""
    number = int(found[0]) if (found := _NUMBER.search(route)) else 0
    answer: Awaitable[object]
    match _NUMBER.sub("N", route):
        case "GET":
            return table.look()
        case "GET/rules":
            return table.rules()
        case "GET/record":
            return (await table.record_file())[1].encode()
        case "POST/rematch":
            return {"id": await table.rematch(**asked)}
        case "GET/hint":
            answer = table.hint()
        case "POST/actions":
            answer = table.act(**asked)
        case "POST/finish":
            answer = table.finish(**asked)
        case "POST/undo":
            answer = table.undo(**asked)
        case "POST/entries":
            answer = table.enter(**asked)
        case "PUT/turns/N":
            answer = table.correct(turn=number, **asked)
        case "PATCH/options":
            answer = table.set_options(asked)  # type: ignore[arg-type]
        case "POST/seats/N/resign":
            answer = table.resign(number)
        case "PUT/seats/N/stand-in":
            answer = table.stand_in(number, **asked)
        case "POST/join":
            return {"token": await table.join(**asked)}
        case "POST/seats":
            answer = table.add_seat(WantedSeat(**asked))
        case "PUT/seats/N":
            answer = table.change_seat(number, WantedSeat(**asked))
        case "DELETE/seats/N":
            answer = table.remove_seat(number)
        case "PUT/order":
            answer = table.reorder(**asked)
        case "PUT/head_start":
            answer = table.set_head_start(**asked)
        case "POST/start":
            answer = table.start(**asked)
        case _:
            raise _no_route(route)
    return await answer


def _game(name: str) -> GameDefinition:
    return find_game(GAMES, name)


def _no_route(route: str) -> Refusal:
    return Refusal(404, "no_route", text=quote(route))
