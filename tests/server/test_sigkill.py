"""Killing the server in the middle of play."""

import contextlib
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import httpx
from websockets.exceptions import WebSocketException

from burgernight.core.record import parse_record
from burgernight.games import GAMES
from tests.server.players import Live, ok
from tests.serving import Server, TableClient

KILLS = 100
SEATS = [{"name": "Ann"}, {"name": "Bo"}, {"bot": "easy"}]
CUT_OFF = (httpx.TransportError, WebSocketException, OSError, EOFError)


class ConstantPlayer:
    """Plays one game after another as fast as it is answered. After a kill it sends an unanswered action again."""

    def __init__(self, url, game, over_a_socket):
        self.server = SimpleNamespace(url=url, http=httpx.Client(base_url=url, trust_env=False, verify=False))
        self.game = game
        self.over_a_socket = over_a_socket
        self.rng = random.Random(0)
        self.table = None
        self.made = {}  # each table's (step, action) pairs that the server has acknowledged, or said that it had
        self.unanswered = None
        self.sent_again = 0

    def play_until_cut_off(self, playing):
        with contextlib.suppress(*CUT_OFF):
            while True:
                if self.table is None:
                    made = Server.new_table(self.server, self.game, SEATS)
                    self.table = TableClient(self.server, made.id, [",".join(made.tokens[:2]), *made.tokens[:2]])
                    self.made[made.id] = []
                self.settle()
                with Live(self.table, 1, 2) as live:
                    self.play_out(live, playing)
                self.table = None

    def settle(self):
        if self.unanswered:
            assert self.table.act(0, *self.unanswered).status_code in (200, 409)
            self.sent_again += 1
            self.note_answer()

    def note_answer(self):
        self.made[self.table.id].append(self.unanswered)
        self.unanswered = None

    def play_out(self, live, playing):
        step = self.made[self.table.id][-1][0] if self.made[self.table.id] else -1
        assert live.first["step"] > step, "an acknowledged action was lost"
        while not (seen := self.next_turn(live, step))["over"]:
            step = seen["step"]
            self.unanswered = step, self.rng.choice(seen["actions"])
            if self.over_a_socket:
                assert live.act(*self.unanswered)["type"] == "stored"
            else:
                ok(self.table.act(0, *self.unanswered))
            self.note_answer()
            playing.set()

    def next_turn(self, live, step):
        return live.until(lambda seen: seen["step"] > step and (seen["actions"] or seen["over"]))


def peoples_actions(entries):
    step, actions = 0, []
    for entry in entries:
        if entry["kind"] == "moves" and not entry["bot"]:
            actions.append((step, entry["moves"][0]))
        step += len(entry.get("moves", []))
    return actions


def test_a_hundred_kills_lose_and_double_no_acknowledged_action(start_server):
    server = start_server()
    players = [ConstantPlayer(server.url, game, over_a_socket) for game in GAMES for over_a_socket in (False, True)]
    rng = random.Random(0)
    with ThreadPoolExecutor(len(players)) as threads:
        for _ in range(KILLS):
            playing = [threading.Event() for _ in players]
            rounds = [
                threads.submit(player.play_until_cut_off, event) for player, event in zip(players, playing, strict=True)
            ]
            all_are_playing = all(event.wait(30) for event in playing)
            time.sleep(rng.uniform(0, 0.01))
            server.kill()
            for each in rounds:
                each.result()
            assert all_are_playing
            server.start()
    assert sum(player.sent_again for player in players) > KILLS, "the kills met actions in flight"
    for player in players:
        player.settle()
        player.server.http.close()
        for table_id, made in player.made.items():
            assert peoples_actions(server.database.entries(table_id)) == made
            table = TableClient(server, table_id, [])
            if table.look()["over"]:
                assert parse_record(table.request("GET", "/record").text, GAMES).state.over
