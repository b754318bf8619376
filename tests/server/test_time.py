"""Time is kept when nobody watches, across a restart, and when someone sets the computer's date."""

import sqlite3
import time
from contextlib import closing

import pytest

from burgernight.server.clock import SystemClock
from burgernight.server.db.clocked_tables import clocked_tables
from tests.server.halls import in_a_hall, open_table, until
from tests.server.players import ok, on_postgres, on_sqlite, through
from tests.serving import wait_until

HOUR = 3600


def timed_out(table):
    """From the database, since a look would load the table."""
    return [entry for entry in table.server.database.entries(table.id) if entry.get("clock")]


def in_memory(server):
    return ok(server.http.get("/healthz"))["tables_in_memory"]


@pytest.fixture
def set_date(monkeypatch):
    return lambda change: monkeypatch.setattr(SystemClock, "date", lambda _: time.time() + change)


@on_sqlite
def test_a_clock_runs_out_at_a_table_that_was_pushed_out_of_memory(start_server):
    server = start_server(tables_in_memory=1)
    table = server.new_table("dice", options={"turn_clock": 2})
    server.new_table("dice")
    assert wait_until(lambda: timed_out(table))[0]["seat"] == 0
    wait_until(lambda: server.database.entries(table.id)[-1].get("bot"))


@on_sqlite
def test_an_idle_table_is_let_go_and_coming_back_does_not_refill_its_clock(start_server):
    server = start_server(idle_seconds=1)
    table = server.new_table("dice", options={"turn_clock": 30})
    wait_until(lambda: in_memory(server) == 0)
    assert table.look()["seconds_left"] <= 29


def test_a_clock_runs_out_after_a_restart_with_nobody_looking(start_server):
    server = start_server()
    tables = [server.new_table("dice") for _ in range(25)]
    ok(tables[0].request("PATCH", "/options", 0, json={"turn_clock": 3}))
    born_with_one = server.new_table("dice", options={"turn_clock": 3})
    server.kill()
    server.start()
    wait_until(lambda: timed_out(tables[0]) and timed_out(born_with_one))
    assert in_memory(server) <= 2, "only tables with a clock are loaded"


@on_postgres
def test_a_clock_outlives_the_server_that_kept_it(start_server):
    doomed = start_server(silence_seconds=6)
    survivor = start_server(database=doomed.database, silence_seconds=6)
    # Hearing of a change is how the survivor learns of the other server.
    watched = doomed.new_table("dice")
    through(survivor, watched).look()
    ok(watched.act(0, 0, "roll"))
    table = doomed.new_table("dice", options={"turn_clock": 2})
    doomed.kill()
    wait_until(lambda: timed_out(table))


@pytest.mark.parametrize("change", [-HOUR, HOUR])
def test_setting_the_date_moves_no_clock_and_holds_up_no_bot(tmp_path, set_date, change):
    async def scene(hall):
        clocked, _ = await open_table(hall, "dice", options={"turn_clock": 600})
        with_a_bot, _ = await open_table(hall, "dice", [{"bot": "easy"}, {"name": "Ann"}], options={"pace": 0.05})
        set_date(change)
        await until(lambda: with_a_bot.table.actor == 1)
        assert 480 < clocked.snapshot(frozenset(), None)["seconds_left"] <= 600

    in_a_hall(tmp_path, scene)


def test_a_date_set_back_during_a_restart_holds_up_nothing(tmp_path, set_date):
    ids = []

    async def before(hall):
        ids.append((await open_table(hall, "dice", options={"turn_clock": 600}))[0].table.id)
        ids.append(
            (await open_table(hall, "dice", [{"bot": "easy"}, {"name": "Ann"}], options={"pace": 0.1}))[0].table.id
        )

    async def after(hall):
        clocked, with_a_bot = [await hall.get(table_id) for table_id in ids]
        await until(lambda: with_a_bot.table.actor == 1)
        assert 480 < clocked.snapshot(frozenset(), None)["seconds_left"] <= 600

    in_a_hall(tmp_path, before)
    set_date(-HOUR)
    in_a_hall(tmp_path, after)


def test_the_search_for_clocks_goes_on_past_a_damaged_page(tmp_path):
    ids, found = [], []

    async def fill(hall):
        for _ in range(60):
            ids.append((await open_table(hall, "dice", options={"turn_clock": 600}))[0].table.id)

    async def search(hall):
        found.extend([table_id async for table_id in clocked_tables(hall.storage, time.time())])

    in_a_hall(tmp_path, fill)
    file = tmp_path / "tables.db"
    with closing(sqlite3.connect(file)) as database:
        (body,) = database.execute("SELECT body FROM entries ORDER BY rowid LIMIT 1 OFFSET 30").fetchone()
    content = bytearray(file.read_bytes())
    page = content.index(body.encode()) // 4096 * 4096
    content[page : page + 4096] = bytes(4096)
    file.write_bytes(content)
    in_a_hall(tmp_path, search)
    assert 25 < len(found) < 60
    assert set(found) < set(ids)
