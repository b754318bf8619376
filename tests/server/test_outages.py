"""A full disk and a lost database: a clear refusal, nothing lost, and play goes on afterwards."""

import contextlib
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed

from tests.server.databases import Database, Postgres, with_a_small_disk
from tests.server.players import Live, ok, on_postgres, on_sqlite, one_device, play, refusal, stand_in, through, turn
from tests.serving import Server, wait_until

GAMES = ("dice", "cards")


@contextlib.contextmanager
def filled(folder, process):
    """Only the disk's owner can write to it."""
    ballast = Path(f"/proc/{process.pid}/root{folder}/ballast")
    owner = Path(f"/proc/{process.pid}").stat()
    as_owner = {"user": owner.st_uid, "group": owner.st_gid} if os.geteuid() == 0 else {}
    fill = ["dd", "if=/dev/zero", f"of={ballast}", "bs=4096", "count=2000"]
    assert "No space" in subprocess.run(fill, capture_output=True, text=True, **as_owner).stderr
    yield
    subprocess.run(["rm", ballast], check=True, **as_owner)


def check_refused(table, seen, why):
    """`seen` is the table at its last stored step."""
    step, action = seen["step"], seen["actions"][0]
    answer = table.act(seen["actor"], step, action)
    assert (refusal(answer), answer.headers["Retry-After"]) == (f"503 {why}", "3")
    with Live(table, seen["actor"]) as live:
        assert live.act(step, action)["reason"]["key"] == f"refused.{why}"
        assert (live.latest["step"], live.latest["view"]) == (step, seen["view"])


def play_until_refused(table):
    """A database can still fill the pages that it has."""
    device, seen = one_device(table), turn(table)
    while (answer := device.act(0, seen["step"], seen["actions"][0])).is_success:
        seen = answer.json()
    assert refusal(answer) == "503 disk_full"
    return seen


def check_a_full_disk(server, fill_the_disk):
    tables = [server.new_table(game, [{"name": name} for name in "ABCDE"]) for game in GAMES]
    ok(server.http.get("/healthz"))
    with fill_the_disk:
        if server.db.startswith("sqlite"):
            assert refusal(server.http.get("/healthz")) == "503 disk_full"
        last_seen = [play_until_refused(table) for table in tables]
        for table, seen in zip(tables, last_seen, strict=True):
            check_refused(table, seen, "disk_full")
        assert refusal(server.http.post("/api/tables", json={"game": "cards", "seats": [{}, {}]})) == "503 disk_full"
        assert [refusal(server.http.get("/healthz")) for _ in range(3)] == ["503 disk_full"] * 3
    ok(server.http.get("/healthz"))
    for table, seen in zip(tables, last_seen, strict=True):
        assert turn(table)["step"] == seen["step"]
        play(table, 5)
    assert 1 <= server.log.count("The database failed") <= 3, "each cause is logged once"


def test_a_full_disk_under_sqlite(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()

    class OnASmallDisk(Server):
        def launch(self, words):
            return super().launch(words, with_a_small_disk(disk))

    with OnASmallDisk(tmp_path, db=f"sqlite:///{disk}/tables.db") as server:
        check_a_full_disk(server, filled(disk, server.process))


@on_postgres
def test_a_full_disk_under_postgres(start_server):
    with Postgres() as postgres:
        disk = postgres.folder / "disk"
        disk.mkdir()
        postgres.start(with_a_small_disk(disk))
        postgres.run(f"CREATE TABLESPACE small LOCATION '{disk}'")
        postgres.run("ALTER ROLE burger SET default_tablespace = small")
        check_a_full_disk(start_server(database=postgres.new_database()), filled(disk, postgres.process))


def test_a_database_that_can_only_be_read(start_server, backend):
    server = start_server()
    table, database = server.new_table("dice"), server.database
    seen, before = turn(table), database.everything()
    ok(server.http.get("/healthz"))
    assert database.everything() == before, "the trial leaves nothing behind"
    if backend == "sqlite":
        database = Database(f"sqlite:///file:{database.file}?mode=ro&uri=true")
    else:
        database.run(f"ALTER DATABASE {database.engine.url.database} SET default_transaction_read_only = on")
    reader = start_server(database=database)
    assert refusal(reader.http.get("/healthz")) == "503 cannot_write"
    check_refused(through(reader, table), seen, "cannot_write")


@pytest.fixture
def losing(request, backend):
    @contextlib.contextmanager
    def losing(database):
        if backend == "sqlite":
            elsewhere = database.file.rename(database.file.with_suffix(".away"))
            yield
            assert not database.file.exists(), "no empty database is made in its place"
            shutil.copy(elsewhere, database.file.with_suffix(".copy")).rename(database.file)
        else:
            postgres = request.getfixturevalue("postgres")
            postgres.crash()
            try:
                yield
            finally:
                postgres.start()

    return losing


def test_a_lost_database(start_server, losing):
    server = start_server()
    tables = [server.new_table(game) for game in GAMES]
    with_a_bot = server.new_table("dice", options={"pace": 0.3})
    last_seen = [play(table, 6) for table in tables]
    ok(stand_in(with_a_bot, 0, by=0))
    with losing(server.database):
        assert refusal(server.http.get("/healthz")) == "503 no_database"
        for table, seen in zip(tables, last_seen, strict=True):
            check_refused(table, seen, "no_database")
        assert refusal(server.http.get(f"/api/tables/{'0' * 24}")) == "503 no_database"
    ok(server.http.get("/healthz"))
    assert turn(with_a_bot)["actor"] == 1
    assert [turn(table) for table in tables] == last_seen
    last_seen = [play(table, 5) for table in tables]
    server.kill()
    server.start()
    assert [turn(table) for table in tables] == last_seen


@on_postgres
def test_a_database_that_hangs(start_server, postgres):
    server = start_server(database_seconds=2)
    table = server.new_table("cards")
    seen = table.look(0)
    with postgres.frozen():
        check_refused(table, seen, "no_database")
    wait_until(lambda: server.http.get("/healthz").is_success)
    # The first try had reached the database, so sending it again is stale. Either way it happens once.
    assert table.act(0, seen["step"], seen["actions"][0]).status_code in (200, 409)
    assert len(server.database.entries(table.id)) == table.look()["version"] == 2


@on_postgres
def test_a_database_restart_between_two_moves_goes_unnoticed(server, postgres):
    table = server.new_table("dice")
    seen = play(table, 3)
    postgres.crash()
    postgres.start()
    ok(table.act(seen["actor"], seen["step"], seen["actions"][0]))


def test_a_database_that_comes_back_older_takes_no_move_that_it_could_not_load(server, game):
    table = server.new_table(game)
    older = play(table, 3)
    newer = play(table, 3)
    with Live(table) as television:
        server.database.run(f"DELETE FROM entries WHERE table_id = '{table.id}' AND number > {older['version']}")
        assert table.act(newer["actor"], newer["step"], newer["actions"][0]).status_code in (403, 409)
        with pytest.raises(ConnectionClosed, match="1012"):
            television.receive()
    assert turn(table) == older
    assert play(table, 2)["version"] == len(server.database.entries(table.id))


@on_sqlite
def test_a_database_that_another_program_has_locked(start_server):
    server = start_server()
    table = server.new_table("dice")
    with Database(server.db).engine.connect() as other:
        other.exec_driver_sql("BEGIN IMMEDIATE")
        assert refusal(table.act(0, 0, "roll")) == "503 no_database"
    ok(table.act(0, 0, "roll"))
