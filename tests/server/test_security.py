"""Tokens, headers and origins."""

import hashlib

import pytest
from websockets.exceptions import InvalidStatus

from tests.server.players import Live, join, ok, on_sqlite, play, refusal
from tests.serving import TableClient


def test_tokens_are_stored_hashed_and_kept_out_of_logs_and_errors(start_server):
    server = start_server()
    table = server.new_table("cards", [{"name": "Ann"}, {}])
    join(table, "Bo")
    ok(table.request("POST", "/start", 0))
    tokens = [*table.tokens, ok(table.request("POST", "/seats/1/token", 0))["token"]]
    table.tokens[1] = tokens[2]
    play(table, 3)
    with Live(table, 0) as live:
        live.send(type=tokens[0])
        live.send(type="hello", tokens=tokens)
        errors = [live.next("refused"), live.next("refused"), table.act(0, tokens[0], "x").text]
    server.stop()
    stored = str(server.database.everything())
    assert len(set(tokens)) == 3
    for token in tokens:
        assert len(token) >= 32
        assert token not in stored + server.log + str(errors)
        assert hashlib.sha256(token.encode()).hexdigest() in stored
    assert table.id not in server.log


def test_what_is_stored_does_not_work_as_a_token(server):
    table = server.new_table("dice")
    hashes = [seat["token_hash"] for seat in server.database.entries(table.id)[0]["seats"]]
    assert refusal(TableClient(server, table.id, hashes).act(0, 0, "roll")) == "401 unknown_token"


@on_sqlite
def test_nobody_can_list_tables_or_read_files_beside_the_pages(server):
    for path in ("/api/tables", "/api/tables/", "/api/codes/", "/%2e%2e/tables/keys.py", "/text/%2e%2e/__init__.py"):
        assert refusal(server.http.get(path)) == "404 no_route"


@on_sqlite
@pytest.mark.parametrize("path", ["/", "/api/server", "/nothing", "/art/icon.svg"])
def test_every_answer_has_the_content_security_policy(server, path):
    headers = server.http.get(path).headers
    policy = headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
    assert (headers["X-Content-Type-Options"], headers["Referrer-Policy"]) == ("nosniff", "no-referrer")
    assert headers["Cache-Control"] == {"/api": "no-store", "/art": "max-age=600"}.get(path[:4], "no-cache")


@on_sqlite
def test_a_websocket_from_another_site_is_refused(server):
    table = server.new_table("dice")
    with Live(table, origin=server.url) as own_page:
        assert own_page.first["type"] == "table"
    for origin in ("https://other.example", "null", "http://127.0.0.1:1", f"{server.url}.other.example"):
        with pytest.raises(InvalidStatus, match="403"), Live(table, origin=origin):
            pass


@on_sqlite
def test_another_sites_form_cannot_make_a_table(server):
    headers = {"Origin": "https://other.example", "Content-Type": "text/plain"}
    answer = server.http.post("/api/tables", content='{"game": "dice", "seats": [{}, {}]}', headers=headers)
    assert refusal(answer) == "415 not_json"
    assert "access-control-allow-origin" not in server.http.options("/api/tables", headers=headers).headers
