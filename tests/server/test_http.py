"""The calls that scripts rely on."""

import json

import pytest

from tests.server.players import let_bots_finish, ok, on_sqlite, play, refusal, turn
from tests.serving import TableClient

ANN, BO = {"name": "Ann"}, {"name": "Bo"}


def test_a_script_plays_a_bot_and_the_record_replays(server, game, run):
    assert server.http.get("/healthz").status_code == 200
    table = server.new_table(game, [ANN, {"bot": "easy"}], rules={})
    assert table.tokens[1] is None
    first = table.look(0)
    assert (first["over"], first["actor"], first["status"]) == (False, 0, "playing")
    assert first["actions"] and table.look()["actions"] == []
    assert refusal(table.request("GET", "/record")) == "409 status.playing"
    end = play(table)
    assert end["actions"] == []
    replayed = run("replay", "-", "--json", stdin=table.request("GET", "/record").text).json()
    assert replayed["over"]
    assert (replayed["scores"], replayed["winners"]) == (end["result"]["scores"], end["result"]["winners"])
    assert refusal(table.act(0, end["step"], first["actions"][0])) == "422 move.over"


def test_an_answered_action_is_already_in_the_database(server, game):
    table = server.new_table(game)
    seen = table.look(0)
    after = ok(table.act(0, seen["step"], seen["actions"][0]))
    stored = server.database.entries(table.id)[-1]["moves"]
    assert stored[0] == seen["actions"][0]
    assert after["step"] == seen["step"] + len(stored)
    assert after == table.look(0)


