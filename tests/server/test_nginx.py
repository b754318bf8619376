"""A real nginx, with HTTPS and a path prefix, configured from docs/hosting.md."""

import contextlib
import re
import shutil
import socket
import ssl
import subprocess

import httpx
import pytest

from tests.server.databases import require
from tests.server.players import Live, let_bots_finish, ok, on_sqlite, play
from tests.serving import wait_until

AROUND = """daemon off; master_process off; pid nginx.pid; error_log stderr; events {}
http {
    access_log access.log;
    client_body_temp_path a; proxy_temp_path b; fastcgi_temp_path c; uwsgi_temp_path d; scgi_temp_path e;
    include site.conf;
}"""
CERTIFY = """openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test
-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"""


@contextlib.contextmanager
def nginx(folder, site, port):
    program = require(shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin"), "nginx (apt install nginx)")
    (folder / "nginx.conf").write_text(AROUND)
    (folder / "site.conf").write_text(site)

    def listens():
        assert process.poll() is None
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            wait_until(listens)
            yield
        finally:
            process.kill()


@on_sqlite
@pytest.mark.parametrize("slash", ["/", ""], ids=["prefix stripped", "prefix passed on"])
def test_the_documented_proxy_serves_pages_calls_and_sockets(start_server, tmp_path, request, slash):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    origin = f"https://127.0.0.1:{port}"
    server = start_server("--public-url", f"{origin}/burgers/", wrong_codes_per_minute=2)
    page = (request.config.rootpath / "docs" / "hosting.md").read_text(encoding="utf-8")
    (site,) = re.findall(r"```nginx\n(.*?)```", page, re.DOTALL)
    for documented, here in [
        ("listen 443", f"listen 127.0.0.1:{port}"),
        ("/etc/letsencrypt/live/example.org", str(tmp_path)),
        ("127.0.0.1:8642/;", f"127.0.0.1:{server.port}{slash};"),
    ]:
        assert documented in site
        site = site.replace(documented, here)
    require(shutil.which("openssl"), "openssl")
    subprocess.run(CERTIFY.split(), cwd=tmp_path, check=True, capture_output=True)
    trust = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
    server.http.close()
    server.url = f"{origin}/burgers"
    server.http = httpx.Client(base_url=server.url, verify=trust, trust_env=False, timeout=30)

    with nginx(tmp_path, site, port):
        home = server.http.get(server.url, follow_redirects=True)
        assert (home.status_code, home.url) == (200, f"{server.url}/")
        assert home.headers["Content-Type"].startswith("text/html") and "Content-Security-Policy" in home.headers
        assert server.http.get("/art/icon.svg").is_success and "table.undo" in ok(server.http.get("/text/en.json"))
        assert ok(server.http.get("/api/server"))["address"] == f"{server.url}/"
        assert ok(server.http.get("/openapi.json"))["servers"] == [{"url": server.url}]
        for game in ("dice", "cards"):
            table = server.new_table(game)
            with Live(table, 0, ssl=trust, origin=origin) as ann:
                assert ann.act(ann.first["step"], ann.first["actions"][0])["type"] == "stored"
                ann.reach(play(table, 5))
                assert ann.reach(let_bots_finish(table))["over"]
            assert ok(table.request("GET", "/record"))["game"] == game
        large = b'{"game": "dice", "seats": [{}, {}]}'.ljust(2_000_000)
        assert server.http.post("/api/tables", content=large).status_code == 201
        claims = [{"X-Forwarded-For": f"192.0.2.{last}"} for last in range(3)]
        assert [server.http.get("/api/codes/BBBBBB", headers=each).status_code for each in claims] == [404, 404, 429]
    assert table.id not in (tmp_path / "access.log").read_text()
