"""`simulate`, on local processes and on a real cluster."""

import csv
import gc
import json
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from distributed import Client, LocalCluster

import burgernight as bn
from burgernight.core.record import parse_record
from burgernight.games import GAMES
from tests.lab.decks import SAMPLE

DICE = ("simulate", "dice", "--bots", "normal,random,easy", "--rule", "target=10", "--seed", "7", "--json")
DOOMED = """
import os
import burgernight as bn

class Doomed(bn.Bot):
    def choose(self, view):
        os.moves_made = getattr(os, "moves_made", 0) + 1  # by this process
        if os.moves_made > 2000:
            os._exit(9)
        return view.legal_moves[-1]
"""
STALLS = """
import time
class Stalls:
    def choose(self, view):
        open({mark!r}, "w").close()
        time.sleep(600)
"""
posix_only = pytest.mark.skipif(os.name != "posix", reason="sends signals")


def result(summary):
    return {name: value for name, value in summary.items() if name != "seconds"}


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@contextmanager
def under_way(folder, *words):
    """The command as a process, once it has saved some records."""
    command = [sys.executable, "-m", "burgernight", *DICE, "--records", folder, *words]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, start_new_session=True
    ) as process:
        try:
            wait_for(lambda: len(list(folder.glob("*.json"))) > 40 or process.poll() is not None)
            yield process
        finally:
            process.kill()


def test_a_seed_gives_the_same_result_on_any_number_of_workers(run):
    alone, shared = (result(run(*DICE, "--games", 200, "--workers", workers).json()) for workers in (1, 3))
    assert alone == shared
    assert alone["games"] == 200
    assert alone["steps"] != run(*DICE, "--games", 200, "--workers", 1, "--seed", 8).json()["steps"]


@pytest.mark.parametrize("game", [["dice"], ["cards", "--deck", SAMPLE, "--rule", "dollars=open"]])
def test_the_records_are_the_games_that_were_counted(run, game):
    words = ("simulate", *game, "--bots", "normal,random,easy", "--games", 12, "--seed", 3, "--workers", 1, "--json")
    summary = run(*words, "--records", "new/games").json()
    assert result(summary) == result(run(*words).json())
    matches = [parse_record(file.read_text(), GAMES) for file in sorted(Path("new/games").iterdir())]
    assert [[player.bot for player in match.players].index("normal") for match in matches] == [0, 1, 2] * 4
    assert summary["steps"] == sum(len(match.moves) for match in matches)
    assert all(match.setup.rules == summary["rules"] for match in matches)
    assert game == ["dice"] or len(matches[0].setup.deck.cards) == 40
    wins = [(seat, m.players[seat].bot, 1 / 12 / len(m.winners())) for m in matches for seat in m.winners()]
    assert summary["seats"] == pytest.approx([sum(share for at, _, share in wins if at == seat) for seat in range(3)])
    assert [bot["name"] for bot in summary["bots"]] == ["normal", "random", "easy"]
    for bot in summary["bots"]:
        assert bot["win_rate"] == pytest.approx(sum(share for _, name, share in wins if name == bot["name"]))
        assert bot["interval"][0] <= bot["win_rate"] <= bot["interval"][1]


def test_a_decks_encoding_can_be_named(run):
    Path("polish.csv").write_bytes(SAMPLE.read_text("utf-8").replace("lettuce", "sałata").encode("cp1250"))
    words = ("simulate", "cards", "--bots=easy,easy", "--games=1", "--workers=1", "--deck=polish.csv")
    run(*words, "--encoding=cp1252", "--records=r")
    assert "sa³ata" in parse_record(next(Path("r").iterdir()).read_text("utf-8"), GAMES).setup.deck.kinds


def test_no_result_replaces_the_deck(run):
    Path("mine.csv").write_bytes(deck := Path(SAMPLE).read_bytes())
    for words in (("simulate", "cards", "--bots=easy,easy"), ("tournament", "cards", "easy", "easy")):
        assert "which is the deck" in run(*words, "--deck=mine.csv", "--games-csv=./mine.csv").refusal()
    for play in (bn.simulate, bn.tournament):
        with pytest.raises(bn.BadInput, match="which is the deck"):
            play("cards", ["easy", "easy"], deck=Path("mine.csv"), decisions_csv="mine.csv")
    assert Path("mine.csv").read_bytes() == deck


