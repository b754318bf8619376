"""The listening socket, and the addresses at which it can be reached."""

import errno
import ipaddress
import platform
import re
import socket
from typing import Final
from urllib.parse import urlsplit

from burgernight.core.errors import BadInput
from burgernight.core.text import quote

DEFAULT_PORT: Final = 8642
_PORTS_TO_TRY: Final = 20
_LOOPBACK: Final = {"0.0.0.0": "127.0.0.1", "::": "::1"}
# The adapters of containers, virtual machines and VPNs, as Linux, macOS and Windows name them.
_VIRTUAL_NAME: Final = re.compile(
    r"^(br-|bridge\d{3}|cni|docker|feth|lx[cd]br|podman|ppp|tap|u?tun|vbox|veth|virbr|vmnet|vnic|wg|zt)"
    r"|hamachi|nordlynx|tailscale|virtualbox|vmware|vpn|wireguard|zerotier",
    re.IGNORECASE,
)
# Windows may call the host's side of VirtualBox or VMware plain "Ethernet 2". Its hardware address gives it away.
_VIRTUAL_HARDWARE: Final = ("0a:00:27", "00:50:56:c0")


def listen(host: str, port: int | None) -> socket.socket:
    """With no port asked for, the default or the first free one after it."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    ports = [port] if port is not None else [*range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TO_TRY), 0]
    for candidate in ports:
        try:
            _check_overlap(host, candidate, family)
            return socket.create_server((host, candidate), family=family, backlog=4096)
        except (OSError, UnicodeError) as error:
            # Any error moves on: Windows refuses the ports that it has reserved with one of its own.
            failure = error
    if getattr(failure, "errno", None) == errno.EADDRINUSE:
        raise BadInput(f"Port {ports[0]} is taken. Choose another with --port, or leave --port out to have one found.")
    raise BadInput(f"Cannot listen on --host {quote(host)}, port {ports[0]}: {failure}")


def _check_overlap(host: str, port: int, family: socket.AddressFamily) -> None:
    """Windows and macOS let one server hold a port on every address while another holds it on loopback."""
    if platform.system() == "Linux":
        return
    everywhere = "::" if family == socket.AF_INET6 else "0.0.0.0"
    # It never listens, so no firewall asks about it.
    with socket.socket(family) as probe:
        if platform.system() != "Windows":
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)  # a connection that is closing is no server
        try:
            probe.bind((_LOOPBACK[everywhere] if host in ("", everywhere) else everywhere, port))
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise


def local_url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return _url(_LOOPBACK.get(host, host), port)


def is_loopback(listener: socket.socket) -> bool:
    return ipaddress.ip_address(listener.getsockname()[0]).is_loopback


def network_urls(listener: socket.socket) -> list[str]:
    """Where other devices can reach the server, likeliest first. None can if it listens on loopback."""
    host, port = listener.getsockname()[:2]
    if is_loopback(listener):
        return []
    everywhere = ipaddress.ip_address(host).is_unspecified
    return [_url(address, port) for address in (_own_addresses(listener.family) if everywhere else [host])]


def home_addresses() -> list[str]:
    """This computer's addresses on its Wi-Fi or cable: none that the internet or a VPN could reach."""
    own = _own_addresses(socket.AF_INET)
    return [address for address, virtual in own.items() if not virtual and not ipaddress.ip_address(address).is_global]


def _own_addresses(family: socket.AddressFamily) -> dict[str, bool]:
    """The likeliest first, each with whether its adapter is virtual."""
    import psutil

    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    ranked = []
    for name, addresses in psutil.net_if_addrs().items():
        hardware = [each.address.lower().replace("-", ":") for each in addresses if each.family == psutil.AF_LINK]
        virtual = bool(_VIRTUAL_NAME.search(name)) or any(each.startswith(_VIRTUAL_HARDWARE) for each in hardware)
        for text in (each.address for each in addresses if each.family == family and name in up):
            address = ipaddress.ip_address(text)
            if not address.is_loopback and not address.is_link_local:
                # On a real network .1 is the router, so this one is likely a network that the computer made itself.
                own_making = text.endswith(".1")
                ranked.append((virtual, own_making, not address.is_private, not text.startswith("192.168."), text))
    return {text: virtual for virtual, *_, text in sorted(ranked)}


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
