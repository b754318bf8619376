"""Real `burgernight serve` processes that start quickly, by forking from one that has done the imports."""

import contextlib
import importlib
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil

from tests.serving import Server, command_environment, wait_until

_IMPORTS = """burgernight.cli burgernight.server.http.app burgernight.server.http.running alembic.command psycopg uvloop
sqlalchemy.dialects.sqlite uvicorn.lifespan.on uvicorn.protocols.http.auto uvicorn.protocols.websockets.auto"""


class Forker:
    def __init__(self):
        self._process = subprocess.Popen(
            [sys.executable, "-m", __name__],
            cwd=Path(__file__).parents[2],
            env=command_environment(),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )

    def fork(self, words, log_file, environment):
        print(json.dumps([words, str(log_file), environment]), file=self._process.stdin, flush=True)
        return Fork(int(self._process.stdout.readline()))

    def close(self):
        self._process.communicate()


class Fork(psutil.Process):
    """As much of Popen as Server uses."""

    def poll(self):
        return None if self.is_running() else 1

    def wait(self, seconds):
        wait_until(self.poll, seconds)


class ForkedServer(Server):
    def __init__(self, forker, folder, *arguments, database):
        super().__init__(folder, *arguments, db=database.url)
        self.forker = forker
        self.database = database
        self.environment = {"XDG_DATA_HOME": str(folder / "data")}

    def launch(self, words):
        return self.forker.fork(words, self.log_file, self.environment)


def _become_a_server(words, log_file, environment):
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    os.environ.update(environment)
    log = os.open(log_file, os.O_WRONLY | os.O_APPEND)
    os.dup2(log, 1)
    os.dup2(log, 2)
    sys.modules["burgernight.cli"].main(words)


def _fork_on_request():
    for module in _IMPORTS.split():
        importlib.import_module(module)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    for line in sys.stdin:
        if pid := os.fork():
            with contextlib.suppress(BrokenPipeError):
                print(pid, flush=True)
        else:
            return _become_a_server(*json.loads(line))
    # The tests are over, however they ended. This group holds only this process and its servers.
    return os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    _fork_on_request()