def test_another_run_does_not_replace_the_records(run):
    for bots in ("easy,easy", "easy,random"):
        shown = run("simulate", "dice", "--bots", bots, "--games", 1, "--seed", 1, "--workers", 1, "--records", "r").out
    assert len(list(Path("r").iterdir())) == 2
    assert all(part in shown for part in ("1 game from seed 1", "95% interval", "random", "0 (first)"))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["chess", "--bots", "easy,easy"], "'chess'"),
        (["dice", "--bots", "easy,clever"], "'clever'"),
        (["cards", "--bots", "easy"], "2 to 5"),
        (["dice", "--bots", "easy,easy", "--deck", SAMPLE], "deck"),
        (["dice", "--bots", "easy,easy", "--records", SAMPLE], "Cannot make the folder"),
        (["dice", "--bots", "easy,easy", "--scheduler", " "], "needs an address"),
        (["dice", "--bots", "easy,easy", "--scheduler", "nonsense://"], "Cannot reach a Dask scheduler"),
        (["dice", "--bots", "easy,easy", "--scheduler", "", "--workers", 2], "--workers is for local processes"),
    ],
)
def test_bad_input(run, words, cause):
    assert cause in run("simulate", *words).refusal()


def test_a_client_that_cannot_connect_is_closed_at_once(run):
    before = set(threading.enumerate())
    gc.disable()
    try:
        run("simulate", "dice", "--bots", "easy,easy", "--scheduler", "nonsense://").refusal()
        assert {each.status for each in gc.get_objects() if issubclass(type(each), Client)} == {"closed"}
        assert set(threading.enumerate()) <= before
    finally:
        gc.enable()


@posix_only
@pytest.mark.parametrize("workers", ["1", "2"])
def test_ctrl_c_prints_what_has_been_played(tmp_path, workers):
    with under_way(tmp_path, "--games=100000000", "--workers", workers) as process:
        os.killpg(process.pid, signal.SIGINT)
        # This also waits for the workers, which hold the pipes open.
        out, err = process.communicate(timeout=60)
    summary = json.loads(out)
    assert (process.returncode, summary["interrupted"], "Traceback" in err) == (130, True, False)
    assert 0 < summary["games"] <= len(list(tmp_path.glob("*.json")))
    assert sum(summary["seats"]) == pytest.approx(1)


@posix_only
def test_ctrl_c_does_not_hit_a_worker_that_is_still_starting(tmp_path):
    # A spawned worker runs its parent's script again, before it is set up.
    (tmp_path / "command.py").write_text(
        "import signal\n"
        "if __name__ == '__main__':\n"
        "    from burgernight.cli import main\n"
        "    main()\n"
        "else:\n"
        "    signal.raise_signal(signal.SIGINT)\n"
    )
    command = [sys.executable, tmp_path / "command.py", *DICE, "--games=4", "--workers=2"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, "Traceback" in done.stderr) == (0, False)


def test_a_local_worker_that_dies_is_reported_with_what_has_been_played(tmp_path):
    (tmp_path / "doomed.py").write_text(DOOMED)
    command = [sys.executable, "-m", "burgernight", "simulate", "dice", "--bots=doomed.py,easy", "--json"]
    done = subprocess.run([*command, "--games=100000000", "--workers=2"], cwd=tmp_path, capture_output=True, text=True)
    out, err = done.stdout, done.stderr
    assert (done.returncode, "A worker process died" in err, "Traceback" in err) == (2, True, False)
    assert json.loads(out)["games"] > 0


@posix_only
def test_workers_end_when_the_command_is_killed(tmp_path):
    with under_way(tmp_path, "--games=100000000", "--workers=2") as process:
        process.kill()
        assert process.communicate(timeout=60)[0] == ""


@pytest.fixture
def cluster():
    free_port = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None, scheduler_kwargs=free_port
    ) as started:
        yield started


@posix_only
def test_a_cluster_gives_the_same_result_also_with_a_worker_killed(run, cluster, tmp_path):
    on_cluster = ("--scheduler", cluster.scheduler_address)
    alone = result(run(*DICE, "--games", 2500, "--workers", 1).json())
    assert result(run(*DICE, "--games", 2500, *on_cluster).json()) == alone
    with under_way(tmp_path, "--games=2500", *on_cluster) as process:
        victim = cluster.workers[0]
        address = victim.worker_address
        wait_for(lambda: cluster.scheduler.workers[address].processing)
        os.kill(victim.pid, signal.SIGKILL)
        assert len(list(tmp_path.glob("*.json"))) < 2500
        out, _ = process.communicate(timeout=120)
    assert address not in cluster.scheduler.workers
    assert result(json.loads(out)) == alone
    assert len(list(tmp_path.glob("*.json"))) == 2500


@posix_only
def test_ctrl_c_and_a_lost_scheduler_both_leave_a_result(cluster, tmp_path):
    for code, stop in ((130, lambda process: process.send_signal(signal.SIGINT)), (2, lambda _: cluster.close())):
        with under_way(tmp_path / str(code), "--games=100000000", "--scheduler", cluster.scheduler_address) as process:
            stop(process)
            out, err = process.communicate(timeout=90)
        assert (process.returncode, "Traceback" in err) == (code, False), err
        assert json.loads(out)["games"] > 0


