"""`join`, against a real server."""

import json
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import burgernight as bn
from burgernight.cli.joining.remote_table import TableLink
from burgernight.cli.joining.seated_bot import SeatedBot, TableAbandoned
from burgernight.core.errors import BadInput
from tests.server.players import ok
from tests.serving import TableClient, command_environment, wait_until

DIARIST = """
import json
class Diarist:
    def choose(self, view):
        print("thinking")
        sample = type(view)(view._context, view._view, 1).sample()
        sample = [sample.view(seat).to_json() for seat in range(len(view.scores))]
        with open("diary", "a") as diary:
            print(json.dumps([view.seat, view.to_json(), view.scores, view.legal_moves, sample]), file=diary)
        return view.random.choice(view.legal_moves)
"""
SHORT = {"rules": {"target": 10}}
ID = "0123456789abcdef01234567"


@pytest.fixture
def backend():
    return "sqlite"


def link(table, seat=None):
    return f"{table.server.url}/#/t/{table.id}" + ("" if seat is None else f"/seat/{table.tokens[seat]}")


@pytest.mark.parametrize(
    ("text", "site", "token"),
    [
        (f"https://example.org/a/b/#/t/{ID}", "https://example.org/a/b", None),
        (f" <http://[::1]:8642/index.html?from=chat#/t/{ID}/tv>\n", "http://[::1]:8642", None),
        (f"example.org/gry-stołowe#/t/{ID}.", "http://example.org/gry-sto%C5%82owe", None),
        (f"http://example.org/#/t/{ID}/seat/a-b_C/move", "http://example.org", "a-b_C"),
    ],
)
def test_a_link_is_read(text, site, token):
    assert TableLink.read(text) == (site, ID, token)


@pytest.mark.parametrize("text", ["", "BCD FGH", "http://example.org/", f"file:///#/t/{ID}", f"http://a:b/#/t/{ID}"])
def test_what_is_no_link_is_refused(text):
    with pytest.raises(BadInput, match="not a table's link"):
        TableLink.read(text)


def test_the_bot_gets_the_librarys_views(run, server, game):
    Path("diarist.py").write_text(DIARIST)
    rules = {"head_start": "3,0,0"} | ({"target": 10} if game == "dice" else {"tokens": 3})
    table = server.new_table(game, [{"bot": "normal"}, {}, {"bot": "random"}], rules=rules)
    (result,) = run("join", link(table), "--bot=diarist.py", "--json").json()["games"]
    played = bn.Game.from_record(ok(table.request("GET", "/record")))
    assert result == {"table": table.id, "seat": 1} | {
        name: getattr(played, name) for name in ("players", "scores", "winners")
    }
    served = Path("diary").read_text()
    Path("diary").unlink()
    again, diarist = bn.Game(game, 3, rules=rules, manual_chance=True), bn.load_bot("diarist.py")
    for move in played.moves:
        if again.seat == 1:
            diarist.choose(again.view(1))
        again.play(move)
    assert served == Path("diary").read_text()


def test_the_moves_hold_no_special_that_was_drawn(server):
    table = server.new_table("cards")
    moves = ok(table.request("GET", "/moves"))["moves"]
    assert [move for move in moves if "special" in move] == ["special ?"] * 4


def test_what_stands_in_the_way_is_named_and_takes_no_seat(run, server):
    Path("broken.py").write_text("def (")
    full = server.new_table("dice", [{"name": "Ann"}, {}])
    ok(full.request("POST", "/join", json={"name": "Bo"}))
    table = server.new_table("dice", [{"name": "Ann"}, {}])
    for words, cause in [
        ((link(full), "--bot=easy"), "no open seat. Every seat is taken."),
        ((link(server.new_table("dice")), "--bot=easy"), "no open seat. The game is under way."),
        ((link(server.new_table("dice", real_dice=True)), "--bot=easy"), "real dice"),
        ((f"{server.url}/#/t/{ID}", "--bot=easy"), "no such table"),
        ((f"{server.url}/elsewhere/#/t/{ID}", "--bot=easy"), "No Burger Night server answers"),
        ((link(table) + "/seat/wrong", "--bot=easy"), "token"),
        ((link(table), "--bot=broken.py"), "SyntaxError in broken.py"),
        ((link(table), "--bot=easy", "--name=ann"), "ann"),
    ]:
        assert cause in run("join", *words).refusal()
    assert [seat["name"] for seat in table.look()["seats"]] == ["Ann", None]


