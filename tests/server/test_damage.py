"""A damaged database gives up every table that can still be read, and names the others."""

import asyncio
import json
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import orjson
import pytest

from burgernight.games import GAMES
from burgernight.server.db.clocked_tables import clocked_tables
from burgernight.server.db.database import database_url, open_database
from burgernight.server.db.storage import Storage
from burgernight.tables.opening import for_new_table
from burgernight.tables.seats import WantedSeat
from tests.server.databases import Database, Postgres, with_a_small_disk
from tests.server.players import ok, on_postgres, refusal
from tests.serving import command_environment

PAGE = 4096
ROWS, KEYS = 13, 10  # the first byte of a page of rows, and of one of an index
IDS = [f"{number:03x}{number:021x}" for number in range(40)]
LENGTH = 30


@pytest.fixture
def backend():
    return "sqlite"


def fill(database):
    """Abandoned tables, played four at a time. Each entry says whose it is."""
    open_database(database_url(database.url)).dispose()
    middle = {"kind": "options", "options": {}, "at": 1.0}
    first, _ = for_new_table(GAMES["dice"].setup(2), [WantedSeat("Ann"), WantedSeat("Bo")], {})
    bodies = [
        {**first, "at": 1.0, "code": "BCDFGH", "code_expires": 0},
        *[middle] * (LENGTH - 2),
        {"kind": "close", "at": 1.0},
    ]
    rows = [
        {"id": table_id, "number": number, "body": orjson.dumps({**body, "mark": f"{table_id}/{number}/"}).decode()}
        for start in range(0, len(IDS), 4)
        for number, body in enumerate(bodies, 1)
        for table_id in IDS[start : start + 4]
    ]
    rows[-1]["body"] = json.dumps({**bodies[-1], "long": "-" * 3 * PAGE + "the far end"})
    database.run("INSERT INTO entries VALUES (:id, :number, 1.0, :body)", rows)
    database.run("INSERT INTO codes VALUES (:code, :id, 4e9)", [{"code": f"CODE{id[-2:]}", "id": id} for id in IDS])
    return database


@pytest.fixture
def database(new_database):
    return fill(new_database())


def zero_the_page(file, holding, kind=None):
    data = bytearray(file.read_bytes())
    pages = [at for at in range(PAGE, len(data), PAGE) if holding.encode() in data[at : at + PAGE]]
    at = next(at for at in pages if kind in (None, data[at]))
    data[at : at + PAGE] = bytes(PAGE)
    file.write_bytes(data)


def lose_four_tables(file, number=15):
    zero_the_page(file, f"{IDS[9]}/{number}/", ROWS)
    lost = []
    with closing(sqlite3.connect(file)) as connection:
        for table_id in IDS:
            try:
                connection.execute("SELECT * FROM entries WHERE table_id = ?", [table_id]).fetchall()
            except sqlite3.DatabaseError:
                lost.append(table_id)
    assert set(IDS[8:12]) <= set(lost) and len(lost) <= 8
    return lost


def without(everything, lost):
    rows, codes = everything
    return [row for row in rows if row[0] not in lost], [row for row in codes if row[1] not in lost]


def partly(done):
    assert done.code == 1 and "damaged" in done.err
    answer = json.loads(done.out)
    assert all(table_id in done.err for table_id in answer.get("faults", ()))
    return answer


@pytest.mark.parametrize("number", [1, 15, LENGTH])
def test_a_backup_holds_the_readable_tables_and_an_older_one_fills_in_the_rest(database, run, tmp_path, number):
    whole = database.everything()
    assert run("backup", "older.db", "--db", database.url).code == 0
    lost = lose_four_tables(database.file, number)
    before = database.file.read_bytes()
    answer = partly(run("backup", "rescued.db", "--db", database.url, "--json"))
    assert answer == {"tables": len(IDS) - len(lost), "faults": dict.fromkeys(lost, "unreadable")}
    assert database.file.read_bytes() == before
    new = Database.sqlite(tmp_path / "new.db")
    assert run("restore", "rescued.db", "--db", new.url).code == 0
    assert new.everything() == without(whole, lost)
    assert run("restore", "older.db", "--db", new.url, "--json").json()["restored"] == len(lost)
    assert new.everything() == whole


