"""Tournaments, with a class's worth of faulty bots."""

import csv
import json
import os
import re
import signal
import subprocess
import sys
from collections import Counter
from pathlib import Path

import psutil
import pytest

import burgernight as bn
from tests.cli.conftest import run  # noqa: F401
from tests.serving import command_environment, wait_until

BOT = """import os, random, threading, time
{top}
class Student:
    def choose(self, view):
        {slip}
        return "stop" if "stop" in view.legal_moves and view.points > 3 else view.legal_moves[0]
"""
SECOND_SEAT = "if view.seat: "
SLIPS = {
    "asks.py": ("print('x' * 100_000); input()", "raised EOFError in asks.py, line 5"),
    "eats.py": (SECOND_SEAT + "self.hoard = b'x' * 80_000_000", "used more than 64 MB of memory."),
    "exits.py": (SECOND_SEAT + "os._exit(0)", "ended its process."),
    # It would fail at other moments if a game left anything to the next.
    "rare.py": (
        "os.n = getattr(os, 'n', 0) + random.random(); assert os.n < 4, view.random.random()",
        "raised AssertionError",
    ),
    "stalls.py": (SECOND_SEAT + "time.sleep(600)", "took more than 0.25 s for a move."),
}
FORMULA = "=1+1,<b>.py"
SHORT = {"target": 10}
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs a fork for each game")


def save(file, slip="pass", top=""):
    Path(file).parent.mkdir(parents=True, exist_ok=True)
    Path(file).write_text(BOT.format(slip=slip, top=top))
    return file


def rows(file):
    with Path(file).open(encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream))


def by_name(summary):
    return {bot["name"]: bot for bot in summary["standings"]}


def hosts():
    return [child for child in psutil.Process().children(recursive=True) if "bot_host" in " ".join(child.cmdline())]


@linux_only
def test_a_class_is_ranked_with_each_fault_on_its_own_bot_and_the_same_on_any_workers(run):  # noqa: F811
    for name, (slip, _) in SLIPS.items():
        save(f"class/{name}", slip)
    save(f"class/{FORMULA}", "print('thinking')")
    save("class/syntax.py", "def (")
    Path("class/._asks.py").write_bytes(b"\0\5")
    Path("class/latin.py").write_bytes(b"\n\n# caf\xe9")
    words = ("tournament", "dice", "class", "easy", "--games=2", "--seed=1", "--rule=target=10", "--json")
    words += ("--move-seconds=0.25", "--memory-mb=64")
    summary = run(*words, "--workers=1", "--games-csv=1.csv", "--html=page.html", "--records=games").json()
    assert not hosts()
    assert run(*words, "--workers=2", "--games-csv=2.csv").json() == summary
    assert rows("1.csv") == rows("2.csv")

    standings = by_name(summary)
    assert (summary["games"], {bot["games"] for bot in standings.values()}) == (42, {12})
    assert {name for name, bot in standings.items() if bot["forfeits"]} == set(SLIPS)
    assert [each["name"] for each in summary["not_loaded"]] == ["latin.py", "syntax.py"]
    assert "SyntaxError in syntax.py, line 5" in summary["not_loaded"][1]["cause"]
    forfeits = Counter()
    for row, file in zip(rows("1.csv"), sorted(Path("games").iterdir()), strict=True):
        for seat in range(2):
            if cause := row[f"forfeit_{seat}"]:
                forfeits[row[f"bot_{seat}"]] += 1
                assert SLIPS[row[f"bot_{seat}"]][1] in cause
                assert (row[f"win_{1 - seat}"], bn.Game.load(file).view(0).resigned) == ("1.0", [seat])
                assert json.loads(file.read_text())["forfeits"][0]["cause"] == cause
    assert forfeits == {name: standings[name]["forfeits"] for name in SLIPS}
    first = standings["rare.py"]["first_forfeit"]
    view = bn.Game.load(first["file"]).view(first["seat"], seed=first["seed"])
    assert first["cause"].endswith(f": {view.random.random()}")

    assert rows("1.csv")[0]["bot_0"] == f"'{FORMULA}"
    page = Path("page.html").read_text("utf-8")
    assert (FORMULA in page, "=1+1,&lt;b&gt;.py" in page, "SyntaxError" in page) == (False, True, True)


