"""The OpenAPI description. Routes only name the shapes of their answers, so nothing is checked as a move is made."""

from collections.abc import Sequence
from typing import Any, Final

from fastapi.openapi.utils import get_openapi
from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema
from starlette.routing import BaseRoute

from burgernight import __version__
from burgernight.core.shapes import GameRecord, Json, Phrase, Review
from burgernight.games import GAMES
from burgernight.server.http.models import NewTable, WantedCards
from burgernight.server.http.shapes import Working
from burgernight.server.http.sockets import Hello, LiveAction, Ping
from burgernight.tables.public_moves import PublicMoves
from burgernight.tables.shapes import (
    LiveMessage,
    Problem,
    Puzzle,
    PuzzleFrame,
    Replay,
    ReplayFrame,
    Snapshot,
    TableEvent,
    TableHint,
    TableRules,
    ToldEvent,
)

Responses = dict[int | str, Json]
_REFERENCE: Final = "#/components/schemas/{model}"
# FastAPI finds the rest in the routes' signatures.
_NAMED_BY_ROUTES: Final = (GameRecord, Problem, Puzzle, Replay, Review, Snapshot, TableHint, Working)


def json_answer(shape: type | str, status: int | str = 200, description: str = "Done.") -> Responses:
    """For a route that writes its own JSON. A name stands for one of the unions in `_add_schemas`."""
    return {status: {"description": description, "content": {"application/json": {"schema": _refer(shape)}}}}


def _refer(shape: type | str) -> Json:
    return {"$ref": _REFERENCE.format(model=shape if isinstance(shape, str) else shape.__name__)}


def file_of(media_type: str) -> Json:
    return {"content": {media_type: {"schema": {"type": "string", "format": "binary"}}}}


FILE_AS_BODY: Final = {"requestBody": {"required": True, **file_of("application/octet-stream")}}
SNAPSHOT: Final = json_answer(Snapshot)
WORKING: Final = json_answer(Working, 202, "Ask again.")
PROBLEMS: Final = {
    **json_answer(Problem, "4XX", "Refused. Nothing was changed."),
    **json_answer(Problem, "5XX", "The database is unavailable, or the table is damaged."),
}


def describe(routes: Sequence[BaseRoute], public_url: str | None) -> Json:
    document = get_openapi(
        title="Burger Night",
        version=__version__,
        summary="Tables of Burger Dice and Big Fat Burger.",
        description="The WebSocket at /api/tables/{table_id}/live takes a ClientMessage and sends a ServerMessage.",
        servers=[{"url": public_url.rstrip("/")}] if public_url else None,
        routes=routes,
    )
    schemas = document["components"]["schemas"]
    _add_schemas(schemas)
    document["components"]["schemas"] = dict(sorted(schemas.items()))
    return document


def _add_schemas(schemas: Json) -> None:
    """Shared shapes leave a view, an event or a deck open. Here they get those of the games that there are."""
    games = GAMES.values()
    unions: dict[str, list[Any]] = {
        "GameView": [game.view_shape for game in games],
        "GameEvent": [TableEvent, *(game.event_shape for game in games)],
        "GameStrategy": [game.guide_shape for game in games],
        "GameDeck": [game.deck_shape for game in games],
        "GameDeckSummary": [game.about_deck_shape for game in games],
        "ClientMessage": [Hello, Ping, LiveAction],
        "ServerMessage": [LiveMessage],
    }
    members = {name: [shape for shape in shapes if shape] for name, shapes in unions.items()}
    shapes = [*_NAMED_BY_ROUTES, *(shape for each in members.values() for shape in each)]
    found, definitions = TypeAdapter.json_schemas(
        [(shape, "validation", TypeAdapter(shape)) for shape in shapes],
        ref_template=_REFERENCE,
        schema_generator=_WithoutFieldTitles,
    )
    schemas |= definitions["$defs"]
    for name, each in members.items():
        schemas[name] = {"anyOf": [found[shape, "validation"] for shape in each]}

    def fields(shape: type) -> Json:
        properties: Json = schemas[shape.__name__]["properties"]
        return properties

    told = [_refer("GameEvent"), _refer(ToldEvent)]
    numbered = {"type": "object", "properties": {"n": {"type": "integer"}}, "required": ["n"]}
    nothing_yet = {"type": "object", "additionalProperties": False}
    fields(ToldEvent).update(replayed=_list_of({"allOf": told}))
    fields(Snapshot).update(
        view={"anyOf": [_refer("GameView"), nothing_yet]}, events=_list_of({"allOf": [*told, numbered]})
    )
    for frame in (ReplayFrame, PuzzleFrame):
        fields(frame).update(view=_refer("GameView"), events=_list_of(_refer("GameEvent")))
    fields(TableRules).update(deck={"anyOf": [_refer("GameDeckSummary"), {"type": "null"}]})
    for shown in (Replay, Puzzle):
        fields(shown).update(deck=_refer("GameDeckSummary"))
    fields(GameRecord).update(deck=_refer("GameDeck"))
    for request in (NewTable, WantedCards):
        fields(request)["deck"].update(anyOf=[_refer("GameDeck"), {"type": "null"}])
    fields(PublicMoves).update(deck=_refer("GameDeck"))

    remarks = _list_of(_refer(Phrase))
    schemas["UploadedDeck"] = _extended("GameDeck", {"remarks": remarks, "oddities": remarks}, required=[])
    schemas["TableMessage"] = _extended(Snapshot, {"type": {"const": "table"}}, required=["type"])
    schemas["ServerMessage"]["anyOf"].append(_refer("TableMessage"))


def _list_of(schema: Json) -> Json:
    return {"type": "array", "items": schema}


def _extended(shape: type | str, more: Json, required: list[str]) -> Json:
    return {"allOf": [_refer(shape), {"type": "object", "properties": more, "required": required}]}


class _WithoutFieldTitles(GenerateJsonSchema):
    """They would only repeat each field's name."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False
