"""For the tests of docs/hosting.md: its examples, real programs on loopback, and a friend who comes through them."""

import contextlib
import re
import shutil
import socket
import subprocess
from pathlib import Path

import httpx

from tests.server.databases import require
from tests.server.owners import Owner, answers_to_a_visitor
from tests.server.players import Live, join, ok
from tests.serving import wait_until

ROOT = Path(__file__).parents[2]


def documented(heading, language, changes=()):
    """The example under that heading, with what must differ in a test."""
    page = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    section = page.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    (example,) = re.findall(rf"```{language}.*\n((?s:.*?))```", section)
    for there, here in dict(changes).items():
        assert there in example
        example = example.replace(there, here)
    return example


def program(name, package):
    return require(shutil.which(name) or shutil.which(name, path="/usr/sbin"), f"{name} (apt install {package})")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@contextlib.contextmanager
def listening(command, port, **options):
    def listens():
        assert process.poll() is None
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen(command, stdin=subprocess.DEVNULL, **options) as process:
        try:
            wait_until(listens)
            yield
        finally:
            process.kill()


def come_through(server, url, trust=False):
    server.http.close()
    server.url = url
    server.http = httpx.Client(base_url=url, verify=trust, trust_env=False, timeout=30)


def check_a_friends_visit(server, run, **socket_options):
    """They are invited to the public address, play there, and are not taken for the owner."""
    assert ok(server.http.get("/api/server"))["address"] == f"{server.url}/"
    assert "main.js" in server.http.get("/").text
    table = server.new_table("dice", [{}, {"name": "Ann"}])
    join(table, "Bo")
    ok(table.request("POST", "/start", 1))
    with Live(table, 0, origin="/".join(server.url.split("/")[:3]), **socket_options) as bo:
        assert bo.act(bo.first["step"], "roll")["type"] == "stored"
    assert run("tables", "link", table.id, 0, "--db", server.db).out.startswith(f"{server.url}/#/t/{table.id}/seat/")
    assert answers_to_a_visitor(server, table) == {401}
    ok(Owner(server).request("GET"))
    claims = [{"X-Forwarded-For": f"192.0.2.{last}"} for last in range(3)]
    assert [server.http.get("/api/codes/BBBBBB", headers=each).status_code for each in claims] == [404, 404, 429]