def test_bots_of_one_name_keep_their_own_helpers_and_one_that_stalls_on_import_is_listed(tmp_path):
    for student in ("ann", "bo"):
        save(tmp_path / student / "bot.py", f"tools.{student}()", "import tools")
        (tmp_path / student / "tools.py").write_text(f"def {student}(): pass")
    save(tmp_path / "slow.py", top="time.sleep(600)")
    (tmp_path / "typo.py").write_text("class Typo:\n def chose(self, view): pass")
    summary = bn.tournament("dice", [tmp_path, "easy", "easy"], 2, rules=SHORT, load_seconds=0.5)
    forfeits = {name: bot["forfeits"] for name, bot in by_name(summary).items()}
    assert forfeits == dict.fromkeys(["ann/bot.py", "bo/bot.py", "easy", "easy (2)"], 0)
    assert summary["helpers"] == ["ann/tools.py", "bo/tools.py"]
    assert [(each["name"], each["cause"][:23]) for each in summary["not_loaded"]] == [
        ("slow.py", "It took more than 0.5 s"),
        ("typo.py", "typo.py has no bot. A b"),
    ]


def test_two_students_keep_their_own_helpers_in_one_process_too(tmp_path):
    for student in ("ann", "bo"):
        save(tmp_path / student / "bot.py", f"assert my_name.NAME == {student!r}", "import my_name")
        (tmp_path / student / "my_name.py").write_text(f"NAME = {student!r}")
    assert bn.simulate("dice", [tmp_path / "ann/bot.py", tmp_path / "bo/bot.py"], 2, rules=SHORT)["games"] == 2


def test_every_student_is_named_whether_entered_or_passed_over(run):  # noqa: F811
    for file in ("ann/first.py", "ann/weights.txt", "bo.py.txt", "cy/src/bot.py", "di/bot.py", "di/__init__.py"):
        save(f"class/{file}")
    shown = run("tournament", "dice", "class", "easy", "--games=2", "--workers=1", "--rule=target=10", "--json")
    assert set(by_name(json.loads(shown.out))) == {"ann/first.py", "easy"}
    assert "Passed over in class: bo.py.txt, cy, di." in shown.err


def test_every_two_meet_however_few_games_are_asked_for():
    meetings = bn.tournament("dice", ["easy"] * 4, 1, players=3, rules=SHORT, seed=1)["meetings"]
    assert [row.count(0) for row in meetings] == [1] * 4


def test_a_bot_with_threads_is_started_again_after_it_ends_its_process(tmp_path):
    top = "threading.Thread(target=time.sleep, args=[600]).start()"
    file = save(tmp_path / "bot.py", "view.seat == 1 and os._exit(1)", top)
    bn.tournament("dice", [file, "easy"], 4, rules=SHORT, games_csv=tmp_path / "games.csv")
    causes = [row["forfeit_0"] + row["forfeit_1"] for row in rows(tmp_path / "games.csv")]
    assert (causes, hosts()) == (["", "It ended its process."] * 2, [])


def test_a_bot_in_its_own_process_plays_as_in_the_library_and_a_table_plays_on_after_a_forfeit(tmp_path):
    class Whim:
        def choose(self, view):
            view.to_json(), view.sample(), view.orders
            return view.random.choice(view.legal_moves)

    class Quitter:
        def choose(self, view):
            return "resign"

    rules = {"deck_copies": 2, "head_start": [20, 0, 0]}
    files = {"records": tmp_path / "games", "decisions_csv": tmp_path / "decisions.csv"}
    summary = bn.tournament("cards", [Quitter, Whim(), "normal"], 3, players=3, rules=rules, seed=1, **files)
    assert [(bot["name"], bot["forfeits"]) for bot in summary["standings"]] == [
        ("normal", 0),
        ("Whim", 0),
        ("Quitter", 3),
    ]
    assert summary["cross_table"] == [[None, 1, 1], [0, None, 1], [0, 0, None]]
    for file in files["records"].iterdir():
        game = bn.Game.load(file)
        (quitter,) = game.view(0).resigned
        assert (game.over, game.rules["head_start"].split(",").index("20")) == (True, quitter)
    assert {row["bot"] for row in rows(files["decisions_csv"])} == {"normal", "Whim", "(stand-in)"}


