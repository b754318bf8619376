"""Databases for servers under test: an SQLite file, or a database in a PostgreSQL that is started for the purpose."""

import json
import os
import secrets
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import psycopg
import pytest
from sqlalchemy import NullPool, create_engine, text

from burgernight.server.db.database import database_url
from tests.serving import wait_until


def require(found, what):
    if not found:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"This test needs {what}.")
    return found


def with_a_small_disk(folder):
    """Words before a command that give it, and no other process, a disk of 4 MB at `folder`."""
    unshare = ["unshare", "--map-current-user", "--keep-caps", "--mount"]
    works = shutil.which("unshare") and subprocess.run([*unshare, "true"], capture_output=True).returncode == 0
    require(works, "Linux user namespaces, to mount a small disk")
    # mount(8) refuses anyone but root, even with the right to mount.
    mount = "ctypes.CDLL(None).mount(b'none', sys.argv[1].encode(), b'tmpfs', 0, b'size=4m,mode=700') and sys.exit(1)"
    python = require(shutil.which("python3", path="/usr/bin:/bin"), "a system Python that any user can run")
    return [
        *unshare,
        python,
        "-c",
        f"import ctypes, os, sys; {mount}; os.execv(sys.argv[2], sys.argv[2:])",
        str(folder),
    ]


class Database:
    def __init__(self, url, file=None):
        self.url = url
        self.file = file
        self.engine = create_engine(database_url(url), poolclass=NullPool)

    @classmethod
    def sqlite(cls, file):
        return cls(f"sqlite:///{file}", file)

    def run(self, statement, values=None):
        with self.engine.begin() as connection:
            result = connection.execute(text(statement), values)
            return [tuple(row) for row in result] if result.returns_rows else None

    def everything(self):
        return self.run("SELECT * FROM entries ORDER BY 1, 2"), self.run("SELECT * FROM codes ORDER BY 1")

    def entries(self, table_id):
        rows = self.run("SELECT body FROM entries WHERE table_id = :id ORDER BY number", {"id": table_id})
        return [json.loads(body) for (body,) in rows]

    def plant(self, entries):
        """Store a table that no server has seen. Returns its id."""
        table_id = secrets.token_hex(12)
        rows = [
            {"id": table_id, "number": number, "at": entry["at"], "body": json.dumps(entry, separators=(",", ":"))}
            for number, entry in enumerate(entries, 1)
        ]
        self.run("INSERT INTO entries VALUES (:id, :number, :at, :body)", rows)
        return table_id


class Postgres:
    """It listens only on a socket in its own folder."""

    def __init__(self):
        places = [Path(found).parent for found in [shutil.which("initdb")] if found]
        places += sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        self._programs = require(places, "PostgreSQL (apt install postgresql)")[0]
        self._as_owner = {"user": "nobody", "group": 65534, "extra_groups": []} if os.geteuid() == 0 else {}
        self.folder = Path(tempfile.mkdtemp(prefix="burgernight-postgres-"))
        if self._as_owner:
            shutil.chown(self.folder, "nobody")
        self.process = None
        command = [self._programs / "initdb", "data", "-U", "burger", "-A", "trust", "-E", "UTF8", "--locale=C", "-N"]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True, **self._as_owner)

    def start(self, wrapper=()):
        # Left to these settings, a crash loses the last ten seconds of commits. The server must ask for better.
        settings = ["listen_addresses=", "fsync=off", "synchronous_commit=off", "wal_writer_delay=10s"]
        command = [self._programs / "postgres", "-D", "data", "-k", self.folder, *(f"--{each}" for each in settings)]
        with (self.folder / "log").open("ab") as log:
            self.process = subprocess.Popen([*wrapper, *command], cwd=self.folder, stderr=log, **self._as_owner)
        wait_until(self._answers, 60)

    def _answers(self):
        assert self.process.poll() is None, (self.folder / "log").read_text()
        try:
            self.run("SELECT 1")
        except psycopg.OperationalError:
            return False
        return True

    def run(self, statement):
        with psycopg.connect(host=str(self.folder), user="burger", dbname="postgres", autocommit=True) as connection:
            connection.execute(statement)

    def new_database(self, options=""):
        name = f"db_{secrets.token_hex(4)}"
        self.run(f"CREATE DATABASE {name} {options}")
        return Database(f"postgresql://burger@/{name}?host={self.folder}")

    def crash(self):
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait(60)

    @contextmanager
    def frozen(self):
        main = psutil.Process(self.process.pid)
        main.suspend()
        processes = [main, *main.children()]
        try:
            _signal_all(processes, signal.SIGSTOP)
            yield
        finally:
            _signal_all(processes, signal.SIGCONT)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process:
            self.crash()
        shutil.rmtree(self.folder)


def _signal_all(processes, how):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(how)
