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


def test_what_the_lobby_refuses_changes_nothing(server, game):
    table = server.new_table(game, [ANN, {}, {}])
    assert refusal(table.request("POST", "/start", 0)) == "422 setup.seats"
    join(table, "Bo")
    before = table.look()
    for method, path, body in [
        ("POST", "/start", {}),
        ("POST", "/seats", {}),
        ("PUT", "/seats/0", {}),
        ("PUT", "/seats/1", {"bot": "easy"}),
        ("DELETE", "/seats/0", None),
        ("PUT", "/order", {"order": [1, 0, 2]}),
        ("PATCH", "/options", {"turn_clock": 5}),
        ("DELETE", "", None),
    ]:
        assert refusal(table.request(method, path, 1, json=body)) == "403 not_host"
        assert refusal(table.request(method, path, json=body)) == "401 no_token"
    assert refusal(table.request("POST", "/join", json={"name": "ANN"})) == "422 name.taken"
    assert refusal(table.request("PUT", "/order", 0, json={"order": [0, 0, 1]})) == "422 order"
    assert refusal(table.request("DELETE", "/seats/-1", 0)) == "422 no_seat"
    assert refusal(table.request("PUT", "/seats/2", 0, json={"name": "Cy"})) == "422 people_join"
    assert table.look() == before


def test_a_rush_for_the_last_seat_seats_one(server, game):
    table = server.new_table(game, [ANN, {}])
    answers = at_once(*(partial(table.request, "POST", "/join", json={"name": name}) for name in "BCDE"))
    assert sorted(answer.status_code for answer in answers) == [201, 409, 409, 409]


def test_the_role_of_host_passes_on_when_the_host_leaves_the_lobby(server, game):
    table = server.new_table(game, [{}, {}, {}])
    assert table.look()["host"] is None
    join(table, "Ann")
    join(table, "Bo")
    assert table.look()["host"] == 0
    left = ok(table.request("PUT", "/seats/0", 0, json={}))
    assert (left["host"], left["mine"]) == (1, [])
    join(table, "Cy")
    assert ok(table.request("POST", "/start", 1))["status"] == "playing"


def test_the_role_of_host_passes_to_someone_present_when_the_host_is_away(start_server, game):
    table = start_server(away_seconds=1).new_table(game, [ANN, {}, {}])
    join(table, "Bo")
    join(table, "Cy")
    with Live(table, 2) as cy:
        cy.until(lambda seen: seen["host"] == 2)
        assert refusal(table.request("POST", "/start", 0)) == "403 not_host"
        ok(table.request("POST", "/start", 2))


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
def test_endless_joining_and_leaving_cannot_spoil_the_record(server, run):
    table = server.new_table("dice", [ANN, {}])
    for _ in range(70):
        join(table, "Bo", luck="x" * 64)
        ok(table.request("PUT", "/seats/1", 1, json={}))
    join(table, "Bo")
    ok(table.request("POST", "/start", 0, json={"luck": "last"}))
    let_bots_finish(table)
    record = table.request("GET", "/record")
    assert record.json()["luck"]["contributions"][-1] == "last"
    assert run("replay", "-", "--json", stdin=record.text).json()["luck"]["verified"]


@on_sqlite
def test_a_link_becomes_a_qr_code(server):
    rows = ok(server.http.post("/api/qr", json={"text": "http://192.0.2.1:8642/"}))["rows"]
    assert len(rows) == len(rows[0]) == 25
    assert rows[0][:8] == rows[0][::-1][:8] == rows[-1][:8] == "11111110"