def test_each_wrong_action_has_its_status_and_changes_nothing(server, game):
    table = server.new_table(game)
    before, stored = table.look(0, since=0), server.database.entries(table.id)
    step, action = before["step"], before["actions"][0]
    stranger = TableClient(server, table.id, server.new_table(game).tokens)
    assert table.look(1)["actions"] == []
    assert refusal(table.act(None, step, action)) == "401 no_token"
    assert refusal(stranger.act(0, step, action)) == "401 unknown_token"
    assert refusal(stranger.request("GET", seat=0)) == "401 unknown_token"
    assert refusal(table.act(1, step, action)) == "403 not_your_turn"
    assert refusal(table.act(0, step - 1, action)) == refusal(table.act(0, step + 1, action)) == "409 stale"
    for nonsense in ("dance", "", "undo", "123", "\0"):
        assert refusal(table.act(0, step, nonsense)) == "422 move.unknown"
    forbidden, why = next(iter(before["refusals"].items()))
    assert refusal(table.act(0, step, forbidden)) == f"422 {why['key']}"
    for bad_step in (str(step), float(step), None, True, 10**30):
        assert refusal(table.act(0, bad_step, action)) == "422 malformed"
    assert refusal(table.request("POST", f"/seats/{10**30}/token", 0)) == "422 malformed"
    assert (table.look(0, since=0), server.database.entries(table.id)) == (before, stored)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"game": "chess"}, "no game 'chess'"),
        ({"seats": [ANN]}, "2 to 6 players, not 1"),
        ({"seats": [{}] * 7}, "2 to 6 players, not 7"),
        ({"seats": [ANN, {"name": " ann "}]}, "Seat 1: Someone at this table is already called ann"),
        ({"seats": [ANN, {"name": " "}]}, "Seat 1: A name cannot be empty"),
        ({"seats": [ANN, {"name": "x" * 41}]}, "Seat 1: A name can have at most 40"),
        ({"seats": [ANN, {"name": "a\0b"}]}, "U+0000"),
        ({"seats": [ANN, {"name": "\ud800"}]}, "1"),
        ({"seats": [ANN, {"name": 7}]}, "seats.1.name"),
        ({"seats": [ANN, {"nmae": "Bo"}]}, "seats.1.nmae"),
        ({"seats": [ANN, {"bot": "genius"}]}, "Seat 1: There is no bot 'genius'"),
        ({"seats": [ANN, {"name": "Bo", "character": "yak"}]}, "no character 'yak'"),
        ({"rules": {"goal": 9}}, "no house rule 'goal'"),
        ({"rules": {"\ud800": 9}}, "rule"),
        ({"rules": {"target": 10**40}}, "from 10 to 100"),
        ({"deck": {}}, "does not use a deck"),
        ({"game": "cards", "deck": {"cards": [], "specials": []}}, "number of cards"),
        ({"options": {"pace": float("nan")}}, "options.pace"),
        ({"options": {"turn_clock": 0}}, "options.turn_clock"),
    ],
)
@on_sqlite
def test_a_bad_table_is_refused_with_its_cause_and_not_stored(server, change, words):
    count = "SELECT count(*) FROM codes"
    before = server.database.run(count)
    answer = server.http.post("/api/tables", content=json.dumps({"game": "dice", "seats": [ANN, BO], **change}))
    assert answer.status_code == 422
    assert words in answer.json()["detail"]
    assert server.database.run(count) == before


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (b"", "body: Field required"),
        (b'{"game": "dice", "seats": [', "cut off at line 1"),
        (b"game=dice", "not valid JSON"),
        (b"\xff\x00\xfe", "The request"),
        (b"[]", "body"),
        (b"[" * 100_000, "nested too deeply"),
        (b'{"game": "dice", "seats": [{}, {}], "rules": {"target": ' + b"[" * 900 + b"]" * 900 + b"}}", "nested"),
    ],
    ids=range(7),
)
@on_sqlite
def test_a_body_that_is_not_a_request_is_refused(server, body, words):
    answer = server.http.post("/api/tables", content=body)
    assert answer.status_code == 422
    assert words in answer.json()["detail"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@on_sqlite
def test_a_body_reads_the_same_however_it_was_saved_and_labelled(server, encoding):
    text = '{"game": "dice",\r\n"seats": [{"name": "Zoë"}, {}]}\r\n'
    as_curl_labels_it = {"Content-Type": "application/x-www-form-urlencoded"}
    made = ok(server.http.post("/api/tables", content=text.encode(encoding), headers=as_curl_labels_it))
    assert TableClient(server, made["id"], []).look()["seats"][0]["name"] == "Zoë"


def test_names_in_any_script_are_stored_as_text(server, game):
    names = ["李雷 🍔", "سارة", "<b>'); DROP TABLE entries; --", '%s :id {seat} "\\']
    table = server.new_table(game, [{"name": name} for name in names])
    assert [seat["name"] for seat in server.database.entries(table.id)[0]["seats"]] == names
    let_bots_finish(table)
    assert [player["name"] for player in ok(table.request("GET", "/record"))["players"]] == names


@pytest.mark.parametrize("table_id", ["0" * 24, "short", "%00", "é" * 24])
def test_an_unknown_table_is_not_found(server, table_id):
    table = TableClient(server, table_id, ["token"])
    for answer in (table.request("GET"), table.act(0, 0, "roll"), table.request("DELETE", seat=0)):
        assert refusal(answer) == "404 no_table"


def test_house_rules_hold(server):
    assert turn(server.new_table("dice", rules={"target": 20}))["rules"]["target"] == 20
    assert turn(server.new_table("cards", rules={"dollars": "open"}))["view"]["players"][1]["dollars"] is not None
    assert turn(server.new_table("cards"))["view"]["players"][1]["dollars"] is None


@on_sqlite
def test_the_api_page_names_every_route_and_field(server, request):
    page = (request.config.rootpath / "docs" / "api.md").read_text(encoding="utf-8")
    for path, calls in ok(server.http.get("/openapi.json"))["paths"].items():
        short = path.replace("/api/tables/{table_id}/", "…/").replace("table_id", "id")
        assert [method for method in calls if f"`{method.upper()} {short}`" not in page] == [], path
    assert [field for field in server.new_table("dice").look() if f"`{field}`" not in page] == []
