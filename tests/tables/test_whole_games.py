"""Games from the first move to the record, with people and bots."""

import pytest

from burgernight.core.record import parse_record
from burgernight.games import GAMES
from burgernight.tables.replays import replay
from burgernight.tables.seats import WantedSeat
from tests.tables.room import ANN, EASY, Table, refusal


def test_a_game_against_bots_ends_and_its_record_replays(room, game):
    table = room.new_table(game, [ANN, EASY, WantedSeat(bot="normal")])
    assert refusal(table.by(0).record_file) == "409 status.playing"
    end = table.play()
    assert table.story()[-1] == "table.won"
    file_name, record = table.by().record_file()
    assert file_name == f"burgernight-{game}-{table.id[:8]}.json"
    assert parse_record(record, GAMES).luck.commitment == end["commitment"]
    shown = replay(record.encode(), GAMES)
    assert (shown["result"], shown["frames"][-1]["move"]) == (end["result"], len(parse_record(record, GAMES).moves))


def test_a_move_needs_the_right_seat_the_latest_step_and_the_rules(room, game):
    table = room.new_table(game)
    before = table.look(0)
    step, action = before["step"], before["actions"][0]
    assert refusal(table.by().act, step, action) == "401 no_token"
    assert refusal(table.by(1).act, step, action) == "403 not_your_turn"
    assert refusal(table.by(0).act, step - 1, action) == "409 stale"
    assert refusal(table.by(0).act, step, "nonsense") == "422 move.unknown"
    assert table.look(0) == before
    assert table.by(0).act(step, action)["version"] == len(table.entries()) == 2


def test_a_lesson_allows_only_its_script(room, game):
    table = Table(room, **room.do(room.tables.new_lesson, game, ANN))
    assert refusal(table.by(0).resign, 0) == "409 resign_lesson"
    end = table.play(until=lambda seen: len(seen["actions"]) != 1)
    assert (end["over"], end["lesson"]["done"], end["commitment"]) == (True, end["lesson"]["of"], None)


def test_a_hint_is_for_the_seat_to_act_once_the_host_allows_hints(room):
    table = room.new_table("dice", rules={"target": 10, "bust_at": 3})
    assert refusal(table.by(0).hint) == "403 no_hints"
    table.by(0).set_options({"hints": True})
    assert refusal(table.by(1).hint) == "403 not_your_turn"
    hint = table.by(0).hint()
    assert (hint["step"], hint["action"]) == (0, "roll")


@pytest.mark.parametrize("options", [{"pace": 6}, {"pace": "1"}, {"turn_clock": 0}, {"hints": 1}, {"pale": 1}])
def test_a_bad_option_is_refused_before_it_is_stored(room, options):
    assert refusal(room.new_table, "dice", options=options) == "422 malformed"
    table = room.new_table("dice")
    assert refusal(table.by(0).set_options, options) == "422 malformed"
    assert len(table.entries()) == len(room.store.texts) == 1


def test_a_watcher_gets_every_event_once_and_each_reaction(room, game):
    table = room.new_table(game)
    watcher, live, events = table.connect(), room.registry.tables[table.id], []
    for moves in (1, 7, 3):
        table.play(moves)
        assert watcher.table_changed
        events += live.next_snapshot_for(watcher)["events"]
        assert not watcher.table_changed
    assert [event["n"] for event in events] == list(range(1, table.look()["last_event"] + 1))
    table.by(1).react("wow")
    assert watcher.messages == [{"type": "reaction", "seat": 1, "reaction": "wow"}]
