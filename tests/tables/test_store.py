"""A table is what its store holds: after a restart, beside another writer, and when the store fails."""

import gc
import weakref

import pytest

from tests.tables.room import ANN, EASY, Table, refusal


def test_a_restart_at_any_point_gives_the_same_table(room, game):
    table = room.new_table(game, [ANN, EASY])
    for moves in (1, 2, 5, 20, None):
        table.play(moves)
        before = table.look(0), table.look()
        room.restart()
        assert (table.look(0), table.look()) == before


def test_a_move_that_cannot_be_stored_is_not_shown_and_can_be_made_again(room, game):
    table = room.new_table(game)
    before = table.look(0)
    room.store.trouble = "down"
    assert refusal(table.by(0).act, before["step"], before["actions"][0]) == "503 no_database"
    assert refusal(room.new_table, game) == "503 no_database"
    assert table.look(0) == before
    room.store.trouble = None
    assert table.by(0).act(before["step"], before["actions"][0])["version"] == 2


def test_a_move_that_was_stored_without_an_answer_reaches_the_watchers_and_counts_once(room):
    table = room.new_table("dice")
    watcher, live = table.connect(), room.registry.tables[table.id]
    room.store.trouble = "no answer"
    assert refusal(table.by(0).act, 0, "roll") == "503 no_database"
    assert live.next_snapshot_for(watcher)["version"] == 1
    room.store.trouble = None
    room.wait(1)
    assert (watcher.table_changed, live.next_snapshot_for(watcher)["version"]) == (True, 2)
    assert refusal(table.by(0).act, 0, "roll") == "409 stale"


def test_a_bot_goes_on_once_the_store_is_back(room):
    table = room.new_table("dice", [EASY, ANN], options={"pace": 1})
    room.store.trouble = "down"
    room.wait(30)
    assert len(table.entries()) == 1
    room.store.trouble = None
    room.wait(2)
    assert table.entries()[1]["bot"]


def test_of_two_writers_with_the_same_step_only_the_first_moves(room):
    table = room.new_table("dice")
    behind = room.do(room.tables.at, table.id, table.hashes([0]))
    room.restart()
    table.by(0).act(0, "roll")
    assert refusal(room.do, behind.act, 0, "roll") == "409 stale"
    assert behind.look()["version"] == len(table.entries()) == 2


@pytest.mark.parametrize(
    ("number", "old", "new"),
    [(1, '"pace"', '"pale"'), (1, '"format": ', '"format": 9'), (2, '"kind": "', '"kind": "new'), (2, "}", "")],
)
def test_a_damaged_table_is_refused_and_its_players_can_close_it(room, number, old, new):
    table = room.new_table("dice")
    table.play(1)
    texts = room.store.texts[table.id]
    texts[number - 1] = texts[number - 1].replace(old, new)
    room.restart()
    assert refusal(table.look) == "500 damaged"
    assert refusal(table.close) == "401 no_token"
    table.close(1)
    assert refusal(table.look) == "410 status.closed"


@pytest.mark.parametrize("table_id", ["0" * 24, "not an id"])
def test_a_table_that_was_never_stored_is_not_found(room, table_id):
    assert refusal(Table(room, table_id, []).look) == "404 no_table"


def test_an_idle_table_is_freed_without_the_cycle_collector(room):
    """A server seldom runs it, as it stops all tables."""
    room.restart(idle_seconds=1)
    table = room.new_table("dice", [ANN, EASY])
    table.play(10)
    live = weakref.ref(room.registry.tables[table.id])
    gc.disable()
    try:
        room.wait(3)
        assert live() is None
    finally:
        gc.enable()
