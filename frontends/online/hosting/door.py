"""The listening socket, its certificate, and the address that others know it by."""

import errno
import socket
import ssl
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from typing import Any

import ifaddr

from pokerdsl.frontends.online.invitation import EVERY_ADDRESS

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


def tls_from(certificate: Path | None, private_key: Path | None) -> ssl.SSLContext | None:
    if certificate is None:
        return None
    for file in filter(None, (certificate, private_key)):
        try:
            file.open("rb").close()
        except FileNotFoundError:
            raise ValueError(f"there is no file '{file}'") from None
        except OSError as problem:
            raise ValueError(f"cannot read '{file}': {str(problem.strerror).lower()}") from None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(certificate, private_key)
    except OSError as problem:
        key = private_key or "the same file"
        raise ValueError(
            f"cannot use the certificate in {certificate} with the private key in {key}: "
            f"both must be PEM, and belong together ({getattr(problem, 'reason', None) or problem.strerror})"
        ) from None
    return context


def reachable_as(host: str) -> str:
    """What others should connect to. For every address at once, that is this machine's on its network."""
    if host not in (EVERY_ADDRESS, "::"):
        return host
    found = (
        ip_address(each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    )
    usable = [each for each in found if not (each.is_loopback or each.is_link_local)]
    return str(usable[0]) if usable and host != "::" else socket.gethostname()
