"""Resigning at a served table: the game, its record, its replay and its review agree."""

from tests.server.players import keys_of, ok, on_sqlite
from tests.server.test_coach import when_ready
from tests.server.test_real_dice import Phone

pytestmark = on_sqlite
SEATS = [{"name": "Ann"}, {"name": "Bo"}, {"name": "Cy"}]


def test_a_tie_below_a_resigned_leader_is_broken_and_the_record_replays(server):
    phone = Phone(server, SEATS, target=10, final_round="others")
    phone.enter("126 stop 126 126 126 stop 126 126 126 stop 123 456 123 456 stop")
    ok(phone.table.request("POST", "/seats/0/resign", 0))
    seen = phone.enter("166 stop 166 stop")
    assert (seen["view"]["totals"], seen["view"]["stage"], seen["actor"]) == ([15, 9, 9], "tie_break", 1)
    assert phone.enter("126 stop 166 stop")["result"]["winners"] == [1]

    record = ok(phone.table.request("GET", "/record", 0))
    assert (record["rules_version"], record["resignations"]) == (2, [{"seat": 0, "move": 26}])
    replay = ok(server.http.post("/api/replays", json=record))
    [frame] = [frame for frame in replay["frames"] if "table.resigned" in keys_of(frame["events"])]
    assert (frame["move"], frame["resigned"], replay["frames"][0]["resigned"]) == (26, [0], [])
    review = when_ready(lambda: server.http.post("/api/reviews", json=record))
    assert [(each["move"], each["times"]) for each in review["decisions"] if each["seat"] == 0] == [(25, 2)]
