"""What people do at a served table, over HTTP and over a WebSocket."""

import contextlib
import json
import random
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.client import ClientProtocol
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode
from websockets.sync.client import connect
from websockets.uri import parse_uri

from tests.serving import TableClient, wait_until

on_sqlite = pytest.mark.parametrize("backend", ["sqlite"])
on_postgres = pytest.mark.parametrize("backend", ["postgres"])
THREE = ({"name": "Ann"}, {"name": "Bo"}, {"name": "Cy"})


def ok(answer):
    assert answer.is_success, answer.text
    return answer.json() if answer.content else None


def refusal(answer):
    """The status and the reason's key, as in "409 stale"."""
    problem = answer.json()
    assert problem["detail"] != problem["reason"]["key"] or " " in problem["detail"], "a phrase is missing"
    return f"{answer.status_code} {problem['reason']['key'].removeprefix('refused.')}"


def keys_of(events):
    return [event["key"] for event in events]


def through(server, table):
    return TableClient(server, table.id, table.tokens)


def one_device(table):
    """The table as seat 0 of the result sees it, which holds every token."""
    return TableClient(table.server, table.id, [",".join(filter(None, table.tokens))])


def turn(table):
    """The snapshot of the person who is to act, once bots have moved, or of the end."""
    device = one_device(table)

    def due():
        seen = device.look(0)
        waiting_for_a_person = seen["actions"] and not seen["seats"][seen["actor"]]["standing_in"]
        return (seen["over"] or waiting_for_a_person) and seen

    return wait_until(due, 60)


def play(table, moves=None, until=lambda seen: False, seed=0):
    """Random moves by the people at the table, by default to the end. Returns the last snapshot."""
    rng, device, seen, made = random.Random(seed), one_device(table), turn(table), 0
    while not (seen["over"] or made == moves or until(seen)):
        seen = ok(device.act(0, seen["step"], rng.choice(seen["actions"])))
        made += 1
        if not seen["actions"] or seen["seats"][seen["actor"]]["standing_in"]:
            seen = turn(table)
    return seen


def stand_in(table, seat, by, on=True):
    return table.request("PUT", f"/seats/{seat}/stand-in", by, json={"on": on})


def let_bots_finish(table):
    for seat, token in enumerate(table.tokens):
        if token:
            stand_in(table, seat, by=seat)  # refused if the game is over by then
    return wait_until(lambda: (seen := table.look())["over"] and seen, 60)


def join(table, name, **more):
    """Takes the first open seat, and returns its number."""
    token = ok(table.request("POST", "/join", json={"name": name, **more}))["token"]
    (seat,) = TableClient(table.server, table.id, [token]).look(0)["mine"]
    table.tokens[seat] = token
    return seat


def at_once(*calls):
    with ThreadPoolExecutor(len(calls)) as threads:
        return [future.result() for future in [threads.submit(call) for call in calls]]


def live_url(table):
    return f"{table.server.url.replace('http', 'ws', 1)}/api/tables/{table.id}/live"


def hello(table, seats, since=0):
    return json.dumps({"type": "hello", "tokens": [table.tokens[seat] for seat in seats], "since": since})


class Live:
    """A connection with these seats' tokens. It keeps all that it is sent."""

    def __init__(self, table, *seats, since=0, **options):
        self._connecting = connect(live_url(table), proxy=None, max_size=None, max_queue=None, **options)
        self._hello = hello(table, seats, since)
        self.messages = []
        self.latest = None

    def __enter__(self):
        self.socket = self._connecting.__enter__()
        with contextlib.suppress(ConnectionClosed):  # a full server refuses before it listens
            self.socket.send(self._hello)
        self.first = self.receive()
        return self

    def __exit__(self, *_):
        self.socket.close()

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def receive(self):
        self.messages.append(json.loads(self.socket.recv(30)))
        if self.messages[-1]["type"] == "table":
            self.latest = self.messages[-1]
        return self.messages[-1]

    def next(self, *kinds):
        while (message := self.receive())["type"] not in kinds:
            pass
        return message

    def until(self, condition):
        while not condition(self.latest):
            self.receive()
        return self.latest

    def reach(self, snapshot):
        return self.until(lambda seen: seen["version"] >= snapshot["version"])

    def act(self, step, action):
        self.send(type="action", id=step, step=step, action=action)
        return self.next("stored", "refused")

    @property
    def events(self):
        return [event for message in self.messages for event in message.get("events", [])]


class Mute:
    """A connection that says hello and then neither reads nor answers pings, like a phone in a tunnel."""

    def __init__(self, table, *seats):
        self._socket = socket.socket()
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        self._socket.settimeout(30)
        self._socket.connect(("127.0.0.1", table.server.port))
        self._protocol = ClientProtocol(parse_uri(live_url(table)), max_size=None)
        self._protocol.send_request(self._protocol.connect())
        self._flush()
        self._read()
        self._protocol.send_text(hello(table, seats).encode())
        self._flush()

    def _flush(self):
        self._socket.sendall(b"".join(self._protocol.data_to_send()))

    def _read(self):
        while not (events := self._protocol.events_received()):
            data = self._socket.recv(65536)
            assert data, "the server hung up"
            self._protocol.receive_data(data)
        return events

    def wake_up(self):
        """Everything that has piled up, and whatever follows."""
        while True:
            frames = (frame for frame in self._read() if isinstance(frame, Frame) and frame.opcode is Opcode.TEXT)
            yield from (json.loads(frame.data) for frame in frames)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._socket.close()


def present(seen):
    return [seat["present"] for seat in seen["seats"]]
