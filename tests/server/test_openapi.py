"""The published description is complete, and what the server really sends and takes fits it."""

import json
import re
from functools import cache

import pytest
from jsonschema_rs import Draft202012Validator, ValidationError

from burgernight.server.http.app import ROUTERS, description
from tests.server.owners import Owner
from tests.server.players import Live, hello, join, ok, one_device, play, refusal, stand_in
from tests.server.test_coach import when_ready
from tests.serving import TableClient

JSON = "application/json"
OPERATIONS = {
    (method.upper(), path): operation
    for path, operations in description()["paths"].items()
    for method, operation in operations.items()
}


def closed(schema, is_whole=True):
    """Published shapes may gain fields. Here a field that none of a value's schemas declares is a fault."""
    schema = dict(schema)
    for keyword in schema.keys() & {"allOf", "anyOf", "oneOf"}:
        schema[keyword] = [closed(part, is_whole=False) for part in schema[keyword]]
    for keyword in schema.keys() & {"items", "additionalProperties"}:
        schema[keyword] = schema[keyword] if isinstance(schema[keyword], bool) else closed(schema[keyword])
    if "properties" in schema:
        schema["properties"] = {name: closed(field) for name, field in schema["properties"].items()}
    return schema | {"unevaluatedProperties": False} if is_whole else schema


COMPONENTS = {"schemas": {name: closed(each, False) for name, each in description()["components"]["schemas"].items()}}


def named(name):
    return {"$ref": f"#/components/schemas/{name}"}


@cache
def validator(schema_text):
    return Draft202012Validator(closed(json.loads(schema_text)) | {"components": COMPONENTS})


def check(value, schema):
    validator(json.dumps(schema)).validate(value)


def check_exchange(answer):
    """The answer, and the request if it was granted."""
    answer.read()
    request, status = answer.request, str(answer.status_code)
    (operation,) = (
        operation
        for (method, path), operation in OPERATIONS.items()
        if method == request.method and re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", path), request.url.path)
    )
    content = (operation["responses"].get(status) or operation["responses"][f"{status[0]}XX"]).get("content", {})
    assert list(content) == ([answer.headers["content-type"]] if answer.content else [])
    if JSON in content:
        check(answer.json(), content[JSON]["schema"])
    if answer.is_success and request.headers.get("content-type") == JSON:
        check(json.loads(request.content), operation["requestBody"]["content"][JSON]["schema"])


@pytest.fixture
def backend():
    return "sqlite"


@pytest.fixture
def server(server):
    server.http.event_hooks = {"response": [check_exchange]}
    yield server
    server.http.event_hooks = {}


def vague_places(schema, place):
    """Where a schema allows anything, or names one that does not exist."""
    if "$ref" in schema:
        return [] if schema["$ref"].rpartition("/")[2] in COMPONENTS["schemas"] else [place]
    parts = {word: schema[word] for word in ("items", "additionalProperties") if schema.get(word, False) is not False}
    parts |= schema.get("properties", {})
    parts |= dict(enumerate(part for word in ("allOf", "anyOf", "prefixItems") for part in schema.get(word, [])))
    if True in parts.values() or not (parts or schema.keys() & {"type", "const"}):
        return [place]
    return [found for name, part in parts.items() for found in vague_places(part, f"{place}.{name}")]


def test_every_body_is_described_to_its_last_field():
    bodies = dict(description()["components"]["schemas"])
    for route, operation in OPERATIONS.items():
        for status, body in (operation["responses"] | {"request": operation.get("requestBody")}).items():
            if body and status != "204":
                (bodies[f"{route} {status}"],) = (each["schema"] for each in body["content"].values())
    # A phrase's values depend on its key.
    assert [place for name, schema in bodies.items() for place in vague_places(schema, name)] == ["Phrase"]


def test_the_published_description_leaves_no_route_out(server):
    server.http.event_hooks = {}
    assert ok(server.http.get("/openapi.json")) == description()
    routes = {(method, route.path) for router in ROUTERS for route in router.routes for method in route.methods}
    assert routes - OPERATIONS.keys() == {("HEAD", "/healthz")}


def test_a_field_that_is_undeclared_missing_or_of_another_type_is_found(server, game):
    table = server.new_table(game)
    play(table, 2)
    for part in (lambda seen: seen, lambda seen: seen["view"], lambda seen: seen["events"][0]):
        for change in (lambda it: it.update(extra=1), lambda it: it.pop(next(iter(it))), lambda it: it.update(seat="")):
            seen = table.look(0, since=0)
            change(part(seen))
            with pytest.raises(ValidationError):
                check(seen, named("Snapshot"))


@pytest.mark.parametrize(("game", "rules"), [("dice", {"target": 15}), ("cards", {"dollars": "open"})])
def test_a_whole_game_with_a_hint_and_its_replay(server, game, rules):
    table = server.new_table(game, rules=rules, options={"hints": True})
    when_ready(lambda: table.request("GET", "/hint", 0))
    play(table)
    table.look(0, since=0)
    ok(table.request("GET", "/rules"))
    ok(table.request("GET", "/moves?deck=true"))
    record = table.request("GET", "/record").content
    move = ok(server.http.post("/api/replays", content=record))["frames"][0]["move"]
    words = {"key": "review"}
    lesson = {"played_words": words, "best": "roll", "best_words": words, "why": words, "marks": []}
    query = {"move": move, "bot": "easy", "lesson": json.dumps(lesson), "options": '{"hints": true}'}
    made = ok(server.http.post("/api/retries", params=query, content=record))
    again = TableClient(server, made["id"], made["tokens"]).look(0, since=0)
    assert (again["retry"]["lesson"], again["options"]["hints"], again["seats"][1]["bot"]) == (lesson, True, "easy")
    for unsound in ("{", "[]", json.dumps(lesson | {"why": {"key": "review", "count": 10**30}})):
        answer = server.http.post("/api/retries", params=query | {"lesson": unsound}, content=record)
        assert refusal(answer) == "422 malformed"
    ok(table.request("POST", "/rematch", 0, json={"invite": True}))
    table.look()


