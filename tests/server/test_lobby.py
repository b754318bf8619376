"""Open seats, short codes and the host."""

from functools import partial

from tests.server.players import Live, at_once, join, let_bots_finish, ok, on_sqlite, refusal
from tests.serving import wait_until

ANN = {"name": "Ann"}


def names(seen):
    return [seat["name"] for seat in seen["seats"]]


def test_people_join_by_code_and_the_host_arranges_and_starts(server, game):
    table = server.new_table(game, [ANN, {}, {}, {}])
    lobby = table.look(0)
    assert (lobby["status"], lobby["actions"], lobby["host"]) == ("lobby", [], 0)
    assert refusal(table.act(0, 0, "roll")) == "409 status.lobby"
    as_typed = f"{lobby['code'][:3]}- {lobby['code'][3:]}".lower()
    assert ok(server.http.get(f"/api/codes/{as_typed}")) == {"id": table.id}
    with Live(table) as television:
        assert (join(table, "Bo", character="pig"), join(table, "Cy", character="pig")) == (1, 2)
        characters = [seat["character"] for seat in television.reach(table.look())["seats"]]
        assert characters[1] == "pig" != characters[2]
        assert ok(table.request("PUT", "/seats/3", 0, json={"bot": "easy"}))["seats"][3]["bot"] == "easy"
        assert refusal(table.request("POST", "/join", json={"name": "Di"})) == "409 full"
        ok(table.request("POST", "/seats", 0, json={}))
        ok(table.request("DELETE", "/seats/2", 0))
        assert refusal(table.request("GET", seat=2)) == "401 unknown_token"
        assert ok(table.request("PUT", "/order", 0, json={"order": [1, 3, 0, 2]}))["host"] == 2
        started = ok(table.request("POST", "/start", 0))
        assert (started["status"], started["mine"], started["host"]) == ("playing", [1], 1)
        assert names(television.reach(started)) == ["Bo", "Ann", "Flipper"]
    assert table.look(1)["actions"]
    assert refusal(table.request("POST", "/join", json={"name": "Di"})) == "409 status.playing"


def test_a_rush_for_the_last_seat_seats_one(server, game):
    table = server.new_table(game, [ANN, {}])
    answers = at_once(*(partial(table.request, "POST", "/join", json={"name": name}) for name in "BCDE"))
    assert sorted(answer.status_code for answer in answers) == [201, 409, 409, 409]


def test_a_code_expires_and_the_link_does_not(start_server):
    server = start_server(code_seconds=1)
    table = server.new_table("dice", [ANN, {}])
    code = server.database.entries(table.id)[0]["code"]
    wait_until(lambda: table.look()["code"] is None)
    assert refusal(server.http.get(f"/api/codes/{code}")) == "404 no_code"
    assert join(table, "Bo") == 1


@on_sqlite
def test_guessing_codes_is_stopped_for_that_address_alone(start_server):
    server = start_server(wrong_codes_per_minute=3)
    code = server.new_table("dice", [ANN, {}]).look()["code"]

    def ask(code, address):
        return server.http.get(f"/api/codes/{code}", headers={"X-Forwarded-For": address}).status_code

    assert [ask(code, "2001:db8::1") for _ in range(10)] == [200] * 10
    assert [ask("BBBBBB", f"2001:db8::{last}") for last in range(1, 6)] == [404, 404, 404, 429, 429]
    assert ask(code, "2001:db8::9") == 429
    assert ask(code, "2001:db8:1::1") == ask(code, "192.0.2.1") == 200


def test_replay_verifies_the_luck_that_devices_added_to(server, game, run):
    table = server.new_table(game, [ANN, {}])
    commitment = table.look()["commitment"]
    join(table, "Bo", luck="fromBo")
    ok(table.request("POST", "/start", 0, json={"luck": "fromAnn"}))
    assert let_bots_finish(table)["commitment"] == commitment
    record = table.request("GET", "/record")
    assert record.json()["luck"]["contributions"] == ["fromBo", "fromAnn"]
    luck = run("replay", "-", "--json", stdin=record.text).json()["luck"]
    assert (luck["commitment"], luck["verified"]) == (commitment, True)
    assert "committed seed gives" in run("replay", "-", stdin=record.text.replace("fromBo", "fromCy")).refusal()


@on_sqlite
def test_a_link_becomes_a_qr_code(server):
    rows = ok(server.http.post("/api/qr", json={"text": "http://192.0.2.1:8642/"}))["rows"]
    assert len(rows) == len(rows[0]) == 25
    assert rows[0][:8] == rows[0][::-1][:8] == rows[-1][:8] == "11111110"
