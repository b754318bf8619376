"""Running the application under uvicorn."""

import contextlib
import logging
import socket
import sys
from collections.abc import Callable

import uvicorn
from fastapi import FastAPI

from burgernight.server.limits import Limits


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, when_ready: Callable[[], None]) -> None:
        super().__init__(config)
        self._when_ready = when_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._when_ready()


def run(app: FastAPI, listener: socket.socket, limits: Limits, when_ready: Callable[[], None]) -> None:
    """Serve until interrupted."""
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    _allow_many_connections()
    config = uvicorn.Config(
        app,
        log_config=None,
        access_log=False,  # paths hold table ids, which are invitations
        server_header=False,
        ws_max_size=limits.message_bytes,
        ws_ping_interval=10,
        ws_ping_timeout=10,
        ws_per_message_deflate=False,  # its buffers would be most of a connection's memory
        timeout_graceful_shutdown=3,
    )
    with contextlib.suppress(KeyboardInterrupt):
        _Server(config, when_ready).run([listener])


def _allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(ValueError, OSError):
            wanted = 65536 if hard == resource.RLIM_INFINITY else min(hard, 65536)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
