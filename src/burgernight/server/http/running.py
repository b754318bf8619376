"""Running the application under uvicorn."""

import contextlib
import gc
import logging
import platform
import socket
import sys
from collections.abc import Callable
from typing import Any, Final

import uvicorn
from starlette.types import ASGIApp

from burgernight.server.limits import Limits

# Python's select() on Windows fails beyond 512 sockets, and the loop has a few of its own.
_MOST_ON_WINDOWS: Final = 500


class _SelectListener(socket.socket):
    """Hangs up on a connection that select() has no room for."""

    def __init__(self, listener: socket.socket) -> None:
        super().__init__(listener.family, listener.type, listener.proto, listener.detach())
        self._accepted: list[socket.socket] = []

    def accept(self) -> tuple[socket.socket, Any]:
        connection, address = super().accept()
        self._accepted = [each for each in self._accepted if each.fileno() != -1]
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


def run(app: ASGIApp, listener: socket.socket, limits: Limits, when_ready: Callable[[], None]) -> None:
    """Serve until interrupted."""
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    _allow_many_connections()
    _tune_connections(listener, limits)
    on_windows = platform.system() == "Windows"
    config = uvicorn.Config(
        app,
        # The default loop of Windows closes the listener for good after one failed accept (python/cpython#93821).
        loop="asyncio:SelectorEventLoop" if on_windows else "auto",
        log_config=None,
        access_log=False,  # paths hold table ids, which are invitations
        server_header=False,
        backlog=4096,
        ws_max_size=limits.message_bytes,
        ws_ping_interval=limits.silence_seconds / 2,
        ws_ping_timeout=limits.silence_seconds / 2,
        ws_per_message_deflate=False,  # its buffers would be most of a connection's memory
        timeout_graceful_shutdown=3,
    )
    with contextlib.suppress(KeyboardInterrupt):
        _AnnouncingServer(config, when_ready).run([_SelectListener(listener) if on_windows else listener])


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
