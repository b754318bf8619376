"""The companion: entries, corrections and bots at a table with real dice."""

import pytest

from tests.server.players import keys_of, ok, on_sqlite, one_device, refusal, turn
from tests.server.test_coach import when_ready

pytestmark = on_sqlite
CHECKED_GAME = "234 626 135 456 635 135 stop 645 125 133 242 stop 166 341 235"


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


def test_the_checked_game(server):
    phone = Phone(server)
    seen = phone.enter(CHECKED_GAME)
    assert [line[1] for line in seen["view"]["sheet"]] == [12, 5, 0]
    assert seen["turns"][2] == {"seat": 0, "entries": ["166", "341", "235"], "finished": True}
    assert keys_of(phone.table.look(since=0)["events"])[0] == "dice.no_bun"


def test_points_alone_run_the_final_round_and_a_tie_break_and_replay(server):
    phone = Phone(server, target=10)
    assert phone.enter("$12 $12 $0")["view"]["stage"] == "tie_break"
    assert phone.enter("126 stop $4")["result"] == {"scores": [16, 15], "standings": [[16], [15]], "winners": [0]}
    record = phone.table.request("GET", "/record")
    assert "luck" not in record.json()
    assert ok(server.http.post("/api/replays", content=record.content))["result"]["scores"] == [16, 15]
    with pytest.raises(AssertionError, match="entered as points only"):
        when_ready(lambda: server.http.post("/api/reviews", content=record.content))


@pytest.mark.parametrize(
    ("before", "entry", "why"),
    [
        ("", "127", "not_a_roll"),
        ("", "points 2", "not_points"),
        ("", "points -3", "not_points"),
        ("", "points 1000", "not_points"),
        ("", "stop", "roll_first"),
        ("126", "points 5", "turn_begun"),
        ("123 156", "126", "place_first"),
    ],
)
def test_a_bad_entry_says_why_and_changes_nothing(server, before, entry, why):
    phone = Phone(server)
    seen = phone.enter(before)
    assert refusal(phone.send("POST", "/entries", entry=entry)) == f"422 dice.why.{why}"
    assert turn(phone.table) == seen


def test_a_table_that_rolls_for_itself_takes_no_entries(server):
    table = server.new_table("dice")
    assert refusal(table.request("POST", "/entries", 0, json={"step": 0, "entry": "126"})) == "409 no_real_dice"
    assert refusal(table.act(0, 0, "points 50")) == "422 move.unknown"
    cards = {"game": "cards", "seats": [{}, {}], "real_dice": True}
    assert refusal(server.http.post("/api/tables", json=cards)) == "422 setup.no_dice"


@pytest.mark.parametrize(
    ("number", "entries", "sheet"),
    [
        (0, ["points 9"], [9, 5, 0]),
        (2, ["166", "341", "126"], [12, 5, 7]),
        (1, ["645", "444", "444", "stop"], [12, 0, 0]),
        (1, ["123", "156", "stop"], [12, 5, 0]),
        (1, ["123", "156", "next", "stop"], [12, 4, 0]),
        (1, ["123", "146", "next", "126", "next", "226", "next"], [12, 10, 0]),
    ],
)
def test_any_turn_can_be_corrected_and_later_ones_stand(server, number, entries, sheet):
    phone = Phone(server)
    phone.enter(f"{CHECKED_GAME} 123")
    view = ok(phone.correct(number, *entries))["view"]
    assert ([line[1] for line in view["sheet"]], view["open"]) == (sheet, ["patty", "ketchup"])


def test_a_correction_never_drops_entries_unasked(server):
    phone = Phone(server, target=20)
    phone.enter("$5 $5 $5 $5 $5")
    assert refusal(phone.correct(0, "122", "222", "126")) == "422 dice.why.turn_over"
    assert refusal(phone.correct(9, "126")) == "422 dice.why.no_such_turn"
    answer = phone.correct(0, "points 25")
    assert (refusal(answer), answer.json()["reason"]["count"]) == ("409 drops_turns", 2)
    assert ok(phone.correct(0, "points 25", drop_later_turns=True))["result"]["scores"] == [30, 5]
    assert not ok(phone.correct(0, "points 5"))["over"]


def test_undo_goes_back_past_a_bots_turn_which_then_rolls_the_same(start_server):
    server = start_server()
    phone = Phone(server, [{"name": "Ann"}, {"bot": "normal"}])
    assert refusal(phone.send("POST", "/undo")) == "422 dice.why.no_entry"
    bots_turn = phone.enter("126 stop")["turns"][1]
    assert refusal(phone.correct(1, "points 0")) == "422 dice.why.no_such_turn"
    assert ok(phone.send("POST", "/undo"))["turns"] == [{"seat": 0, "entries": ["126"], "finished": False}]
    server.kill()
    server.start()
    assert phone.enter("136 stop")["turns"][1] == bots_turn


def test_undo_takes_back_a_correction_and_the_turns_that_it_dropped_return(start_server):
    server = start_server()
    phone = Phone(server, target=20)
    before = phone.enter("$5 $6 $7 $8 126")
    ok(phone.correct(1, "points 3"))
    phone.enter("136")
    assert ok(phone.correct(0, "points 25", drop_later_turns=True))["over"]
    server.kill()
    server.start()
    undone = [ok(phone.send("POST", "/undo")) for _ in range(4)]
    assert [(seen["view"]["totals"], seen["view"]["points"]) for seen in undone] == [
        ([12, 11], 6),
        ([12, 11], 3),
        ([12, 14], 3),
        ([12, 14], 0),
    ]
    assert undone[2]["turns"] == before["turns"]


def test_a_correction_that_empties_the_game_can_be_undone(server):
    phone = Phone(server)
    phone.enter("126")
    assert ok(phone.correct(0))["can_undo"]
    assert ok(phone.send("POST", "/undo"))["view"]["points"] == 3


def test_a_correction_tells_which_events_no_longer_stand_and_what_replaces_them(server):
    phone = Phone(server)
    phone.enter("$5 $6 $7")
    ok(phone.correct(1, "points 9"))
    *played, corrected = phone.table.look(since=0)["events"]
    standing = [event for event in played if event["at_move"] < corrected["kept_moves"]] + corrected["replayed"]
    assert [event["count"] for event in standing] == [5, 9, 7]


def test_a_game_that_is_won_is_finished_in_one_request(server):
    phone = Phone(server, target=10)
    assert refusal(phone.send("POST", "/finish")) == "422 move.not_now"
    phone.enter("126 136 146 156 stop 126 stop")
    end = ok(phone.send("POST", "/finish"))
    assert (end["result"]["winners"], end["can_review"]) == ([0], True)
    assert not Phone(server, target=10).enter("$12 $3 $3")["can_review"]
