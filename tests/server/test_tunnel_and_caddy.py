"""A real `ssh -R` and a real Caddy, on loopback, with the commands of docs/hosting.md."""

import contextlib
import getpass
import os
import shlex
import socket
import ssl
import subprocess
from pathlib import Path

from tests.server.players import on_sqlite
from tests.server.proxies import check_a_friends_visit, come_through, documented, free_port, listening, program
from tests.serving import wait_until

SSHD = """ListenAddress 127.0.0.1:{port}
HostKey {folder}/key
AuthorizedKeysFile {folder}/key.pub
AuthenticationMethods publickey
StrictModes no
PidFile none
MaxSessions 0
GatewayPorts clientspecified
"""
SSH = """Host example.org
HostName 127.0.0.1
Port {port}
HostKeyAlias test
UserKnownHostsFile {folder}/known_hosts
IdentityFile {folder}/key
IdentityAgent none
BatchMode yes
"""
# Its own authority signs, and nothing leaves the test's folder or loopback.
AROUND_CADDY = """{
    admin off
    local_certs
    skip_install_trust
    auto_https disable_redirects
    default_bind 127.0.0.1
}
"""


@on_sqlite
def test_the_documented_tunnel_brings_a_friend_in(start_server, run, tmp_path):
    sshd, ssh = program("sshd", "openssh-server"), program("ssh", "openssh-client")
    sshd_port, public_port = free_port(), free_port()
    if os.geteuid() == 0:
        Path("/run/sshd").mkdir(mode=0o755, exist_ok=True)  # Debian's service would make it
    changes = {"example.org:8000": f"127.0.0.1:{public_port}", "*:8000": f"127.0.0.1:{public_port}"}
    changes |= {"--port 8642 ": "", "you@": f"{getpass.getuser()}@"}
    serving, tunnelling = documented("A tunnel", "sh", changes).splitlines()
    setting, _, *arguments = shlex.split(serving)
    server = start_server(*arguments, environment=[setting.split("=")], wrong_codes_per_minute=2)

    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", tmp_path / "key"], check=True)
    (tmp_path / "known_hosts").write_text(f"test {(tmp_path / 'key.pub').read_text()}")
    for file, text in {"sshd_config": SSHD, "ssh_config": SSH}.items():
        (tmp_path / file).write_text(text.format(port=sshd_port, folder=tmp_path))
    forward = shlex.split(tunnelling.replace(":8642", f":{server.port}"))[1:]
    with (
        listening([sshd, "-D", "-e", "-f", tmp_path / "sshd_config"], sshd_port),
        listening([ssh, "-F", tmp_path / "ssh_config", *forward], public_port),
    ):
        come_through(server, f"http://127.0.0.1:{public_port}")
        check_a_friends_visit(server, run)


@on_sqlite
def test_the_documented_caddyfile_brings_a_friend_in(start_server, run, tmp_path):
    caddy, port = program("caddy", "caddy"), free_port()
    here = {"example.org": f"127.0.0.1:{port}"}
    arguments = shlex.split(documented("Caddy", "sh", here | {"--port 8642": ""}))[2:]
    server = start_server(*arguments, wrong_codes_per_minute=2)
    site = documented("Caddy", "text", {":8642": f":{server.port}"} | here)
    (tmp_path / "Caddyfile").write_text(AROUND_CADDY + site)
    home = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(tmp_path))
    log = tmp_path / "caddy.log"
    with log.open("wb") as output, listening([caddy, "run"], port, cwd=tmp_path, env=home, stderr=output):
        trust = ssl.create_default_context(cafile=tmp_path / "caddy/pki/authorities/local/root.crt")
        wait_until(lambda: shakes_hands(trust, port))
        come_through(server, f"https://127.0.0.1:{port}", trust)
        check_a_friends_visit(server, run, ssl=trust)


def shakes_hands(trust, port):
    """Caddy listens before it has its certificate."""
    with contextlib.suppress(ssl.SSLError), socket.create_connection(("127.0.0.1", port)) as connection:
        trust.wrap_socket(connection, server_hostname="127.0.0.1").close()
        return True