@pytest.mark.parametrize(
    ("holding", "kind"), [(IDS[20], KEYS), ("CODE07", KEYS), ("CODE07", ROWS), ("\x02\x0f2", ROWS)]
)
def test_damage_outside_the_entries_costs_no_table(database, run, tmp_path, holding, kind):
    rows, _ = database.everything()
    zero_the_page(database.file, holding, kind)
    done = run("backup", "rescued.db", "--db", database.url, "--json")
    assert partly(done) == {"tables": len(IDS)} and "Every table was copied whole" in done.err
    rescued = Database.sqlite(tmp_path / "rescued.db")
    assert (rescued.everything()[0], rescued.run("PRAGMA integrity_check")) == (rows, [("ok",)])


def test_damage_that_sqlite_does_not_notice_is_named(database, run):
    zero_the_page(database.file, "the far end")
    assert database.run("PRAGMA integrity_check") == [("ok",)]
    done = run("backup", "b.db", "--db", database.url, "--json")
    assert done.json() == {"tables": len(IDS), "faults": {IDS[-1]: "damaged"}} and IDS[-1] in done.err


def test_an_index_that_is_wrong_in_silence_is_not_copied(database, run, tmp_path):
    whole, data = database.everything(), database.file.read_bytes()
    key = IDS[5].encode() + bytes([LENGTH])
    at = next(at for at in range(len(data)) if data.startswith(key, at) and data[at - at % PAGE] == KEYS) + len(key)
    database.file.write_bytes(data[: at + 1] + bytes([data[at + 1] ^ 1]) + data[at + 2 :])
    assert database.everything() != whole
    assert partly(run("backup", "b.db", "--db", database.url, "--json")) == {"tables": len(IDS)}
    assert Database.sqlite(tmp_path / "b.db").everything() == whole


@pytest.mark.parametrize("into", ["sqlite", "postgres"])
def test_a_damaged_backup_restores_what_it_can(database, new_database, run, tmp_path, into):
    assert run("backup", "b.db", "--db", database.url).code == 0
    lost, new = lose_four_tables(tmp_path / "b.db"), new_database(into)
    answer = partly(run("restore", "b.db", "--db", new.url, "--json"))
    assert answer == {"restored": len(IDS) - len(lost), "kept": 0, "faults": dict.fromkeys(lost, "unreadable")}
    assert new.everything() == without(database.everything(), lost)


def test_no_table_of_a_file_that_is_cut_off_goes_back_in_silence(database, run, tmp_path):
    assert run("backup", "b.db", "--db", database.url).code == 0
    data = (tmp_path / "b.db").read_bytes()
    (tmp_path / "b.db").write_bytes(data[: data.index(f"{IDS[29]}/15/".encode())])
    done = run("restore", "b.db", "--db", "sqlite:///new.db", "--json")
    faults, new = partly(done)["faults"], Database.sqlite(tmp_path / "new.db")
    assert "cannot even be named" in done.err
    assert all(new.entries(table_id) == database.entries(table_id) for table_id in IDS[:28])
    assert all(table_id in faults for table_id in IDS[28:32])


def test_restoring_into_a_damaged_database_adds_what_it_can(database, run):
    assert run("backup", "b.db", "--db", database.url).code == 0
    first = database.entries(IDS[30])
    database.run(f"DELETE FROM entries WHERE table_id = '{IDS[30]}'")
    lost = lose_four_tables(database.file)
    answer = partly(run("restore", "b.db", "--db", database.url, "--json"))
    assert answer == {"restored": 1, "kept": len(IDS) - 1 - len(lost), "faults": dict.fromkeys(lost, "blocked")}
    assert database.entries(IDS[30]) == first


def test_prune_replays_many_tables_in_several_processes(database, run, monkeypatch):
    monkeypatch.setattr("burgernight.server.db.pruning._REPLAYS_AT_ONCE", 15)
    database.run(f"DELETE FROM entries WHERE number = {LENGTH} OR (number = 2 AND table_id = '{IDS[20]}')")
    listed = run("prune", "--days=1", "--unfinished", "--db", database.url, "--json").json()["tables"]
    assert {old["id"]: old["status"] for old in listed} == {**dict.fromkeys(IDS, "playing"), IDS[20]: "damaged"}


@pytest.mark.parametrize(("holding", "kind"), [(f"{IDS[9]}/15/", ROWS), (IDS[9], KEYS)])
def test_prune_goes_around_the_damage(database, run, holding, kind):
    zero_the_page(database.file, holding, kind)
    for words in (["--dry-run"], []):
        answer = partly(run("prune", "--days=1", "--db", database.url, "--json", *words))
        listed = [old["id"] for old in answer["tables"]]
        assert sorted([*listed, *answer["faults"]]) == IDS and IDS[9] not in listed and len(listed) > 25
    assert database.entries(IDS[30]) == []


