"""Running the application under uvicorn."""

import asyncio
import contextlib
import gc
import logging
import platform
import socket
import sys
from collections.abc import Callable
from typing import Any, ClassVar, Final

import uvicorn
from starlette.types import ASGIApp

from burgernight.server.limits import Limits

# Python's select() on Windows fails beyond 512 sockets, and the loop has a few of its own.
_MOST_ON_WINDOWS: Final = 500
_BACKLOG: Final = 4096


class _SelectListener(socket.socket):
    """Hangs up on a connection that select() has no room for."""

    _accepted: ClassVar[list[socket.socket]] = []  # by all listeners, which share one select()

    def __init__(self, listener: socket.socket) -> None:
        super().__init__(listener.family, listener.type, listener.proto, listener.detach())

    def accept(self) -> tuple[socket.socket, Any]:
        connection, address = super().accept()
        self._accepted[:] = [each for each in self._accepted if each.fileno() != -1]
        if len(self._accepted) >= _MOST_ON_WINDOWS:
            connection.close()
            logging.warning("A connection was refused: on Windows the server holds at most %d.", _MOST_ON_WINDOWS)
            raise ConnectionAbortedError
        self._accepted.append(connection)
        return connection, address


class _AnnouncingServer(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, when_ready: Callable[[], None]) -> None:
        super().__init__(config)
        self._when_ready = when_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        _tune_the_interpreter()
        self._when_ready()


class WebServer:
    """While it runs, it can begin to listen on more addresses, and stop again."""

    _uvicorn: uvicorn.Server

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._on_windows = platform.system() == "Windows"
        self._added: dict[str, asyncio.Server] = {}

    def run(self, app: ASGIApp, listener: socket.socket, when_ready: Callable[[], None]) -> None:
        """Serve until interrupted."""
        logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
        _allow_many_connections()
        config = uvicorn.Config(
            app,
            # Windows' default loop closes the listener for good after one failed accept (python/cpython#93821).
            loop="asyncio:SelectorEventLoop" if self._on_windows else "auto",
            log_config=None,
            access_log=False,  # paths hold table ids, which are invitations
            server_header=False,
            backlog=_BACKLOG,
            ws_max_size=self._limits.message_bytes,
            ws_ping_interval=self._limits.silence_seconds / 2,
            ws_ping_timeout=self._limits.silence_seconds / 2,
            ws_per_message_deflate=False,  # its buffers would be most of a connection's memory
            timeout_graceful_shutdown=3,
        )
        self._uvicorn = _AnnouncingServer(config, when_ready)
        with contextlib.suppress(KeyboardInterrupt):
            self._uvicorn.run([self._prepared(listener)])

    async def listen_too(self, listener: socket.socket) -> None:
        """As uvicorn does at its start, which is the only time that it takes sockets."""
        server, address = self._uvicorn, listener.getsockname()[0]
        protocol: Callable[..., asyncio.Protocol] = server.config.http_protocol_class
        self._added[address] = await asyncio.get_running_loop().create_server(
            lambda: protocol(config=server.config, server_state=server.server_state, app_state=server.lifespan.state),
            sock=self._prepared(listener),
            backlog=_BACKLOG,
        )
        server.servers.append(self._added[address])

    def stop_listening(self, address: str) -> None:
        """Those who came in that way are hung up on, once any request that is under way has its answer."""
        added = self._added.pop(address)
        added.close()
        self._uvicorn.servers.remove(added)
        for connection in list(self._uvicorn.server_state.connections):
            if not connection.transport.is_closing() and connection.transport.get_extra_info("sockname")[0] == address:
                connection.shutdown()

    def _prepared(self, listener: socket.socket) -> socket.socket:
        _tune_connections(listener, self._limits)
        return _SelectListener(listener) if self._on_windows else listener


def _tune_the_interpreter() -> None:
    # Every collection stops all tables. Modules are never garbage, and play makes no cycles.
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)
    # By default the storage thread would wait 5 ms for a busy event loop, several times in each commit.
    sys.setswitchinterval(0.0005)


def _tune_connections(listener: socket.socket, limits: Limits) -> None:
    """Accepted connections inherit these."""
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # A small buffer makes a slow reader skip to the present, instead of queueing megabytes of old updates.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 65536)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # uvicorn's closing of a silent connection waits for unsent data, which might never leave.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, min(limits.silence_seconds, 3600) * 1000)


def _allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(ValueError, OSError):
            wanted = 65536 if hard == resource.RLIM_INFINITY else min(hard, 65536)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
