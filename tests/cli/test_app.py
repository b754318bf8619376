"""What holds for all commands."""

import json
import os
import subprocess
import sys

import pytest
import typer

from burgernight import __version__
from burgernight.cli import app as frame
from burgernight.core.build import build_name


def python(*args, stdin=b"", encoding="utf-8"):
    env = os.environ | {"PYTHONIOENCODING": encoding}
    return subprocess.run([sys.executable, *args], input=stdin, capture_output=True, env=env, check=False)


def test_version(run):
    assert run("--version").out == f"burgernight {__version__} ({build_name()})\n"


def test_help_lists_the_commands(run):
    result = run("--help")
    assert result.code == 0
    assert all(command in result.out for command in ("serve", "score", "replay"))


def every_command(command, words=()):
    yield words
    for name, each in getattr(command, "commands", {}).items():
        yield from every_command(each, (*words, name))


@pytest.mark.parametrize("words", list(every_command(typer.main.get_command(frame.app))), ids=" ".join)
def test_help_shows_no_value_beside_a_flag(run, words):
    result = run(*words, "--help")
    assert (result.code, "Show this message" in result.out, "bool" in result.out.lower()) == (0, True, False)


@pytest.mark.parametrize("args", [[], ["--host", "localhost"], ["--port=0", "--no-browser"]])
def test_no_command_means_serve(monkeypatch, args):
    given = []
    monkeypatch.setattr(frame, "app", lambda words, prog_name: given.append(words))
    frame.main(args)
    assert given == [["serve", *args]]


def test_a_mistyped_command_is_bad_input(run):
    result = run("scroe")
    assert (result.code, result.out) == (2, "")
    assert "scroe" in result.err


def test_starting_imports_nothing_heavy():
    loaded = python("-c", "import sys, burgernight.cli; print(*sys.modules)").stdout.decode().split()
    assert "burgernight.cli.serve" in loaded
    assert not {"fastapi", "uvicorn", "sqlalchemy", "burgernight.games"} & set(loaded)


def test_a_terminal_that_lacks_a_letter_still_gets_the_result():
    score = ["-m", "burgernight", "score", "-", "--players", "Zoë,小明"]
    told = python(*score, stdin=b"126 stop", encoding="cp1252")
    assert (told.returncode, told.stderr) == (0, b"")
    assert told.stdout.decode("cp1252").startswith(r"Burger Dice: Zoë, \u5c0f\u660e")
    assert json.loads(python(*score, "--json", encoding="ascii").stdout)["players"] == ["Zoë", "小明"]
