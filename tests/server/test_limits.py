"""Each limit refuses what is past it, and the defaults let real use through."""

import contextlib
import dataclasses
import socket

import pytest
from websockets.exceptions import ConnectionClosed

from burgernight.server.limits import Limits
from tests.server.players import Live, ok, play, refusal, turn
from tests.server.positions import twin_of
from tests.serving import wait_until

NEW_TABLE = {"game": "dice", "seats": [{}, {}]}


@pytest.fixture
def backend():
    return "sqlite"


def coming_from(address):
    return {"X-Forwarded-For": address}


def in_memory(server):
    return ok(server.http.get("/healthz"))["tables_in_memory"]


def test_the_hosting_page_states_each_limit(request):
    page = (request.config.rootpath / "docs" / "hosting.md").read_text(encoding="utf-8")
    for name, value in dataclasses.asdict(Limits()).items():
        assert f"| `{name}` | {value:,} |" in page


def test_request_bytes(server):
    with socket.create_connection(("127.0.0.1", server.port), 30) as unsent:
        unsent.sendall(b"POST /api/tables HTTP/1.1\r\nHost: x\r\nContent-Length: 2000001\r\n\r\n")
        assert unsent.recv(100).startswith(b"HTTP/1.1 413")
    in_chunks = (b" " * 100_000 for _ in range(21))
    assert refusal(server.http.post("/api/tables", content=in_chunks)) == "413 too_big"


def test_deck_bytes(start_server):
    server = start_server(request_bytes=100, deck_bytes=1000)
    uploads = [("games/cards/decks", 1000), ("games/cards/decks", 1001), ("replays", 101)]
    assert [server.http.post(f"/api/{to}", content=b"x" * size).status_code for to, size in uploads] == [422, 413, 413]


def test_message_bytes(server):
    with Live(server.new_table("dice")) as live:
        live.socket.send('{"type": "ping"}'.ljust(4096))
        assert live.receive()["type"] == "pong"
        live.socket.send('{"type": "ping"}'.ljust(4097))
        with pytest.raises(ConnectionClosed, match="1009"):
            live.receive()


def test_messages_per_minute_counts_bad_messages_too(start_server):
    table = start_server(messages_per_minute=3).new_table("dice")
    with Live(table, 0) as flood, Live(table, 0) as other:
        for kind in ("ping", "nonsense", "ping", "nonsense"):
            flood.send(type=kind)
        assert [flood.receive().get("status") for _ in range(4)] == [None, 422, None, 429]
        refused = flood.act(0, "roll")
        assert (refused["status"], refused["id"]) == (429, 0)
        assert other.act(0, "roll")["type"] == "stored"


def test_connections_and_connections_per_address(start_server):
    table = start_server(connections=3, connections_per_address=2).new_table("dice")

    def status_of_one_from(address):
        with Live(table, additional_headers=coming_from(address)) as live:
            return live.first["status"]

    home = {"additional_headers": coming_from("192.0.2.1")}
    with Live(table, **home), Live(table, **home):
        with Live(table):
            assert status_of_one_from("192.0.2.2") == 503
        wait_until(lambda: status_of_one_from("192.0.2.1") == 429)
    wait_until(lambda: status_of_one_from("192.0.2.1") == "playing")


def test_connections_per_table_never_shuts_a_player_out(start_server):
    table = start_server(connections_per_table=2).new_table("dice")
    with contextlib.ExitStack() as open_:
        statuses = [
            open_.enter_context(Live(table, *seats)).first.get("status") for seats in [[]] * 3 + [[0]] * 3 + [[1]]
        ]
    assert statuses == ["playing", "playing", 429, "playing", "playing", 429, "playing"]


def test_tables_in_memory_makes_room_unless_all_are_watched(start_server):
    server = start_server(tables_in_memory=2)
    tables = [server.new_table("dice") for _ in range(4)]
    assert [play(table, 2)["version"] for table in tables * 2] == [3] * 4 + [5] * 4
    assert in_memory(server) == 2
    with Live(tables[0]), Live(tables[1]):
        assert refusal(tables[2].request("GET")) == "503 no_room"
        assert refusal(server.http.post("/api/tables", json=NEW_TABLE)) == "503 no_room"


def test_idle_seconds(start_server, game):
    server = start_server(idle_seconds=1)
    watched, idle = server.new_table(game), server.new_table(game)
    before = play(idle, 5)
    with Live(watched) as television:
        wait_until(lambda: in_memory(server) == 1)
        television.reach(play(watched, 1))
    wait_until(lambda: in_memory(server) == 0)
    assert turn(idle) == before


def test_new_tables_per_minute(start_server):
    server = start_server(new_tables_per_minute=2)
    addresses = ["192.0.2.1"] * 3 + ["192.0.2.2"]
    answers = [server.http.post("/api/tables", json=NEW_TABLE, headers=coming_from(each)) for each in addresses]
    assert [answer.status_code for answer in answers] == [201, 201, 429, 201]
    assert "limit of 2 a minute" in answers[2].json()["detail"] and "Retry-After" in answers[2].headers


def test_entries_per_table_leaves_a_way_out(start_server):
    table = start_server(entries_per_table=4).new_table("dice")
    seen = play(table, 3)
    assert refusal(table.act(seen["actor"], seen["step"], seen["actions"][0])) == "429 too_long"
    assert refusal(table.request("DELETE")) == "401 no_token"
    assert table.request("DELETE", seat=1).status_code == 204


def test_chores_and_reactions_per_minute_do_not_hold_up_moves(start_server):
    table = start_server(chores_per_minute=2, reactions_per_minute=2).new_table("dice")
    changes = [table.request("PATCH", "/options", 0, json={"pace": 1}) for _ in range(3)]
    assert [answer.status_code for answer in changes] == [200, 200, 429]
    reactions = [table.request("POST", "/reactions", seat, json={"reaction": "wow"}) for seat in (0, 0, 0, 1)]
    assert [answer.status_code for answer in reactions] == [204, 204, 429, 204]
    play(table, 10)


def test_the_defaults_let_in_a_big_family_and_a_fast_script(server):
    table = server.new_table("dice", [{"name": name} for name in "ABCDEF"])
    with contextlib.ExitStack() as open_:
        screens = [open_.enter_context(Live(table, *seats)) for seats in [[seat] for seat in range(6)] * 3 + [[]] * 10]
        assert {screen.first["type"] for screen in screens} == {"table"}
    for _ in range(100):
        table = server.new_table("dice")
    with Live(table, 0, 1) as script:
        for _ in range(1000):
            assert script.act(script.latest["step"], script.latest["actions"][0])["type"] == "stored"


def test_a_table_at_the_length_limit_loads(server):
    table = server.new_table("dice")
    changes = [{"kind": "options", "options": {"pace": 0}, "at": 0}] * (Limits().entries_per_table - 2)
    long = twin_of(table, lambda entries: entries.extend(changes))
    assert ok(long.act(0, 0, "roll"))["version"] == Limits().entries_per_table
