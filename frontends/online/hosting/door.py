"""The listening socket."""

import errno
import socket
from contextlib import suppress
from typing import Any

MOST_STRANGERS = 64
"""Connections that no table has let in. One more pushes out the oldest."""
_SEND_BUFFER = 1 << 16


class Door(socket.socket):
    """It counts strangers from before any handshake, or they could use up the descriptors that saving needs."""

    def __init__(self, host: str, port: int) -> None:
        try:
            family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
            super().__init__(fileno=socket.create_server((address[0], port), family=family).detach())
        except (OSError, UnicodeError) as problem:
            why = (getattr(problem, "strerror", None) or str(problem)).partition(" (")[0].lower()
            if getattr(problem, "errno", None) == errno.EADDRINUSE:
                why = "something else is using it, perhaps this very table"
            raise ValueError(f"cannot listen on port {port} of {host}: {why}") from None
        self.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
        self._strangers: dict[object, socket.socket] = {}

    def accept(self) -> tuple[socket.socket, Any]:
        connection, address = super().accept()
        self._strangers = {place: each for place, each in self._strangers.items() if each.fileno() >= 0}
        self._strangers[address] = connection
        if len(self._strangers) > MOST_STRANGERS:
            with suppress(OSError):
                self._strangers.pop(next(iter(self._strangers))).shutdown(socket.SHUT_RDWR)
        return connection, address

    def let_in(self, address: object) -> None:
        self._strangers.pop(address, None)
