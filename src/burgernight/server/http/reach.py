"""Where other devices reach this server. Its owner can let in the phones of a home network while it runs."""

import asyncio
import contextlib
import socket
from collections.abc import Callable

from burgernight.server.http import network
from burgernight.server.http.running import WebServer
from burgernight.tables.refusal import Refusal


class Reach:
    def __init__(
        self, web: WebServer, listener: socket.socket, public_url: str | None, on_change: Callable[[], None]
    ) -> None:
        self.public_url = public_url
        self.here = network.local_url(listener)
        self.port: int = listener.getsockname()[1]
        # What the command line has decided stays so.
        self.can_switch = not public_url and network.is_loopback(listener)
        self._from_the_start = [public_url] if public_url else network.network_urls(listener)
        self._web = web
        self._on_change = on_change
        self._opened: dict[str, str] = {}  # this computer's addresses, each with its URL
        self._lock = asyncio.Lock()

    @property
    def urls(self) -> list[str]:
        """The likeliest first."""
        return self._from_the_start or list(self._opened.values())

    async def let_phones_in(self) -> None:
        """Beside the first listener, which stays as it is, so that nobody's connection breaks."""
        async with self._lock:
            before = self.urls
            addresses = network.home_addresses()
            self._close_all_but(addresses)
            for address in addresses:
                if address not in self._opened and (listener := self._listen(address)):
                    (url,) = network.network_urls(listener)
                    await self._web.listen_too(listener)
                    self._opened[address] = url
            self._note_change(before)
            if not self._opened:
                raise Refusal(409, "no_network")

    async def keep_phones_out(self) -> None:
        async with self._lock:
            before = self.urls
            self._close_all_but([])
            self._note_change(before)

    def follow_the_network(self) -> None:
        """Forget addresses that the computer has lost. Another network is never let in unasked."""
        if self._opened:
            before = self.urls
            self._close_all_but(network.home_addresses())
            self._note_change(before)

    def _listen(self, address: str) -> socket.socket | None:
        for port in (self.port, 0):
            with contextlib.suppress(OSError):
                return socket.create_server((address, port))
        return None

    def _close_all_but(self, kept: list[str]) -> None:
        for address in self._opened.keys() - kept:
            del self._opened[address]
            self._web.stop_listening(address)

    def _note_change(self, before: list[str]) -> None:
        if self.urls != before:
            self._on_change()
