"""The `serve` command: its defaults, what it prints, what it refuses, and starting again."""

import contextlib
import signal
import socket
import stat
import subprocess
import sys

import psutil
import pytest

from burgernight.server.http import network
from tests.server.databases import Database
from tests.server.forking import ForkedServer
from tests.server.players import Live, keys_of, ok, on_postgres, on_sqlite, play, stand_in, turn
from tests.server.positions import table_after, ways_into_each_phase
from tests.serving import Server, command_environment, wait_until


class WithDefaults(ForkedServer):
    def options(self):
        return []


@pytest.mark.skipif(sys.platform != "linux", reason="Only on Linux can a test move the user's data folder.")
@on_sqlite
def test_by_default_it_is_private_finds_a_free_port_and_saves_in_the_data_folder(start_server, tmp_path):
    with contextlib.ExitStack() as holding:
        with contextlib.suppress(OSError):  # taken already
            holding.enter_context(socket.create_server(("127.0.0.1", network.DEFAULT_PORT)))
        server = start_server(kind=WithDefaults)
    file = tmp_path / "data" / "burgernight" / "tables.db"
    wait_until(lambda: f"Games are saved in {file}" in server.log)
    assert f"Port 8642 is taken, so this server uses port {server.port}." in server.log
    assert server.url.startswith("http://127.0.0.1:")
    assert "Only this computer can reach it." in server.log
    assert ok(server.http.get("/api/server"))["address"] is None
    assert Database.sqlite(file).entries(server.new_table("dice").id)[0]["game"] == "dice"
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


@on_sqlite
def test_on_every_address_it_prints_one_for_phones_with_a_qr_code(start_server):
    server = start_server("--host", "0.0.0.0")
    assert server.url.startswith("http://127.0.0.1:")
    address = ok(server.http.get("/api/server"))["address"]
    if address is None:
        pytest.skip("This computer is on no network.")
    assert address.endswith(f":{server.port}/") and "127.0.0.1" not in address
    wait_until(lambda: "Games are saved" in server.log)
    invitation, *code, _, _ = server.log.splitlines()[1:]
    assert f"can join at {address}" in invitation
    assert len(code) >= 14 and "firewall" in code[-1]
    # What a phone's browser would send, over loopback.
    host = address.split("/")[2]
    with socket.create_connection(("127.0.0.1", server.port)) as loopback:
        table = server.new_table("dice")
        server.url = f"http://{host}"
        with Live(table, 0, sock=loopback, origin=f"http://{host}") as phone:
            assert phone.act(0, "roll")["type"] == "stored"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--db", "tables.db"], "--db must be a URL"),
        (["--db", "mysql://x/y"], "not mysql"),
        (["--db", "sqlite:///notes.txt"], "notes.txt cannot be opened: file is not a database"),
        (["--db", "sqlite:///notes.txt/tables.db"], "notes.txt/tables.db cannot be opened"),
        (["--db", "sqlite:///newer.db"], "made by a newer release"),
        (["--db", "postgresql://me:hunter2@/x?host=FOLDER&password=hunter2"], "cannot be opened"),
        (["--limit", "speed=3"], "no limit 'speed'"),
        (["--limit", "connections=0"], "whole number from 1"),
        (["--public-url", "example.org/burgers"], "--public-url must look like"),
    ],
)
def test_a_bad_setting_is_refused(run, tmp_path, words, cause):
    (tmp_path / "notes.txt").write_text("Buy buns. " * 20)
    Database.sqlite(tmp_path / "newer.db").run("CREATE TABLE alembic_version AS SELECT '999' AS version_num")
    words = [word.replace("FOLDER", str(tmp_path)) for word in words]
    message = run("serve", "--no-browser", "--port", 0, *words).refusal()
    assert cause in message and "hunter2" not in message
    assert (tmp_path / "notes.txt").read_text() == "Buy buns. " * 20


def test_a_port_that_was_asked_for_is_not_changed(run):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert f"Port {port} is taken" in run("serve", "--no-browser", "--port", port).refusal()


def test_ctrl_c_stops_it_quietly_and_the_game_goes_on_at_the_next_start(tmp_path):
    with Server(tmp_path) as server:
        table = server.new_table("cards")
        before = play(table, 10)
        with Live(table):
            server.stop(signal.SIGINT)
        assert server.process.returncode == 0
        assert server.log.endswith("Press Ctrl-C to stop.\n")
        assert [file.name for file in tmp_path.glob("tables*")] == ["tables.db"]
        server.start()
        assert turn(table) == before


def test_a_restart_in_a_bots_turn_goes_on_from_the_same_step(start_server, game):
    server = start_server()
    table = table_after(server, game, *ways_into_each_phase(game)[{"dice": "choice", "cards": "steal"}[game]])
    ok(table.request("PATCH", "/options", 0, json={"pace": 5}))
    ok(stand_in(table, 0, by=0))
    server.kill()
    stored = server.database.entries(table.id)
    server.start()
    resumed = table.look()
    assert (resumed["version"], resumed["actor"]) == (len(stored), 0)
    ok(table.request("PATCH", "/options", 0, json={"pace": 0}))
    assert turn(table)["actor"] != 0
    assert server.database.entries(table.id)[: len(stored)] == stored


@on_postgres
def test_servers_that_start_together_make_one_schema(forker, new_database, tmp_path):
    database = new_database()
    servers = [ForkedServer(forker, tmp_path, database=database) for _ in range(3)]
    with contextlib.ExitStack() as running:
        for server in servers:
            server.log_file.touch()
            running.callback(server.launch(["serve", "--no-browser", *server.options()]).kill)
        wait_until(lambda: all(server.log for server in servers))
        assert ["is open at" in server.log for server in servers] == [True] * 3


def test_a_start_with_nothing_to_migrate_does_not_import_alembic(tmp_path):
    code = "import sys, burgernight.server.db.database as d; d.open_database(d.database_url('sqlite:///t.db'))\n"
    command = [sys.executable, "-c", code + "print('alembic' in sys.modules)"]
    said = [subprocess.check_output(command, cwd=tmp_path, env=command_environment()).strip() for _ in range(2)]
    assert said == [b"True", b"False"]


def test_a_slow_bot_thinks_in_a_process_that_can_die_and_that_ends_with_the_server(tmp_path, monkeypatch):
    monkeypatch.setenv("BURGERNIGHT_CACHE_DIR", str(tmp_path))
    with Server(tmp_path) as server:

        def thinkers():
            children = psutil.Process(server.process.pid).children()
            return [child for child in children if "spawn_main" in " ".join(child.cmdline())]

        table = server.new_table("dice", [{"bot": "expert"}, {"name": "Ann"}], rules={"target": 10})
        first = wait_until(thinkers)[0]
        first.suspend()
        play(server.new_table("dice"), 5)
        first.kill()
        assert play(table)["over"]
        assert "dice.rolled" in keys_of(table.look(since=0)["events"])
        assert "failed" not in server.log
        later = thinkers()
        assert later
        assert first not in later

    def ended(process):
        with contextlib.suppress(psutil.NoSuchProcess):
            return process.status() == psutil.STATUS_ZOMBIE
        return True

    wait_until(lambda: all(map(ended, later)))
