"""No hang outlasts the time limit, with the project's own pytest settings."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.serving import command_environment

SETTINGS = Path(__file__).parent.parent / "pyproject.toml"
START = """
import threading, pytest
def hang():
    threading.Event().wait()
class Stuck:
    def __del__(self):
        hang()
"""
HANGS = {
    "in __del__, twice": "def test_it():\n Stuck()\n Stuck()",
    "in a fixture": "@pytest.fixture\ndef it():\n Stuck()\n hang()\ndef test_it(it): pass",
    "after a failure": "@pytest.fixture\ndef it():\n yield\n hang()\ndef test_it(it): assert False",
    "in collection": "hang()",
    "at exit": "def test_it(): threading.Thread(target=hang).start()",
}


def start(folder, hang, *options):
    folder.mkdir()
    (folder / "test_hang.py").write_text(START + hang)
    plugins = ["--disable-plugin-autoload", "-p", "timeout", "-p", "xdist", "-p", "no:cacheprovider"]
    command = [sys.executable, "-m", "pytest", "-c", SETTINGS, *plugins, *options, folder]
    return subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, env=command_environment()
    )


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """They mostly wait, so they all wait together."""
    folder = tmp_path_factory.mktemp("hangs")
    started = {
        name: start(folder / str(number), hang, "--timeout=5") for number, (name, hang) in enumerate(HANGS.items())
    }
    marked = "@pytest.mark.timeout(1)\n" + HANGS["in __del__, twice"]
    started["under xdist"] = start(folder / "xdist", marked, "--numprocesses=1", "--dist=loadfile")
    yield started
    for process in started.values():
        process.kill()


@pytest.mark.parametrize("where", [*HANGS, "under xdist"])
def test_a_hang_ends_the_run_and_shows_its_place(runs, where):
    said, _ = runs[where].communicate(timeout=120)
    assert runs[where].returncode == 1
    assert said.count("Timeout (0:00:") == 1, said
    assert " in hang\n" in said