def test_a_bot_may_be_written_as_for_play(run):
    plain, prefixed = (
        json.loads(run("simulate", "dice", f"--bots={bots}", "--games=20", "--seed=1", "--workers=1", "--json").out)
        for bots in ("easy,normal", "bot:easy,bot:normal")
    )
    assert prefixed["bots"] == plain["bots"]


def test_the_summary_names_the_house_rules_and_who_has_a_head_start(run):
    shown = run("simulate", "dice", "--bots=easy,easy", "--games=2", "--workers=1", "--rule=head_start=0,25").out
    assert "House rules: head_start=0,25" in shown
    assert [line.split("  ")[-1].strip() for line in shown.splitlines() if "easy" in line] == [
        "easy",
        "easy (head start 25)",
    ]


def test_the_tables_of_data_are_the_games_that_were_played_in_order_on_any_workers(run):
    words = (*DICE, "--games=30", "--rule=head_start=5,0,0")
    summary = run(*words, "--workers=1", "--records=r", "--games-csv=g1", "--decisions-csv=d1").json()
    assert result(run(*words, "--workers=2", "--games-csv=g2", "--decisions-csv=d2").json()) == result(summary)
    assert result(run(*words, "--workers=1").json()) == result(summary)
    assert [Path(name).read_bytes() for name in ("g1", "d1")] == [Path(name).read_bytes() for name in ("g2", "d2")]
    games, decisions = (list(csv.DictReader(Path(name).read_text().splitlines())) for name in ("g1", "d1"))
    expected = []
    for number, (row, file) in enumerate(zip(games, sorted(Path("r").iterdir()), strict=True), 1):
        played = bn.Game.load(file)
        game = bn.Game("dice", 3, rules=played.rules, manual_chance=True)
        assert row[f"bot_{game.scores.index(5)}"] == "normal"
        for step, move in enumerate(played.moves):
            if game.seat is not None:
                expected.append([number, step, game.turn, game.seat, row[f"bot_{game.seat}"], move, *game.scores])
            game.play(move)
        assert [int(row[f"score_{seat}"]) for seat in range(3)] == game.scores
        assert (row["game"], row[f"win_{game.winners[0]}"]) == (str(number), "1.0")
    assert [list(row.values()) for row in decisions] == [list(map(str, row)) for row in expected]


def test_python_gets_the_commands_result_also_for_a_class(run):
    class Normal:
        def choose(self, view):
            return bn.load_bot("normal").choose(view)

    rules = {"target": 10, "head_start": "0,5,0"}
    printed = run(*DICE, "--games=30", "--workers=1", "--rule=head_start=0,5,0").json()
    returned = bn.simulate("dice", ["normal", "random", "easy"], 30, rules=rules, seed=7)
    assert result(returned) | {"interrupted": False} == result(printed)
    rates = [
        bot["win_rate"] for bot in bn.simulate("dice", [Normal, "random", "easy"], 30, rules=rules, seed=7)["bots"]
    ]
    assert rates == [bot["win_rate"] for bot in printed["bots"]]
    assert rates == pytest.approx(bn.play_match("dice", ["normal", "random", "easy"], 30, rules=rules, seed=7))


@posix_only
@pytest.mark.parametrize("workers", ["1", "2"])
def test_ctrl_c_names_the_bot_that_stalls(tmp_path, workers):
    name_the_bot_that_stalls(tmp_path, "--workers", workers)


def test_ctrl_c_names_a_bot_that_is_still_loading(run):
    Path("slow.py").write_text("raise KeyboardInterrupt")
    shown = run("simulate", "dice", "--bots=easy,slow.py")
    assert (shown.code, shown.err.strip()) == (130, "It was waiting for slow.py to load.")


def test_what_a_bot_writes_past_print_stays_out_of_the_json(tmp_path):
    source = "import os\nos.system('echo hello')\nclass Loud:\n def choose(self, view):\n  os.write(1, b'hm')\n"
    (tmp_path / "loud.py").write_text(source + "  return view.legal_moves[-1]")
    words = ["simulate", "dice", "--bots=easy,loud.py", "--games=2", "--workers=1", "--json"]
    done = subprocess.run([sys.executable, "-m", "burgernight", *words], cwd=tmp_path, capture_output=True, check=True)
    assert (json.loads(done.stdout)["games"], done.stderr.split()[0]) == (2, b"hello")


def name_the_bot_that_stalls(folder, *words):
    (folder / "stalls.py").write_text(STALLS.format(mark=str(folder / "stalled")))
    command = [sys.executable, "-m", "burgernight", "simulate", "dice", "--bots=easy,stalls.py", *words]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True, start_new_session=True) as process:
        try:
            wait_for((folder / "stalled").exists)
            os.killpg(process.pid, signal.SIGINT)
            err = process.communicate(timeout=60)[1]
        finally:
            process.kill()
    assert (process.returncode, "It was waiting for stalls.py" in err) == (130, True), err
