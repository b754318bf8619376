"""The companion: entries, corrections and bots at a table with real dice."""

import pytest

from burgernight.games import GAMES
from burgernight.tables.replays import replay
from burgernight.tables.seats import WantedSeat
from tests.tables.room import ANN, BO, CY, OPEN, correct, enter, refusal

CHECKED_GAME = "234 626 135 456 635 135 stop 645 125 133 242 stop 166 341 235"


def with_real_dice(room, seats=(ANN, BO), **rules):
    return room.new_table("dice", seats, rules=rules, real_dice=True)


def undo(table):
    return table.everyone.undo(table.look()["step"])


def test_the_checked_game(room):
    table = with_real_dice(room)
    seen = enter(table, CHECKED_GAME)
    assert [line[1] for line in seen["view"]["sheet"]] == [12, 5, 0]
    assert seen["turns"][2] == {"seat": 0, "entries": ["166", "341", "235"], "finished": True}
    assert table.story()[0] == "dice.no_bun"


def test_points_alone_run_the_final_round_and_a_tie_break_and_replay(room):
    table = with_real_dice(room, target=10)
    assert enter(table, "$12 $12 $0")["view"]["stage"] == "tie_break"
    assert enter(table, "126 stop $4")["result"] == {"scores": [16, 15], "standings": [[16], [15]], "winners": [0]}
    _, record = table.by().record_file()
    assert '"luck"' not in record
    shown = replay(record.encode(), GAMES)
    assert (shown["result"]["scores"], shown["can_review"]) == ([16, 15], False)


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
def test_a_bad_entry_says_why_and_changes_nothing(room, before, entry, why):
    table = with_real_dice(room)
    seen = enter(table, before)
    assert refusal(table.by(0).enter, seen["step"], entry) == f"422 dice.why.{why}"
    assert table.everyone.look() == seen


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
def test_any_turn_can_be_corrected_and_later_ones_stand(room, number, entries, sheet):
    table = with_real_dice(room)
    enter(table, f"{CHECKED_GAME} 123")
    view = correct(table, number, *entries)["view"]
    assert ([line[1] for line in view["sheet"]], view["open"]) == (sheet, ["patty", "ketchup"])


def test_undo_goes_back_past_a_bots_turn_which_then_rolls_the_same(room):
    table = with_real_dice(room, [ANN, WantedSeat(bot="normal")])
    assert refusal(undo, table) == "422 dice.why.no_entry"
    bots_turn = enter(table, "126 stop")["turns"][1]
    assert refusal(correct, table, 1, "points 0") == "422 dice.why.no_such_turn"
    assert undo(table)["turns"] == [{"seat": 0, "entries": ["126"], "finished": False}]
    room.restart()
    assert enter(table, "136 stop")["turns"][1] == bots_turn


def test_undo_takes_back_a_correction_and_the_turns_that_it_dropped_return(room):
    table = with_real_dice(room, target=20)
    before = enter(table, "$5 $6 $7 $8 126")
    correct(table, 1, "points 3")
    enter(table, "136")
    assert correct(table, 0, "points 25", drop_later_turns=True)["over"]
    room.restart()
    undone = [undo(table) for _ in range(4)]
    assert [(seen["view"]["totals"], seen["view"]["points"]) for seen in undone] == [
        ([12, 11], 6),
        ([12, 11], 3),
        ([12, 14], 3),
        ([12, 14], 0),
    ]
    assert undone[2]["turns"] == before["turns"]


def test_a_correction_that_empties_the_game_can_be_undone(room):
    table = with_real_dice(room)
    enter(table, "126")
    assert correct(table, 0)["can_undo"]
    assert undo(table)["view"]["points"] == 3


def test_a_correction_tells_which_events_no_longer_stand_and_what_replaces_them(room):
    table = with_real_dice(room)
    enter(table, "$5 $6 $7")
    correct(table, 1, "points 9")
    *played, corrected = table.look()["events"]
    standing = [event for event in played if event["at_move"] < corrected["kept_moves"]] + corrected["replayed"]
    assert [event["count"] for event in standing] == [5, 9, 7]


def test_a_table_that_rolls_for_itself_takes_no_entries(room):
    table = room.new_table("dice")
    assert refusal(table.by(0).enter, 0, "126") == "409 no_real_dice"
    assert refusal(table.by(0).act, 0, "points 50") == "422 move.unknown"
    assert refusal(room.new_table, "cards", [OPEN, OPEN], real_dice=True) == "422 setup.no_dice"


def test_a_resigned_seats_bot_plays_on_past_the_target_through_a_correction_and_a_restart(room):
    table = with_real_dice(room, [ANN, BO, CY], target=10)
    enter(table, "$9")
    table.by(0).resign(0)
    while (seen := enter(table, "$0 $0"))["view"]["totals"][0] < 10:
        pass
    assert seen["view"]["stage"] == "main"
    correct(table, 1, "123", "456", "stop")
    before = enter(table, "$0 $0")["view"]
    assert (before["stage"], before["totals"][1]) == ("main", 6)
    room.restart()
    assert table.everyone.look()["view"] == before
