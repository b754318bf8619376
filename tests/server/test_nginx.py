"""A real nginx, with HTTPS and a path prefix, configured from docs/hosting.md."""

import shutil
import ssl
import subprocess

import pytest

from tests.server.databases import require
from tests.server.players import Live, let_bots_finish, ok, on_sqlite, play
from tests.server.proxies import check_a_friends_visit, come_through, documented, free_port, listening, program

AROUND = """daemon off; master_process off; pid nginx.pid; error_log stderr; events {}
http {
    access_log access.log;
    client_body_temp_path a; proxy_temp_path b; fastcgi_temp_path c; uwsgi_temp_path d; scgi_temp_path e;
    include site.conf;
}"""
CERTIFY = """openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test
-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"""


def nginx(folder, site, port):
    (folder / "nginx.conf").write_text(AROUND)
    (folder / "site.conf").write_text(site)
    return listening([program("nginx", "nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"], port)


@on_sqlite
@pytest.mark.parametrize("slash", ["/", ""], ids=["prefix stripped", "prefix passed on"])
def test_the_documented_proxy_serves_pages_calls_and_sockets(start_server, tmp_path, run, slash):
    port = free_port()
    origin = f"https://127.0.0.1:{port}"
    server = start_server("--public-url", f"{origin}/burgers/", wrong_codes_per_minute=2)
    changes = {
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/letsencrypt/live/example.org": str(tmp_path),
        "127.0.0.1:8642/;": f"127.0.0.1:{server.port}{slash};",
    }
    site = documented("nginx", "nginx", changes)
    require(shutil.which("openssl"), "openssl")
    subprocess.run(CERTIFY.split(), cwd=tmp_path, check=True, capture_output=True)
    trust = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
    come_through(server, f"{origin}/burgers", trust)

    with nginx(tmp_path, site, port):
        home = server.http.get(server.url, follow_redirects=True)
        assert (home.status_code, home.url) == (200, f"{server.url}/")
        assert home.headers["Content-Type"].startswith("text/html") and "Content-Security-Policy" in home.headers
        assert server.http.get("/art/icon.svg").is_success and "table.undo" in ok(server.http.get("/text/en.json"))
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
        check_a_friends_visit(server, run, ssl=trust)
    assert table.id not in (tmp_path / "access.log").read_text()
