"""WebSockets: updates, catching up, presence and reactions."""

import asyncio
import json
from functools import partial

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from burgernight.server.http.sockets import SocketEndpoint
from burgernight.tables import keys, requests
from tests.server.in_process import in_process, open_table
from tests.server.players import THREE, Live, Mute, live_url, ok, on_sqlite, play, present, refusal
from tests.serving import TableClient, wait_until


def numbers(events):
    return [event["n"] for event in events]


def test_an_action_is_stored_acknowledged_and_sent_to_everyone(server, game):
    table = server.new_table(game)
    with Live(table, 0) as ann, Live(table, 1) as bo, Live(table) as television:
        step, action = ann.first["step"], ann.first["actions"][0]
        assert bo.act(step, action)["status"] == 403
        assert television.act(step, action)["status"] == 401
        assert ann.act(step, "dance")["status"] == 422
        assert ann.act(step, action) == {"type": "stored", "id": step, "step": table.look()["step"]}
        assert ann.latest["step"] > step, "the update comes before the acknowledgement"
        assert server.database.entries(table.id)[-1]["moves"][0] == action
        assert ann.act(step, action)["status"] == 409
        for seat, live in [(0, ann), (1, bo), (None, television)]:
            expected = table.look(seat, since=0)
            assert (live.reach(expected)["view"], live.events) == (expected["view"], expected["events"])
        bo.send(type="ping")
        assert bo.next("pong")["version"] == 2


def test_a_client_catches_up_from_its_last_event(server, game):
    table = server.new_table(game)
    with Live(table, 1) as before:
        last = before.reach(play(table, 8))["last_event"]
    play(table, 8)
    with Live(table, 1, since=last) as after:
        assert after.events == table.look(1, since=last)["events"] != []
        end = after.reach(play(table, 8))
    assert before.events + after.events == table.look(1, since=0)["events"]
    assert numbers(before.events + after.events) == list(range(1, end["last_event"] + 1))


def test_everyone_sees_who_is_connected(server, game):
    table = server.new_table(game, THREE)
    with Live(table) as television:
        assert present(television.first) == [False] * 3
        with Live(table, 0, 2):
            with Live(table, 0, 1):
                television.until(lambda seen: present(seen) == [True, True, True])
            television.until(lambda seen: present(seen) == [True, False, True])
        television.until(lambda seen: present(seen) == [False] * 3)


def test_reactions_are_fixed_and_for_players(server, game):
    table = server.new_table(game)
    with Live(table) as television:
        assert refusal(table.request("POST", "/reactions", json={"reaction": "wow"})) == "401 no_token"
        assert refusal(table.request("POST", "/reactions", 1, json={"reaction": "hello you"})) == "422 malformed"
        ok(table.request("POST", "/reactions", 1, json={"reaction": "clap"}))
        assert television.receive() == {"type": "reaction", "seat": 1, "reaction": "clap"}


@on_sqlite
def test_a_bad_message_is_refused_and_the_connection_stays(server):
    table = server.new_table("dice")
    huge_step = json.dumps({"type": "action", "step": 10**30, "action": "roll"})
    with Live(table, 0) as ann:
        for message in ("", "{", "[]", b"\xff", "[" * 4000, '{"type": "chat"}', '{"type": "action"}', huge_step):
            ann.socket.send(message)
            assert ann.receive()["reason"]["key"] == "refused.malformed"
        assert ann.act(0, "roll")["type"] == "stored"


@on_sqlite
def test_a_connection_that_cannot_begin_is_told_why(server):
    with Live(TableClient(server, "0" * 24, [])) as lost:
        assert lost.first["status"] == 404
        with pytest.raises(ConnectionClosed):
            lost.receive()
    with connect(live_url(server.new_table("dice")), proxy=None) as rude:
        rude.send('{"type": "ping"}')
        assert json.loads(rude.recv(30))["status"] == 422
    with pytest.raises(InvalidStatus, match="403"), connect(f"ws://127.0.0.1:{server.port}/index.html", proxy=None):
        pass


@on_sqlite
def test_a_client_that_does_not_read_holds_up_nobody_and_misses_nothing(start_server):
    table = start_server(silence_seconds=600).new_table("cards")
    with Mute(table, 1) as slow, Live(table) as quick:
        quick.until(lambda seen: present(seen)[1])
        end = quick.reach(play(table))
        updates = []
        for update in slow.wake_up():
            updates.append(update)
            if update["over"]:
                break
    assert numbers(event for update in updates for event in update["events"]) == list(range(1, end["last_event"] + 1))


def test_a_slow_reader_is_sent_the_present_and_not_a_queue_of_old_updates(tmp_path):
    """Over a real socket, how many updates are already on their way depends on the system's buffers."""

    async def read_slowly(server):
        live, tokens = await open_table(server, "dice")
        incoming, outgoing = asyncio.Queue(), asyncio.Queue()

        async def send(message):
            outgoing.put_nowait(message)
            await outgoing.join()

        for message in ({"type": "websocket.connect"}, {"type": "websocket.receive", "text": '{"type": "hello"}'}):
            incoming.put_nowait(message)
        scope = {"path": f"/api/tables/{live.table.id}/live", "headers": []}
        serving = asyncio.create_task(SocketEndpoint(server, None).serve(scope, incoming.get, send))
        assert (await outgoing.get())["type"] == "websocket.accept"
        outgoing.task_done()
        first = json.loads((await outgoing.get())["text"])
        for _ in range(10):
            seen = live.snapshot(keys.hashes_of(tokens), None)
            await live.submit(
                partial(requests.act, caller=keys.hashes_of(tokens), step=seen["step"], text=seen["actions"][0])
            )
        outgoing.task_done()
        second = json.loads((await outgoing.get())["text"])
        serving.cancel()
        assert (first["version"], second["version"]) == (1, 11)
        assert first["events"] + second["events"] == live.snapshot(frozenset(), 0)["events"]

    in_process(tmp_path, read_slowly)


@on_sqlite
def test_a_seated_television_is_present_but_sees_and_acts_as_a_spectator(server):
    table = server.new_table("cards")
    with connect(live_url(table), proxy=None) as television:
        television.send(json.dumps({"type": "hello", "tokens": [table.tokens[0]], "television": True}))
        seen = json.loads(television.recv(30))
        assert (present(seen), seen["mine"], seen["actions"]) == ([True, False], [], [])
        assert seen["view"] == table.look()["view"] != table.look(0)["view"]
        television.send(json.dumps({"type": "action", "step": seen["step"], "action": table.look(0)["actions"][0]}))
        assert json.loads(television.recv(30))["status"] == 401


@on_sqlite
def test_a_client_that_never_reads_again_is_dropped_despite_its_backlog(start_server):
    table = start_server(silence_seconds=3).new_table("cards")
    with Mute(table, 1):
        wait_until(lambda: present(table.look())[1])
        play(table, 120)
        wait_until(lambda: not present(table.look())[1])
