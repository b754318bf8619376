"""`burgernight score`."""

import re
import sys
from pathlib import Path

import pytest

from burgernight.cli.score import MAX_TYPED_BYTES, score

CHECKED_GAME = "234 626 135 456 635 135 stop\n645 125 133 242 stop\n166 341 235\n"
SCORE = ("score", "-", "--players", "Ann,Bo")


def test_the_checked_game_as_json(run):
    result = run(*SCORE, "--json", stdin=CHECKED_GAME).json()
    assert (result["scores"], result["over"], result["winners"]) == ([12, 5], False, [])


def test_the_account_of_a_whole_game(run):
    result = run(*SCORE, "--rule", "target=10", "--rule", "Final_Round = others", stdin="123 456 123 156 stop 122 222")
    assert (result.code, result.err) == (0, "")
    assert result.out.splitlines() == [
        "Burger Dice: Ann, Bo",
        "House rules: target=10, final_round=others",
        "",
        "Turn 1: Ann",
        "  123   Ann rolls bun, patty and ketchup. All three dice go on.",
        "  456   Ann rolls pickle, cheese and bun. That closes a burger worth 6.",
        "  123   Ann rolls bun, patty and ketchup. All three dice go on.",
        "  156   Ann rolls bun, cheese and bun.",
        "  this  That closes a burger worth 5.",
        "  stop  Ann stops and banks 11 points, for a total of 11. Ann has reached 11. The final round begins!",
        "",
        "Turn 2: Bo",
        "  122   Bo rolls bun, patty and patty. One die goes to the waste.",
        "  222   Bo rolls patty, patty and patty. 3 dice go to the waste. "
        "Bust! The waste is full, and Bo scores nothing.",
        "",
        "Final scores",
        "    11  Ann",
        "     0  Bo",
        "Ann wins.",
    ]


def test_the_example_in_the_help_works(run):
    typed, args = re.search(r"echo (.+) \| burgernight (.+)", score.__doc__).groups()
    assert run(*args.split(), stdin=typed).out.endswith("12  Ann\n     0  Bo\nThe game is not over. Bo is to play.\n")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_windows(run, encoding):
    Path("rolls.txt").write_text(CHECKED_GAME, encoding, newline="\r\n")
    assert run("score", "rolls.txt", "--players", "Ann,Bo", "--json").json()["scores"] == [12, 5]


def test_no_rolls_at_all_is_pointed_out(run):
    result = run(*SCORE, "--json")
    assert (result.json()["scores"], result.err) == ([0, 0], "There are no rolls in standard input.\n")


@pytest.mark.parametrize("terminal", [False, True])
def test_names_stay_text_in_any_script(run, monkeypatch, terminal):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: terminal)
    result = run("score", "-", "--players", "[/bold], :smile: ，小明،محمد,{seat}", stdin="126 stop")
    assert "Burger Dice: [/bold], :smile:, 小明, محمد, {seat}" in result.out
    assert "Turn 1: [/bold]" in result.out


def test_a_saved_record_replays_to_the_same_account(run):
    scored = run(*SCORE, "--rule", "bust_at=5", "--record", "game.json", stdin=CHECKED_GAME)
    assert scored.err == "Saved the record as game.json.\n"
    assert run("replay", "game.json").out.startswith(scored.out)
    assert [file.name for file in Path().iterdir()] == ["game.json"]


def test_a_mistake_leaves_an_older_record_as_it_was(run):
    Path("game.json").write_text("older")
    refusal = run(*SCORE, "--record", "game.json", stdin="126 stop\n126 127").refusal()
    assert refusal.startswith("Error: standard input: Line 2, word 2 ('127'): Expected a roll")
    assert Path("game.json").read_text() == "older"


def test_the_record_never_replaces_the_typed_rolls(run):
    Path("rolls.txt").write_text(CHECKED_GAME)
    assert "would overwrite" in run("score", "rolls.txt", "--players", "A,B", "--record", "./rolls.txt").refusal()
    assert Path("rolls.txt").read_text() == CHECKED_GAME


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["--players", "Ann"], "Burger Dice is for 2 to 6 players, not 1."),
        (["--players", "Ann,,Bo"], "--players, name 2: A name cannot be empty."),
        (["--players", "Ann,Bo,ann"], "--players, name 3: Someone at this table is already called ann."),
        (["--players", "Ann,\x1b[2J"], "--players, name 2: A name cannot contain the control character U+001B."),
        (
            ["--rule", "goal=20"],
            "no house rule 'goal'. This game has: target, bust_at, final_round, noted_points, head_start.",
        ),
        (["--rule", "target=5"], "The house rule 'target' must be a whole number from 10 to 100, not '5'."),
        (["--rule", "target"], "--rule takes NAME=VALUE, not 'target'."),
        (["--rule", "target=20", "--rule", "target=30"], "--rule sets 'target' twice: to '20' and to '30'."),
        (["--record", "nowhere/game.json"], "Cannot write nowhere/game.json: No such file or directory."),
        (["--record", "."], "Cannot write .: "),
        (["--record", "-"], "--record needs the name of a file"),
    ],
)
def test_bad_options(run, args, message):
    assert message in run(*SCORE, *args, "--json", stdin="126").refusal()


@pytest.mark.parametrize("file", ["missing.txt", "."])
def test_a_file_that_cannot_be_read(run, file):
    assert run("score", file, "--players", "Ann,Bo").refusal().startswith(f"Error: Cannot read {file}: ")


def test_the_size_limit(run):
    assert run(*SCORE, "--json", stdin="126 stop".ljust(MAX_TYPED_BYTES)).json()["scores"] == [3, 0]
    assert "larger than the limit of 1,000,000 bytes" in run(*SCORE, stdin=" " * (MAX_TYPED_BYTES + 1)).refusal()


def test_a_record_replaces_only_an_earlier_stage_of_its_own_game(run):
    run(*SCORE, "--record", "game.json", stdin="126 stop")
    run(*SCORE, "--record", "game.json", stdin="126 stop 136 stop")
    saved = Path("game.json").read_text()
    assert "holds another game" in run(*SCORE, "--record", "game.json", stdin="146 stop").refusal()
    assert "play --resume game.json" in run("play", "dice", "--record", "game.json").refusal()
    Path("deck.csv").write_text("Ingredient,Track")
    assert "holds something else" in run("play", "cards", "--record", "deck.csv").refusal()
    assert (Path("game.json").read_text(), Path("deck.csv").read_text()) == (saved, "Ingredient,Track")
    run(*SCORE, "--record", "game.json", "--force", stdin="146 stop")
    assert run("replay", "game.json", "--json").json()["scores"] == [3, 0]