def test_a_server_calls_such_a_table_damaged_and_serves_the_rest(database, start_server):
    lost = lose_four_tables(database.file)
    server = start_server(database=database)
    assert {refusal(server.http.get(f"/api/tables/{table_id}")) for table_id in lost} == {"500 unreadable"}
    assert ok(server.http.get(f"/api/tables/{IDS[30]}"))["status"] == "closed"
    ok(server.new_table("dice").act(0, 0, "roll"))
    ok(server.http.get("/healthz"))
    assert "burgernight backup" in server.log


def test_a_move_does_not_fail_for_sharing_a_commit_with_a_damaged_table(database):
    zero_the_page(database.file, IDS[9] + chr(LENGTH), KEYS)

    async def append_both():
        with closing(Storage(database_url(database.url), 8)) as storage:
            appends = [storage.append(table_id, LENGTH + 1, {"at": 2.0}) for table_id in (IDS[9], IDS[30])]
            return await asyncio.gather(*appends, return_exceptions=True)

    failed, stored = asyncio.run(append_both())
    assert (failed.reason["key"], stored) == ("refused.database_damaged", True)


@pytest.mark.parametrize(("holding", "kind"), [(f"{IDS[9]}/15/", ROWS), (IDS[9], KEYS)])
def test_turn_clocks_are_found_beyond_the_damage(database, holding, kind):
    database.run(
        f"UPDATE entries SET body = :b WHERE table_id = '{IDS[30]}' AND number = 2", {"b": '{"turn_clock":60}'}
    )
    zero_the_page(database.file, holding, kind)

    async def find():
        with closing(Storage(database_url(database.url), 8)) as storage:
            return [table_id async for table_id in clocked_tables(storage, 2.0)]

    found = asyncio.run(find())
    assert IDS[30] in found and IDS[31] not in found


@on_postgres
def test_a_damaged_page_in_postgres(start_server, run, tmp_path):
    with Postgres() as postgres:
        postgres.start()
        database = fill(postgres.new_database())
        whole = database.everything()
        page = f"SELECT (ctid::text::point)[0]::int FROM entries WHERE table_id = '{IDS[9]}' AND number = {LENGTH}"
        [(path, number)] = database.run(f"SELECT pg_relation_filepath('entries'), ({page})")
        on_it = f"SELECT DISTINCT table_id FROM entries WHERE (ctid::text::point)[0] = {number}"
        hit = {table_id for (table_id,) in database.run(on_it)}
        postgres.run("CHECKPOINT")
        postgres.crash()
        with (postgres.folder / "data" / path).open("r+b") as file:
            file.seek(number * 8192)
            file.write(b"\xff" * 8192)
        postgres.start()
        assert partly(run("backup", "b.db", "--db", database.url, "--json"))["faults"].keys() == hit
        assert without(Database.sqlite(tmp_path / "b.db").everything(), hit) == without(whole, hit)
        assert refusal(start_server(database=database).http.get(f"/api/tables/{IDS[9]}")) == "500 unreadable"
        pruned = partly(run("prune", "--days=1", "--db", database.url, "--json"))
        assert (pruned["faults"].keys(), len(pruned["tables"])) == (hit, len(IDS) - len(hit))


def test_a_database_on_a_full_disk_can_be_backed_up(database, tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    script = (
        'cp "$1" disk/t.db; cat /dev/zero > disk/ballast; exec "$0" -m burgernight backup b.db --db sqlite:///disk/t.db'
    )
    words = [*with_a_small_disk(disk), shutil.which("sh"), "-c", script, sys.executable, database.file]
    done = subprocess.run(words, cwd=tmp_path, env=command_environment(), capture_output=True, text=True)
    assert done.returncode == 0 and "No space" in done.stderr, done.stderr
    assert Database.sqlite(tmp_path / "b.db").everything() == database.everything()


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT])
@pytest.mark.parametrize("command", ["backup", "restore"])
def test_a_stopped_command_leaves_no_file(database, run, tmp_path, monkeypatch, command, how):
    """The signal comes in the middle of SQLite's copying."""

    def signalling(connection):
        connection.connection.driver_connection.set_progress_handler(lambda: signal.raise_signal(how), 500)
        return connection

    monkeypatch.setattr("burgernight.server.db.copying._heed_signals", signalling)
    before = set(tmp_path.iterdir())
    words = ["b.db", "--db", database.url] if command == "backup" else [database.file, "--db", "sqlite:///new.db"]
    handler = signal.signal(how, signal.default_int_handler)  # the tests may run with it ignored
    try:
        assert run(command, *words).code == 128 + how
    finally:
        signal.signal(how, handler)
    assert set(tmp_path.iterdir()) == before