def test_a_bot_that_fails_leaves_a_stand_in_and_a_way_back(run, server):
    Path("hasty.py").write_text("class Hasty:\n def choose(self, view): return 'stop'")
    table = server.new_table("dice", [{"name": "Ann"}, {"name": "Bo"}], **SHORT)
    failed = run("join", link(table, 0), "--bot=hasty.py")
    assert (failed.code, "Hasty failed in seat 0, at move 1. It chose 'stop'" in failed.err) == (2, True)
    assert link(table, 0) in failed.err
    assert table.look()["seats"][0]["standing_in"]
    with ThreadPoolExecutor() as threads:
        ann = threads.submit(play, link(table, 0))
        wait_until(lambda: not table.look()["seats"][0]["standing_in"])
        ok(table.request("POST", "/seats/1/resign", 1))
    assert ann.result()["winners"] == [0]


def play(to):
    seated = SeatedBot(TableLink.read(to), "normal", print)
    seated.sit_down(None)
    return seated.play()


def test_two_copies_of_a_bot_start_their_own_table(server):
    table = server.new_table("dice", [{}, {}], **SHORT)
    with ThreadPoolExecutor() as threads:
        first, second = threads.map(play, [link(table)] * 2)
    assert (first["players"], first["scores"]) == (["normal", "normal 2"], second["scores"])
    assert {first["seat"], second["seat"]} == {0, 1}


def test_it_plays_under_a_path_prefix(start_server):
    server = start_server("--public-url", "https://example.org/burgers/")
    table = server.new_table("dice", [{}, {"bot": "easy"}], **SHORT)
    assert play(f"http://127.0.0.1:{server.port}/burgers/#/t/{table.id}")["scores"] == table.look()["result"]["scores"]


def test_an_abandoned_table_ends_the_wait(server):
    table = server.new_table("dice", [{"name": "Ann"}, {}])
    with ThreadPoolExecutor() as threads:
        waiting = threads.submit(play, link(table))
        wait_until(lambda: table.look()["seats"][1]["present"])
        ok(table.request("DELETE", "", 0))
    with pytest.raises(TableAbandoned):
        waiting.result()


@pytest.mark.skipif(sys.platform == "win32", reason="sends signals")
def test_it_outlasts_a_restart_follows_rematches_and_leaves_a_lobby(start_server, tmp_path):
    server = start_server()
    table = server.new_table("dice", [{"name": "Ann"}, {}], **SHORT)
    command = [sys.executable, "-m", "burgernight", "join", link(table), "--bot=easy", "--rematch", "--json"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True, env=command_environment()) as process:
        try:
            wait_until(lambda: table.look()["seats"][1]["present"])
            ok(table.request("POST", "/start", 0))
            server.kill()
            server.start()
            for ann, invite in ((0, False), (1, True)):
                ok(table.request("PUT", f"/seats/{ann}/stand-in", 0, json={"on": True}))
                wait_until(lambda table=table: table.look()["over"])
                following = ok(table.request("POST", "/rematch", 0, json={"invite": invite}))
                table = TableClient(server, following["id"], table.tokens)
            wait_until(lambda: table.look()["seats"][1]["present"])
            process.send_signal(signal.SIGINT)
            out, err = process.communicate(timeout=60)
        finally:
            process.kill()
    assert (process.returncode, "Connected again" in err, "Traceback" in err) == (130, True, False)
    assert [game["seat"] for game in json.loads(out)["games"]] == [1, 0]
    assert [seat["name"] for seat in table.look()["seats"]] == ["Ann", None]
