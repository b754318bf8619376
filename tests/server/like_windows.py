"""Runs `burgernight` amid imitations of what Windows does differently, after CPython's sources for it."""

import asyncio
import mimetypes
import platform
import selectors
import socket
import sys
from types import SimpleNamespace

import uvicorn.loops.asyncio

from burgernight.cli import main

FLAKY_PHONE = "127.0.0.2"


class LimitedSelector(selectors.SelectSelector):
    def select(self, timeout=None):
        if len(self.get_map()) > 512:
            raise ValueError("too many file descriptors in select()")
        return super().select(timeout)


class Proactor(asyncio.SelectorEventLoop):
    def _accept_connection(self, protocol_factory, listener, *more):
        try:
            super()._accept_connection(protocol_factory, listener, *more)
        except OSError:
            self._stop_serving(listener)


def accept(listener, real_accept=socket.socket.accept):
    connection, address = real_accept(listener)
    if address[0] == FLAKY_PHONE:
        connection.close()
        raise OSError(22, "The specified network name is no longer available")
    return connection, address


if __name__ == "__main__":
    platform.system = lambda: "Windows"
    sys.modules["uvloop"] = None
    uvicorn.loops.asyncio.sys = SimpleNamespace(platform="win32")
    asyncio.ProactorEventLoop = Proactor
    selectors.DefaultSelector = LimitedSelector
    socket.socket.accept = accept
    mimetypes.init()
    for suffix in list(mimetypes.types_map):
        mimetypes.add_type("text/plain", suffix)
    main()