def test_bundled_bots_come_in_their_order_and_each_deal_is_played_from_each_seat(run):  # noqa: F811
    shown = run("tournament", "dice", "random", "normal", "--games=39", "--seed=1", "--workers=1", "--records=r")
    assert re.findall(r"^ +\d +(\d{4}) .* (\w+)$", shown.out, re.MULTILINE)[0][1] == "normal"
    assert "plays 40 games" in shown.err
    games = [bn.Game.load(file) for file in sorted(Path("r").iterdir())]
    assert [game.players[0][:6] for game in games] == ["random", "normal"] * 20
    first_rolls = [game.moves[1] for game in games]
    assert (first_rolls[::2] == first_rolls[1::2], len(set(first_rolls)) > 10) == (True, True)


def test_a_game_that_does_not_end_is_nobodys_forfeit(tmp_path, monkeypatch):
    monkeypatch.setattr("burgernight.lab.tournament.games.MOST_MOVES", 100)
    file = save(tmp_path / "greedy.py", "return view.legal_moves[0]")
    summary = bn.tournament("dice", [file, file], 2)
    assert summary["called_off"] == 2
    assert [(bot["rating"], bot["win_rate"], bot["forfeits"]) for bot in summary["standings"]] == [(1500, 0.5, 0)] * 2


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["easy"], "at least 2 bots"),
        (["easy", "normal", "--players=3"], "at least 3 bots"),
        (["easy", "normal", "--players=9"], "2 to 6"),
        (["easy", "clas"], "'clas'"),
        (["easy", "normal", "gone.py"], "Cannot read gone.py"),
        (["easy", "normal", "."], "no .py file"),
        (["easy", "normal", "--move-seconds=nan"], "above 0"),
        (["easy", "normal", "--memory-mb=1"], "at least 64"),
        (["easy", "normal", "--html=no/page.html"], "Cannot write no/page.html"),
        (["easy", "normal", "--games-csv=no/games.csv", "--workers=1"], "Cannot write no/games.csv"),
        (["easy", "normal", "--games-csv=a", "--decisions-csv=./a", "--workers=1"], "cannot both"),
        (["easy", "normal", "--games-csv=a", "--html=a"], "cannot both"),
        (["easy", "normal", "--games-csv=grades.xlsx"], "no workbook"),
        (["easy,normal,", "random", "--players=4"], "at least 4 bots that load, not 3"),
        (["--html", "ann.py", "easy", "normal"], "may be a bot"),
        (["easy", "normal", "random", "--rule=head_start=0,5"], "for each bot: easy, normal, random"),
    ],
)
def test_bad_input(run, words, cause):  # noqa: F811
    assert cause in run("tournament", "dice", *words).refusal()


@linux_only
def test_ctrl_c_gives_the_standings_so_far_and_ends_a_bot_that_is_stuck(tmp_path):
    save(tmp_path / "stuck.py", "open('pid', 'w').write(str(os.getpid())); 10**10**10")
    words = ["tournament", "dice", "easy", "normal", "stuck.py", "--move-seconds=600", "--workers=2", "--json"]
    command = [sys.executable, "-m", "burgernight", *words, "--games-csv=games.csv"]
    options = {"cwd": tmp_path, "env": command_environment(), "start_new_session": True, "text": True}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options) as process:
        try:
            pid = wait_until(lambda: (tmp_path / "pid").exists() and (tmp_path / "pid").read_text(), 60)
            wait_until(lambda: len(rows(tmp_path / "games.csv")) >= 2)
            stuck = psutil.Process(int(pid))
            os.killpg(process.pid, signal.SIGINT)
            out, err = process.communicate(timeout=60)
        finally:
            process.kill()
    assert (process.returncode, "Traceback" in err, json.loads(out)["interrupted"]) == (130, False, True)
    wait_until(lambda: not stuck.is_running() or stuck.status() == psutil.STATUS_ZOMBIE)
