"""A loopback relay between one device and the server, which can go silent as a phone's network does."""

import contextlib
import socket
import threading


class Line:
    """It stands in for the server: give it to a Device."""

    def __init__(self, server):
        self._server = server
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self._sockets = []
        self._dead = set()
        self._down = False
        self._deaf = False
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        """Open connections stay open and carry nothing. New ones are turned away."""
        self._down = True
        self._dead.update(self._sockets)

    def lose_answers(self):
        """Requests still reach the server, and nothing comes back."""
        self._deaf = True

    def mend(self):
        broken = list(self._sockets) if self._deaf else self._dead
        self._hang_up(broken)
        self._down = self._deaf = False

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._hang_up([self._listener, *self._sockets])

    def _hang_up(self, sockets):
        for each in list(sockets):
            with contextlib.suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                self._connect(self._listener.accept()[0])

    def _connect(self, near):
        try:
            if self._down:
                raise ConnectionRefusedError
            far = socket.create_connection(("127.0.0.1", self._server.port))
        except OSError:
            near.close()
            return
        self._sockets += [near, far]
        for ends in ((near, far, False), (far, near, True)):
            ends[0].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, target, answers):
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                if source not in self._dead and not (answers and self._deaf):
                    target.sendall(data)
        if source not in self._dead:
            self._hang_up([target])