def test_a_lobby(server, game):
    table = server.new_table(game, [{"name": "Ann"}, {}, {}])
    ok(server.http.get(f"/api/codes/{table.look()['code']}"))
    join(table, "Bo", luck="abc")
    ok(table.request("POST", "/seats", 0, json={}))
    ok(table.request("PUT", "/seats/2", 0, json={"bot": "easy"}))
    ok(table.request("DELETE", "/seats/3", 0))
    ok(table.request("PUT", "/order", 0, json={"order": [0, 1, 2]}))
    ok(table.request("PUT", "/head_start", 0, json={"amounts": [0, 2, 0]}))
    ok(table.request("POST", "/start", 0))
    ok(table.request("PATCH", "/options", 0, json={"hints": True, "turn_clock": 600}))
    table.tokens[1] = ok(table.request("POST", "/seats/1/token", 0))["token"]
    ok(table.request("PUT", "/seats/1/token", 1, json={"token": "a" * 32}))
    table.tokens[1] = "a" * 32
    ok(stand_in(table, 1, by=1))
    ok(table.request("POST", "/seats/1/resign", 1, params={"since": 0}))
    ok(table.request("DELETE", "", 0))


def test_real_dice_with_a_correction_and_an_undo(server):
    table = one_device(server.new_table("dice", rules={"target": 10}, real_dice=True))

    def send(method, path, **body):
        return ok(table.request(method, path, 0, json={"step": table.look()["step"], **body}, params={"since": 0}))

    for entry in ("234", "123", "156", "this", "stop", "points 12"):
        send("POST", "/entries", entry=entry)
    assert send("PUT", "/turns/0", entries=["126", "stop"])["events"][-1]["replayed"]
    send("POST", "/undo")


def test_a_lesson_and_its_review(server, game):
    made = ok(server.http.post("/api/lessons", json={"game": game, "name": "Ann"}))
    table = TableClient(server, made["id"], made["tokens"])
    assert play(table)["lesson"]["say"] is None
    record = table.request("GET", "/record").content
    when_ready(lambda: server.http.post("/api/reviews", content=record))


@pytest.mark.parametrize("game", ["dice", "cards"])
def test_a_puzzle(server, game):
    for name in ("2027-01-31", "1"):
        ok(server.http.get(f"/api/games/{game}/puzzles/{name}"))
    assert server.http.get(f"/api/games/{game}/puzzles/2027-02-30").status_code == 404


def test_the_server_its_decks_and_its_strategy(server):
    for path in ("/healthz", "/api/server", "/text/en.json", "/text/pl.json"):
        ok(server.http.get(path))
    ok(server.http.post("/api/qr", json={"text": "a link"}))
    when_ready(lambda: server.http.get("/api/games/dice/strategy?target=12&bust_at=3"))
    sheet = server.http.get("/api/games/cards/deck.xlsx").content
    ok(server.http.post("/api/games/cards/decks?remarks=true", content=sheet))
    server.new_table("cards", deck=ok(server.http.post("/api/games/cards/decks", content=sheet)))


def test_work_that_is_not_ready(start_server, tmp_path):
    server = start_server(environment={"BURGERNIGHT_CACHE_DIR": str(tmp_path)})
    answer = server.http.get("/api/games/dice/strategy?target=100&bust_at=6&noted_points=safe")
    assert answer.status_code == 202
    check_exchange(answer)


def test_the_owners_calls(server):
    table, owner = server.new_table("dice", [{"name": "Ann"}, {"bot": "easy"}]), Owner(server)
    for answer in (owner.request("GET"), owner.switch(False), owner.request("GET", "/tables"), owner.link(table, 0)):
        ok(answer)
    table.look(since=0)


def test_refusals(server):
    table = server.new_table("dice")
    assert refusal(table.act(0, 5, "roll")) == "409 stale"
    assert refusal(table.request("POST", "/actions", json={})) == "422 malformed"
    assert server.http.post("/api/games/cards/decks", content=b"just words").status_code == 422


def test_each_kind_of_live_message(server, game):
    table = server.new_table(game)
    check(json.loads(hello(table, [0])), named("ClientMessage"))
    with Live(table, 0) as live:
        action = {"type": "action", "id": 1, "step": live.latest["step"], "action": live.latest["actions"][0]}
        for message, answer in (({"type": "ping"}, "pong"), (action, "stored"), (action, "refused")):
            check(message, named("ClientMessage"))
            live.send(**message)
            live.next(answer)
        ok(table.request("POST", "/reactions", 1, json={"reaction": "clap"}))
        live.next("reaction")
    for message in live.messages:
        check(message, named("ServerMessage"))
