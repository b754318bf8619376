"""Windows and macOS, imitated."""

import contextlib
import errno
import platform
import socket
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import httpx
import psutil
import pytest

import burgernight
from burgernight.core.errors import BadInput
from burgernight.server.http import network
from tests.server import like_windows
from tests.server.owners import Owner, home_address
from tests.server.players import ok
from tests.serving import Server, command_environment, wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The imitations are written for Linux.")


class LikeWindows(Server):
    def launch(self, words):
        command = [sys.executable, like_windows.__file__, *words]
        with self.log_file.open("ab") as log:
            return subprocess.Popen(command, stdout=log, stderr=log, env=command_environment())

    def takes_a_new_connection(self):
        with contextlib.suppress(httpx.TransportError):
            return httpx.get(f"{self.url}/healthz", trust_env=False).status_code == 200


@pytest.fixture(scope="module")
def windows(tmp_path_factory):
    with LikeWindows(tmp_path_factory.mktemp("windows")) as server:
        yield server


def test_a_failed_accept_does_not_close_the_server(windows):
    with socket.create_connection(("127.0.0.1", windows.port), 20, (like_windows.FLAKY_PHONE, 0)) as phone:
        assert phone.recv(1) == b""
    assert windows.takes_a_new_connection()


def test_more_connections_than_select_can_watch_are_refused_and_the_rest_go_on(windows):
    table = windows.new_table("dice")
    with contextlib.ExitStack() as crowd:
        for _ in range(520):
            last = crowd.enter_context(socket.create_connection(("127.0.0.1", windows.port), 20))
        assert last.recv(1) == b""
    wait_until(windows.takes_a_new_connection)
    assert table.act(0, 0, "roll").status_code == 200
    assert "holds at most 500" in windows.log


def test_phones_can_be_let_in_and_shut_out(windows):
    home_address()
    address = ok(Owner(windows).switch(True))["addresses"][0]
    assert httpx.get(f"{address}healthz", trust_env=False).status_code == 200
    ok(Owner(windows).switch(False))
    with pytest.raises(httpx.ConnectError):
        httpx.get(f"{address}healthz", trust_env=False)


@pytest.mark.parametrize(("folder", "prefix"), [("web", ""), ("text", "/text")])
def test_no_file_takes_its_type_from_the_registry(windows, folder, prefix):
    root = Path(burgernight.__file__).with_name(folder)
    for suffix, file in {file.suffix: file for file in root.rglob("*.*")}.items():
        if file.name.endswith(".d.ts"):
            continue  # for the type checker: no browser loads it
        answer = windows.http.get(f"{prefix}/{file.relative_to(root).as_posix()}")
        assert {".js": "javascript"}.get(suffix, suffix[1:]) in answer.headers["content-type"]


@pytest.fixture(params=["Windows", "Darwin"])
def held(request, monkeypatch):
    """Errors by address. There, only the very same address and port count as taken."""
    errors = {}

    class Socket(socket.socket):
        def bind(self, address):
            if address in errors:
                raise OSError(errors[address], "refused")
            self.getsockname = lambda: address

        def listen(self, backlog):
            pass

    monkeypatch.setattr(platform, "system", lambda: request.param)
    monkeypatch.setattr(socket, "socket", Socket)
    return errors


@pytest.mark.parametrize(("first", "second"), [("127.0.0.1", "0.0.0.0"), ("0.0.0.0", "127.0.0.1")])
def test_two_servers_never_share_a_port(held, first, second):
    held[first, 8642] = errno.EADDRINUSE
    with network.listen(second, None) as listener:
        assert listener.getsockname() == (second, 8643)
    with pytest.raises(BadInput, match="Port 8642 is taken"):
        network.listen(second, 8642)


def test_a_port_that_the_system_has_reserved_is_passed_over(held):
    held["127.0.0.1", 8642] = errno.EACCES
    with network.listen("127.0.0.1", None) as listener:
        assert listener.getsockname() == ("127.0.0.1", 8643)


@pytest.mark.parametrize("real", [("Wi-Fi", "192.168.178.20"), ("en0", "10.0.0.23"), ("br0", "172.20.10.2")])
@pytest.mark.parametrize(
    ("name", "address", "hardware"),
    [
        ("VirtualBox Host-Only Network", "192.168.56.1", ""),
        ("Ethernet 2", "192.168.56.2", "0A-00-27-00-00-0C"),
        ("VMware Network Adapter VMnet8", "192.168.17.1", "00-50-56-C0-00-08"),
        ("vEthernet (WSL)", "172.17.80.1", ""),
        ("Tailscale", "100.101.102.103", ""),
        ("Ethernet 3", "100.101.102.103", ""),
        ("Local Area Connection* 2", "192.168.137.1", ""),
        ("bridge100", "192.168.64.1", ""),
        ("wg0", "10.0.0.2", ""),
        ("docker0", "172.17.0.1", ""),
    ],
)
def test_phones_are_sent_to_the_real_network_first(monkeypatch, real, name, address, hardware):
    def adapter(address, hardware):
        families = {socket.AF_INET: address, psutil.AF_LINK: hardware}
        return [SimpleNamespace(family=family, address=text) for family, text in families.items()]

    adapters = {name: adapter(address, hardware), real[0]: adapter(real[1], "3c:22:fb:01:02:03")}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: adapters)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: dict.fromkeys(adapters, SimpleNamespace(isup=True)))
    listener = SimpleNamespace(family=socket.AF_INET, getsockname=lambda: ("0.0.0.0", 8642))
    assert network.network_urls(listener) == [f"http://{real[1]}:8642/", f"http://{address}:8642/"]


def test_one_touch_lets_in_neither_the_internet_nor_a_vpn(monkeypatch):
    own = {"eth0": "93.184.216.34", "wg0": "10.0.0.2", "docker0": "172.17.0.1", "wlan0": "192.168.1.7"}
    adapters = {name: [SimpleNamespace(family=socket.AF_INET, address=address)] for name, address in own.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: adapters)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: dict.fromkeys(adapters, SimpleNamespace(isup=True)))
    assert network.home_addresses() == ["192.168.1.7"]
