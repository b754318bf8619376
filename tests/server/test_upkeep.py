"""`backup`, `restore` and `prune`, beside a running server."""

import stat
import threading
from pathlib import Path

import pytest

from tests.server.databases import Database
from tests.server.players import at_once, let_bots_finish, ok, on_sqlite, one_device, play, refusal, through, turn
from tests.server.positions import twin_of


def aged(table, days):
    table.server.database.run(
        f"UPDATE entries SET stored_at = stored_at - {days * 86400} WHERE table_id = '{table.id}'"
    )
    return table


def damaged(table, body="'x'"):
    table.server.database.run(f"UPDATE entries SET body = {body} WHERE table_id = '{table.id}' AND number = 1")
    return table


@pytest.mark.parametrize("into", ["sqlite", "postgres"])
def test_a_backup_restores_whole_and_play_goes_on(start_server, new_database, run, tmp_path, into):
    server = start_server()
    playing = [server.new_table(game, [{"name": "李雷 🍔"}, {"name": "Bo"}]) for game in ("dice", "cards")]
    last_seen = [play(table, 10) for table in playing]
    finished, lobby = server.new_table("dice"), server.new_table("cards", [{"name": "Ann"}, {}])
    let_bots_finish(finished)
    for _ in range(20):
        server.new_table("dice")
    assert run("backup", "monday.db", "--db", server.db).out == "Saved 24 tables in monday.db.\n"
    assert [file.name for file in tmp_path.iterdir() if "monday" in file.name or file.name[0] == "."] == ["monday.db"]
    assert stat.S_IMODE((tmp_path / "monday.db").stat().st_mode) == 0o600
    saved, fresh = (tmp_path / "monday.db").read_bytes(), new_database(into)
    assert run("restore", "monday.db", "--db", fresh.url, "--json").json() == {"restored": 24, "kept": 0}
    assert fresh.everything() == server.database.everything()
    assert (tmp_path / "monday.db").read_bytes() == saved
    second = start_server(database=fresh)
    for table, seen in zip(playing, last_seen, strict=True):
        assert turn(through(second, table)) == seen
        play(through(second, table), 5)
    assert through(second, finished).request("GET", "/record").text == finished.request("GET", "/record").text
    assert ok(second.http.get(f"/api/codes/{lobby.look()['code']}"))["id"] == lobby.id


def test_a_backup_made_during_play_holds_every_move_answered_before_it(start_server, run, tmp_path):
    server = start_server()
    table, done = server.new_table("dice"), threading.Event()
    answered = play(table, 5)["version"]

    def keep_rolling():
        device, seen = one_device(table), turn(table)
        while not done.is_set():
            seen = ok(device.act(0, seen["step"], seen["actions"][0]))

    def back_up():
        try:
            return run("backup", "busy.db", "--db", server.db, "--json").json()
        finally:
            done.set()

    assert at_once(keep_rolling, back_up)[1] == {"tables": 1}
    saved = Database.sqlite(tmp_path / "busy.db").entries(table.id)
    assert len(saved) >= answered and saved == server.database.entries(table.id)[: len(saved)]


def test_prune_deletes_only_what_it_lists_and_restore_brings_it_back(start_server, run):
    server = start_server()
    over, recent, closed = server.new_table("cards"), server.new_table("dice"), server.new_table("dice")
    let_bots_finish(over)
    let_bots_finish(aged(recent, 50))
    ok(one_device(closed).request("DELETE", seat=0))
    unfinished = server.new_table("dice")
    broken = damaged(twin_of(unfinished))
    for days, table in enumerate([broken, unfinished, closed, over], 31):
        aged(table, days)
    before = server.database.everything()

    def prune(*words):
        return run("prune", "--days", 30, "--db", server.db, *words)

    listed = prune("--dry-run").out
    assert [line.split()[::2] for line in listed.splitlines()[:2]] == [[over.id, "over"], [closed.id, "closed"]]
    assert "Would delete 2 tables.\nKept 2 " in listed
    assert server.database.everything() == before
    assert run("backup", "all.db", "--db", server.db).code == 0
    assert [old["id"] for old in prune("--json").json()["tables"]] == [over.id, closed.id]
    assert refusal(over.request("GET")) == "404 no_table"
    assert [old["status"] for old in prune("--unfinished", "--json").json()["tables"]] == ["playing", "damaged"]
    assert unfinished.act(0, 0, "roll").status_code in (404, 409)
    rows, codes = server.database.everything()
    assert {row[0] for row in rows} == {row[1] for row in codes} == {recent.id}
    assert run("restore", "all.db", "--db", server.db, "--json").json() == {"restored": 4, "kept": 1}
    assert server.database.everything() == before
    assert over.look()["over"]


