"""Opening the port. That is done before the link is printed, so that the link works at once."""

import errno
import socket
import sys

from django.conf import settings
from django.core.management import CommandError

from campaigns.server import addresses
from campaigns.storage.diagnosis import command

DEFAULT = 8420
# Windows sets ports aside in blocks, for Hyper-V, WSL or Docker, so some are far from the rest.
TRIED = [port for first in (DEFAULT, 18420, 28420) for port in range(first, first + 10)]


def listen(host: str, port: int | None) -> socket.socket:
    """Listen on the port asked for. With none, a laptop takes the first that is free."""
    if port is not None:
        choices = [port]
    elif settings.PUBLIC_URL:  # Its proxy knows only the one port.
        choices = [DEFAULT]
    else:
        choices = TRIED
    for choice in choices:
        try:
            return _open(host, choice)
        except (OSError, OverflowError) as error:
            if not _is_busy(error):
                raise CommandError(f"Cannot listen on {host}, port {choice}: {error}") from error
    raise CommandError(
        f"Port {choices[0]} is busy. Stop the program that has it, or try "
        f"`{command()} serve --port {choices[-1] + 1}`."
    )


def origin(host: str, port: int) -> str:
    """Where a browser on this machine finds that listener."""
    if host in addresses.EVERYWHERE:
        host = "127.0.0.1"
    elif ":" in host:
        host = f"[{host}]"
    return f"http://{host}:{port}"


def _open(host: str, port: int) -> socket.socket:
    if host in addresses.EVERYWHERE:
        # Windows and macOS would let us share the port with a program that has it on loopback
        # alone, and the referee's link would then lead to that program.
        socket.create_server(("127.0.0.1", port)).close()
    if ":" in host:
        family = socket.AF_INET6
    else:
        family = socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()  # The links that we give out are IPv4.
    listener = socket.create_server((host, port), family=family, backlog=2048, dualstack_ipv6=both)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _is_busy(error: Exception) -> bool:
    number = getattr(error, "errno", None)
    # On Windows, that error means a port that is set aside, or that another program has alone.
    return number == errno.EADDRINUSE or (number == errno.EACCES and sys.platform == "win32")
