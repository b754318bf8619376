"""The routes of a table with real dice."""

import pytest

from tests.server.players import ok, on_sqlite, one_device, refusal, turn
from tests.server.test_coach import when_ready

pytestmark = on_sqlite


class Phone:
    def __init__(self, server, seats=({"name": "Ann"}, {"name": "Bo"}), **rules):
        self.table = one_device(server.new_table("dice", seats, rules=rules, real_dice=True))

    def send(self, method, path, **body):
        return self.table.request(method, path, 0, json={"step": turn(self.table)["step"], **body})

    def enter(self, words):
        """A number with a dollar sign is a whole turn's points."""
        for word in words.split():
            ok(self.send("POST", "/entries", entry=word.replace("$", "points ")))
        return turn(self.table)

    def correct(self, number, *entries, **more):
        return self.send("PUT", f"/turns/{number}", entries=entries, **more)


def test_points_alone_run_the_final_round_and_a_tie_break_and_replay(server):
    phone = Phone(server, target=10)
    assert phone.enter("$12 $12 $0")["view"]["stage"] == "tie_break"
    assert phone.enter("126 stop $4")["result"] == {"scores": [16, 15], "standings": [[16], [15]], "winners": [0]}
    record = phone.table.request("GET", "/record")
    assert "luck" not in record.json()
    assert ok(server.http.post("/api/replays", content=record.content))["result"]["scores"] == [16, 15]
    with pytest.raises(AssertionError, match="entered as points only"):
        when_ready(lambda: server.http.post("/api/reviews", content=record.content))


def test_a_correction_never_drops_entries_unasked(server):
    phone = Phone(server, target=20)
    phone.enter("$5 $5 $5 $5 $5")
    assert refusal(phone.correct(0, "122", "222", "126")) == "422 dice.why.turn_over"
    assert refusal(phone.correct(9, "126")) == "422 dice.why.no_such_turn"
    answer = phone.correct(0, "points 25")
    assert (refusal(answer), answer.json()["reason"]["count"]) == ("409 drops_turns", 2)
    assert ok(phone.correct(0, "points 25", drop_later_turns=True))["result"]["scores"] == [30, 5]
    assert not ok(phone.correct(0, "points 5"))["over"]


def test_a_game_that_is_won_is_finished_in_one_request(server):
    phone = Phone(server, target=10)
    assert refusal(phone.send("POST", "/finish")) == "422 move.not_now"
    phone.enter("126 136 146 156 stop 126 stop")
    end = ok(phone.send("POST", "/finish"))
    assert (end["result"]["winners"], end["can_review"]) == ([0], True)
    assert not Phone(server, target=10).enter("$12 $3 $3")["can_review"]