def test_a_backup_of_format_1_restores(new_database, run):
    sample, fresh = Path(__file__).with_name("samples") / "backup-v1.db", new_database()
    assert run("restore", sample, "--db", fresh.url, "--json").json() == {"restored": 7, "kept": 0}
    assert fresh.everything() == Database.sqlite(sample).everything()


@on_sqlite
def test_prune_finds_the_same_by_the_last_entry_as_by_replaying(start_server, run, game):
    server = start_server()
    over, playing, again = server.new_table(game), server.new_table(game), server.new_table("dice")
    let_bots_finish(over)
    let_bots_finish(again)
    ok(again.request("POST", "/rematch", 0))
    play(playing, 3)
    expected = {over.id: "over", playing.id: "playing", again.id: "over"}
    for table in (over, playing):
        unmarked = twin_of(table, lambda entries: [entry.pop("over", None) for entry in entries])
        expected |= {unmarked.id: expected[table.id], damaged(twin_of(table)).id: "damaged"}
    listed = run("prune", "--days=0", "--unfinished", "--dry-run", "--db", server.db, "--json").json()["tables"]
    assert expected.items() <= {old["id"]: old["status"] for old in listed}.items()


@on_sqlite
def test_a_log_left_by_a_deleted_database_spoils_no_restore(start_server, run, tmp_path):
    server = start_server()
    server.new_table("dice")
    assert run("backup", "b.db", "--db", server.db).code == 0
    (tmp_path / "new.db-wal").write_bytes(Path(f"{server.database.file}-wal").read_bytes())
    assert "new.db-wal" in run("restore", "b.db", "--db", "sqlite:///new.db").refusal()


@on_sqlite
def test_restore_never_takes_a_table_back(start_server, run):
    server = start_server()
    table = server.new_table("dice")
    assert run("backup", "early.db", "--db", server.db).code == 0
    later = play(table, 3)
    assert "Restored 0 tables. Kept 1 table" in run("restore", "early.db", "--db", server.db).out
    assert turn(table) == later


@on_sqlite
def test_a_damaged_table_does_not_stop_a_backup(start_server, new_database, run):
    server, fresh = start_server(), new_database("postgres")
    sound = server.new_table("dice")
    broken = [damaged(twin_of(sound), body) for body in ("CAST(x'ff00' AS TEXT)", "x'00fe'")]
    assert run("backup", "all.db", "--db", server.db).code == run("restore", "all.db", "--db", fresh.url).code == 0
    second = start_server(database=fresh)
    assert [through(second, table).request("GET").status_code for table in (sound, *broken)] == [200, 500, 500]


@on_sqlite
def test_bad_files_are_refused_and_nothing_is_made_or_changed(start_server, run, tmp_path):
    server = start_server()
    for _ in range(5):
        server.new_table("cards")
    assert run("backup", "good.db", "--db", server.db).code == 0
    good = (tmp_path / "good.db").read_bytes()
    bad = {"start.db": good[:8192], "empty.db": b"", "text.db": b"Buy buns. " * 99}
    for name, content in bad.items():
        (tmp_path / name).write_bytes(content)
    files = set(tmp_path.iterdir())
    for name in [*bad, "missing.db", str(server.database.file), "."]:
        assert name in run("restore", name, "--db", "sqlite:///new.db").refusal()
    assert "already there" in run("backup", "good.db", "--db", server.db).refusal()
    assert "No such file" in run("backup", "nowhere/b.db", "--db", server.db).refusal()
    assert "no database at typo.db" in run("backup", "b.db", "--db", "sqlite:///typo.db").refusal()
    assert "no database at typo.db" in run("prune", "--days", 1, "--db", "sqlite:///typo.db").refusal()
    assert (set(tmp_path.iterdir()), (tmp_path / "good.db").read_bytes()) == (files, good)
