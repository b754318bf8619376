"""The bots that a server's owner adds."""

import asyncio
import json
import re

import pytest

import burgernight as bn
from burgernight.core.match import Match
from burgernight.core.players import Player
from burgernight.core.rng import Rng
from burgernight.games import GAMES
from burgernight.server.workers import own_bots, processes
from burgernight.server.workers.worker_queues import WorkerQueues
from burgernight.services.clock import SystemClock
from burgernight.tables.bot_runner import BotRunner
from burgernight.tables.services import Attention
from tests.serving import Server, wait_until

BOTS = """
import os, pathlib, threading, time

class Timid:
    game = "dice"

    def __init__(self):
        self.lock, self.moves = threading.Lock(), 0

    def choose(self, view):
        self.moves += 1
        pathlib.Path(__file__).with_name("notes").write_text(f"{os.getpid()} {self.moves}")
        return view.legal_moves[-1]

class Broken:
    def choose(self, view):
        raise ValueError("secret recipe")

class Stuck:
    def choose(self, view):
        time.sleep(600 if view.name == "cards" else 0)
        return view.legal_moves[0]
"""
NO_PAUSE = {"pace": 0}


@pytest.fixture
def file(tmp_path):
    (tmp_path / "bots.py").write_text(BOTS)
    return tmp_path / "bots.py"


def end_turn(table):
    """Of seat 1, once it comes."""
    seen = wait_until(lambda: (seen := table.look(1))["actions"] and seen)
    while seen["actions"]:
        seen = table.act(1, seen["step"], seen["actions"][-1]).json()


def test_own_bots_are_offered_and_a_table_outlives_them(tmp_path, file):
    with Server(tmp_path, f"--bot={file}:Timid", f"--bot={file}:Broken") as server:
        games = server.http.get("/api/server").json()["games"]
        assert (games["dice"]["bots"][4:], games["cards"]["bots"][4:]) == (["Timid", "Broken"], ["Broken"])
        assert server.http.get("/text/en.json").json()["bot.Timid"] == "Timid"
        named = server.http.post("/api/tables", json={"game": "dice", "seats": [{"name": "Ann"}, {"bot": "bots.py"}]})
        assert (named.status_code, "There is no bot" in named.text) == (422, True)

        table = server.new_table("dice", [{"bot": "Timid"}, {"name": "Ann"}], options=NO_PAUSE)
        end_turn(table)
        wait_until(lambda: table.look(1)["actions"])
        process, moves = map(int, (tmp_path / "notes").read_text().split())
        assert (process != server.process.pid, moves > 1) == (True, True)

        failing = server.new_table("cards", [{"bot": "Broken"}, {"name": "Ann"}], options=NO_PAUSE)
        wait_until(lambda: failing.look(1)["actions"])
        assert server.log.count("secret recipe") == 1
        assert "secret recipe" not in json.dumps(failing.look(1))

        server.stop()
        server.arguments = ()
        server.start()
        end_turn(table)
        assert wait_until(lambda: table.look(1)["actions"])
        assert ("'Timid', which this server does not offer" in server.log, "Traceback" in server.log) == (True, False)


def test_a_stuck_bot_is_ended_and_logged_with_its_record(file, monkeypatch, caplog):
    own = own_bots.OwnBots([f"{file}:Stuck"])
    monkeypatch.setattr(own_bots, "SECONDS_A_MOVE", 1)

    async def move(name):
        match = Match(GAMES[name].setup(2), [Player("Ann"), Player("Bo")])
        match.settle(Rng(1))
        bots = BotRunner(own.games[name], WorkerQueues(own), SystemClock(), lambda: Attention.WAITING)
        assert await bots.choose(0, "Stuck", match) in match.state.legal_actions()
        return match

    async def stuck_and_then_not():
        match = await move("cards")
        monkeypatch.setattr(own_bots, "SECONDS_A_MOVE", 60)
        await move("dice")
        return match

    try:
        match = asyncio.run(stuck_and_then_not())
    finally:
        processes.stop()
    assert "Stuck" not in GAMES["dice"].bots
    assert caplog.text.count("took more than") == 1
    assert bn.Game.from_record(re.search(r"\{.*\}", caplog.text)[0]).moves == match.moves
