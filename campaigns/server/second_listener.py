"""The socket on loopback at which a tunnel's requests arrive.

It is held for as long as Jumpsick runs, so a tunnel can never lead to another program's port.
"""

import socket
from typing import Any

# None when hosted, with several workers, or under --dev, whose tracebacks must not be public.
address: tuple[str, int] | None = None


def listen() -> socket.socket:
    global address
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    address = listener.getsockname()
    return listener


def received(scope: dict[str, Any]) -> bool:
    """Whether a request came in on this socket. One whose socket is unknown counts as remote."""
    return address is not None and tuple(scope.get("server") or address) == address
