import contextlib
import secrets

import pytest

from tests.cli.conftest import run  # noqa: F401
from tests.server.databases import Database, Postgres
from tests.server.forking import ForkedServer, Forker


@pytest.fixture(params=["dice", "cards"])
def game(request):
    return request.param


@pytest.fixture(params=["sqlite", "postgres"])
def backend(request):
    """A test that the database makes no difference to overrides this, with `on_sqlite`."""
    return request.param


@pytest.fixture(scope="session")
def forker():
    with contextlib.closing(Forker()) as forker:
        yield forker


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as postgres:
        postgres.start()
        yield postgres


@pytest.fixture
def new_database(request, backend, tmp_path):
    def new_database(kind=backend):
        if kind == "postgres":
            return request.getfixturevalue("postgres").new_database()
        return Database.sqlite(tmp_path / f"{secrets.token_hex(4)}.db")

    return new_database


@pytest.fixture
def start_server(forker, new_database, tmp_path):
    """A server for one test. Keywords are limits."""
    servers = []

    def start_server(*arguments, database=None, kind=ForkedServer, environment=(), **limits):
        settings = [f"--limit={name}={value}" for name, value in limits.items()]
        servers.append(kind(forker, tmp_path, *arguments, *settings, database=database or new_database()))
        servers[-1].environment.update(environment)
        return servers[-1].start()

    yield start_server
    for server in servers:
        if server.http:
            server.kill()
    assert not [server.log for server in servers if "Traceback" in server.log]


@pytest.fixture(scope="session")
def shared_servers():
    servers = {}
    yield servers
    for server in servers.values():
        server.kill()


@pytest.fixture
def server(shared_servers, backend, forker, new_database, tmp_path):
    """A server with the default limits, which tests share and so must not stop."""
    if backend not in shared_servers:
        shared_servers[backend] = ForkedServer(forker, tmp_path, database=new_database()).start()
    server = shared_servers[backend]
    before = len(server.log)
    yield server
    assert "Traceback" not in server.log[before:], server.log[before:]
