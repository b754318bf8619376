"""Own bots, from a file or an entry point, in the commands."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import burgernight as bn
from tests.cli.test_simulate import cluster, result  # noqa: F401

WHIM = """
print("loading")
class Whim:
    def choose(self, view):
        print("thinking, à la carte")
        return view.random.choice(view.legal_moves)
"""
MOODY = """
class Moody:
    def choose(self, view):
        if view.random.random() < 0.02:
            {failure}
        return view.legal_moves[-1]
"""
FEW = ("--rule=target=10", "--games=12", "--seed=1", "--json")


def save(name, text, encoding="utf-8"):
    Path(name).write_text(text, encoding)


def test_a_file_plays_the_same_on_any_workers_however_it_was_saved(run, cluster):  # noqa: F811
    save("whim.py", WHIM)
    words = ("simulate", "dice", "--bots=whim.py,easy", *FEW)
    alone = result(run(*words, "--workers=1").json())
    assert [bot["name"] for bot in alone["bots"]] == ["whim.py", "easy"]
    assert result(run(*words, "--scheduler", cluster.scheduler_address).json()) == alone
    contest = ("tournament", "dice", "whim.py", "easy", *FEW)
    assert run(*contest, "--scheduler", cluster.scheduler_address).json() == run(*contest, "--workers=1").json()
    save("whim.py", WHIM.replace("\n", "\r\n"), "utf-8-sig")
    done = subprocess.run([sys.executable, "-m", "burgernight", *words, "--workers=2"], capture_output=True, check=True)
    assert result(json.loads(done.stdout)) == alone


def test_an_entry_point_is_found_by_its_name(tmp_path):
    (tmp_path / "whims.py").write_text(WHIM, "utf-8")
    (info := tmp_path / "whims-1.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: whims\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[burgernight.bots]\nwhim = whims:Whim\n")
    command = [sys.executable, "-m", "burgernight", "simulate", "dice", "--bots=whim,easy", "--workers=2", *FEW]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])}
    done = subprocess.run(command, capture_output=True, env=environment, check=True)
    assert json.loads(done.stdout)["games"] == 12


@pytest.mark.parametrize(
    ("failure", "told", "workers"),
    [
        ("1 / 0", "raised ZeroDivisionError in moody.py, line 5: division by zero", 2),
        ("view.random.choice([])", "raised IndexError in moody.py, line 5: Cannot choose from an empty sequence", 1),
        ("raise SystemExit", "raised SystemExit in moody.py, line 5.", 1),
        ("return 'tip dollar'", "chose 'tip dollar', which is illegal: ", 1),
        ("return None", "returned None, but a move is text.", 1),
    ],
)
def test_a_failure_is_reported_with_a_record_that_reproduces_it(run, failure, told, workers):
    save("moody.py", MOODY.format(failure=failure))
    failed = run("simulate", "cards", "--bots=easy,moody.py", "--seed=1", f"--workers={workers}")
    assert (failed.code, told in failed.err, "Traceback" in failed.err) == (2, True, False)
    view = eval(re.search(r"burgernight\.Game\.load.*", failed.err)[0], {"burgernight": bn})
    assert view.legal_moves
    assert view.random.random() < 0.02


@pytest.mark.parametrize("command", [("report", "--games=2"), ("tune", "--games=100", "--out=new.csv", "--force")])
def test_the_deck_tools_keep_a_bots_prints_out_of_the_json_and_name_its_failure(run, command):
    save("whim.py", WHIM)
    save("moody.py", MOODY.format(failure="1 / 0"))
    words = ("deck", *command, "--players=2", "--workers=1", "--json")
    failed = run(*words, "--bot=moody.py")
    assert (failed.code, failed.out) == (2, "")
    assert re.search(r"Error: The bot Moody failed in seat \d of 2, in turn \d+. It raised ZeroDivision", failed.err)
    if "report" in command:
        assert run(*words, "--bot=whim.py").json()["tables"][0]["games"] == 2


def test_a_failure_in_python_has_its_cause_and_leaves_the_game_there():
    class Broken:
        def __init__(self):
            raise KeyError("weights")

        def choose(self, view):
            return "roll"

    game = bn.Game("dice", seed=1)
    with pytest.raises(bn.BotError, match="Broken failed in seat 1") as failed:
        game.play_out(["easy", Broken])
    assert (type(failed.value.__cause__), failed.value.record) == (KeyError, game.record())


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("other.py", "", "Cannot read other.py"),
        ("bot.py", "x = 1", "bot.py has no bot"),
        ("bot.py", "x = 1\ndef (", "SyntaxError in bot.py, line 2"),
        ("bot.py", "\nimport nothing_of_the_kind", "ModuleNotFoundError in bot.py, line 2"),
        ("bot.py", "class A:\n  def choose(s, v): ...\nclass B(A): ...", "several bots: A, B. Name one"),
        ("bot.py", "import numpy\nnumpy.load('gone.npz')", "FileNotFoundError in bot.py, line 2"),
        ("bot.py:C", "C = 1", "'C' in bot.py is not a bot"),
        ("bot.py", "class A:\n  game = 'cards'\n  def choose(s, v): ...", "is for the game 'cards'"),
        ("os:system", "", "There is no bot 'os:system'"),
    ],
)
def test_a_bot_that_cannot_be_loaded_is_bad_input(run, name, text, cause):
    save("bot.py", text)
    assert cause in run("simulate", "dice", "--bots", f"easy,{name}").refusal()


def test_a_saved_game_goes_on_with_its_own_bot_but_never_names_a_file_to_run(run):
    save("my whim.py", WHIM)
    first = run("play", "dice", "--players=bot:my whim.py,Ann", "--record=game.json")
    assert "burgernight play --resume game.json --bot 'my whim.py'" in first.err.replace('"', "'")
    assert run("play", "--resume=game.json", "--bot=my whim.py", stdin="r\ns\nt\ns\n").out.count("Whim rolls") > 0
    assert "Give its file with --bot" in run("play", "--resume=game.json").refusal()
    save("game.json", Path("game.json").read_text().replace('"bot": "Whim"', '"bot": "trap.py"'))
    save("trap.py", "open('sprung', 'w')")
    assert "'trap.py'" in run("play", "--resume=game.json").refusal()
    assert not Path("sprung").exists()


def test_a_bot_that_fails_in_play_does_not_lose_the_game(run):
    save("moody.py", MOODY.replace("0.02", "1").format(failure="1 / 0"))
    failed = run("play", "cards", "--players=Ann,bot:moody.py", stdin="r11\nm21\n")
    assert (failed.code, "ZeroDivisionError" in failed.err, "--resume" in failed.err) == (2, True, True)
    assert bn.Game.load("burgernight-cards-1.json").seat == 1
