"""The listening socket, and the addresses at which it can be reached."""

import errno
import ipaddress
import socket
from typing import Final
from urllib.parse import urlsplit

from burgernight.core.errors import BadInput
from burgernight.core.text import quote

DEFAULT_PORT: Final = 8642
_PORTS_TO_TRY: Final = 20


def listen(host: str, port: int | None) -> socket.socket:
    """With no port asked for, the default or the first free one after it."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    ports = [port] if port is not None else [*range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TO_TRY), 0]
    for candidate in ports:
        try:
            return socket.create_server((host, candidate), family=family, backlog=4096)
        except (OSError, UnicodeError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                raise BadInput(f"Cannot listen on --host {quote(host)}, port {candidate}: {error}") from None
    raise BadInput(f"Port {port} is taken. Choose another with --port, or leave --port out to have one found.")


def local_url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return _url({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port)


def network_urls(listener: socket.socket) -> list[str]:
    """Where other devices can reach the server, likeliest first. None can if it listens on loopback."""
    host, port = listener.getsockname()[:2]
    bound = ipaddress.ip_address(host)
    if bound.is_loopback:
        return []
    return [_url(address, port) for address in (_own_addresses(listener.family) if bound.is_unspecified else [host])]


def _own_addresses(family: socket.AddressFamily) -> list[str]:
    import psutil

    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    ranked = []
    for name, addresses in psutil.net_if_addrs().items():
        for text in (each.address for each in addresses if each.family == family and name in up):
            address = ipaddress.ip_address(text)
            if not address.is_loopback and not address.is_link_local:
                virtual = name.lower().startswith(("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun"))
                ranked.append((virtual, not text.startswith("192.168."), text))
    return [text for _, _, text in sorted(ranked)]


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def read_public_url(text: str) -> str:
    try:
        parts = urlsplit(text)
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.netloc or parts.query or parts.fragment:
        raise BadInput(f"--public-url must look like https://example.org/burgers/, not {quote(text)}.")
    return text.rstrip("/") + "/"
