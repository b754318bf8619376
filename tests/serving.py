"""A real `burgernight serve` process for tests, and a plain HTTP client for its tables."""

import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import httpx


def command_environment():
    """Where Python may not write bytecode beside the sources, compiling them would be half of each start."""
    environment = dict(os.environ)
    if environment.pop("PYTHONDONTWRITEBYTECODE", None):
        environment["PYTHONPYCACHEPREFIX"] = str(Path(__file__).parent.parent / ".pytest_cache" / "bytecode")
    return environment


class Host:
    """What keeps tables, and answers for them through `http`."""

    def new_table(self, game, seats=({"name": "Ann"}, {"name": "Bo"}), **more):
        answer = self.http.post("/api/tables", json={"game": game, "seats": list(seats), **more})
        assert answer.status_code == 201, answer.text
        return TableClient(self, answer.json()["id"], answer.json()["tokens"])


class Server(Host):
    def __init__(self, folder, *arguments, db=None):
        self.log_file = folder / f"server-{time.monotonic_ns()}.log"
        self.db = db or f"sqlite:///{folder / 'tables.db'}"
        self.arguments = arguments
        self.port = 0
        self.process = None
        self.http = None

    def start(self):
        """Start, or after a stop start again on the same port and database."""
        already_logged = len(self.log) if self.log_file.exists() else 0
        self.log_file.touch()
        self.process = self.launch(["serve", "--no-browser", *self.options(), *self.arguments])
        opened = wait_until(
            lambda: re.search(r"open at (http://\S+:(\d+))/", self.log[already_logged:]) or self.process.poll(), 60
        )
        assert self.process.poll() is None, self.log
        self.url, self.port = opened[1], int(opened[2])
        self.http = httpx.Client(base_url=self.url, timeout=30, trust_env=False, verify=False)
        return self

    def options(self):
        return ["--port", str(self.port), "--db", self.db]

    def launch(self, words, wrapper=()):
        command = [*wrapper, sys.executable, "-m", "burgernight", *words]
        with self.log_file.open("ab") as log:
            return subprocess.Popen(command, stdout=log, stderr=log, env=command_environment())

    def stop(self, how=signal.SIGTERM):
        if self.process.poll() is None:
            self.process.send_signal(how)
            self.process.wait(20)
        self.http.close()

    def kill(self):
        self.stop(signal.SIGKILL)

    @property
    def log(self):
        return self.log_file.read_text(encoding="utf-8", errors="replace")

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()


class TableClient:
    def __init__(self, server, table_id, tokens):
        self.server = server
        self.id = table_id
        self.tokens = tokens

    def request(self, method, path="", seat=None, **arguments):
        headers = {} if seat is None else {"Authorization": f"Bearer {self.tokens[seat]}"}
        return self.server.http.request(method, f"/api/tables/{self.id}{path}", headers=headers, **arguments)

    def look(self, seat=None, **params):
        answer = self.request("GET", seat=seat, params=params)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def act(self, seat, step, action):
        return self.request("POST", "/actions", seat, json={"step": step, "action": action})


def wait_until(condition, seconds=20):
    """The first true value of `condition`. The time limit only turns a hang into a failure."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return value
