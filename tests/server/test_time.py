"""A server finds the turn clocks that were running when another one stopped."""

import sqlite3
import time
from contextlib import closing

from burgernight.server.db.clocked_tables import clocked_tables
from tests.server.in_process import in_process, open_table
from tests.server.players import ok, on_postgres, through
from tests.serving import wait_until


def timed_out(table):
    """From the database, since a look would load the table."""
    return [entry for entry in table.server.database.entries(table.id) if entry.get("clock")]


def test_a_clock_runs_out_after_a_restart_with_nobody_looking(start_server):
    server = start_server()
    tables = [server.new_table("dice") for _ in range(25)]
    ok(tables[0].request("PATCH", "/options", 0, json={"turn_clock": 3}))
    born_with_one = server.new_table("dice", options={"turn_clock": 3})
    server.kill()
    server.start()
    wait_until(lambda: timed_out(tables[0]) and timed_out(born_with_one))
    assert ok(server.http.get("/healthz"))["tables_in_memory"] <= 2, "only tables with a clock are loaded"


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


def test_the_search_for_clocks_goes_on_past_a_damaged_page(tmp_path):
    ids, found = [], []

    async def fill(server):
        for _ in range(60):
            ids.append((await open_table(server, "dice", options={"turn_clock": 600}))[0].table.id)

    async def search(server):
        found.extend([table_id async for table_id in clocked_tables(server.storage, time.time())])

    in_process(tmp_path, fill)
    file = tmp_path / "tables.db"
    with closing(sqlite3.connect(file)) as database:
        (body,) = database.execute("SELECT body FROM entries ORDER BY rowid LIMIT 1 OFFSET 30").fetchone()
    content = bytearray(file.read_bytes())
    page = content.index(body.encode()) // 4096 * 4096
    content[page : page + 4096] = bytes(4096)
    file.write_bytes(content)
    in_process(tmp_path, search)
    assert 25 < len(found) < 60
    assert set(found) < set(ids)
