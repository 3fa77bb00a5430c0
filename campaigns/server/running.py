"""Running uvicorn: what Windows needs, and stopping cleanly however we are asked to."""

import asyncio
import signal
import socket
import sys
import threading
from types import FrameType

import uvicorn
from django.conf import settings
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.supervisors import Multiprocess

from campaigns.server import second_listener
from campaigns.server.reloading import Reloader

# select() on Windows fails beyond 512 sockets, and the loop has a few of its own.
WINDOWS_CONNECTIONS = 500

# Set when this process is the whole server, and not one that another supervises.
_serving_alone = threading.Event()


class LimitedConnections(HttpToolsProtocol):
    """Hangs up on one connection too many, before the loop watches it. A phone tries again."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if len(self.connections) > WINDOWS_CONNECTIONS:
            transport.abort()


def adapt(config: uvicorn.Config, platform: str) -> None:
    if platform == "win32":
        # The default loop closes the listening socket when a phone drops in mid-connect:
        # https://github.com/python/cpython/issues/93821
        config.loop = "asyncio:SelectorEventLoop"
        config.http = LimitedConnections


def run(config: uvicorn.Config, listener: socket.socket, *, reload: bool = False) -> None:
    adapt(config, sys.platform)
    if reload:
        Reloader(config, listener).run()
    elif config.workers > 1:
        Multiprocess(config, sockets=[listener]).run()
    else:
        server = uvicorn.Server(config)
        _stop_on_signals(server)
        sockets = [listener]
        if not settings.PUBLIC_URL:
            sockets.append(second_listener.listen())
        _serving_alone.set()
        server.run(sockets=sockets)


def stop() -> bool:
    """Stop as Ctrl-C does, after the requests in flight. Returns False if this process cannot."""
    if not _serving_alone.is_set():
        return False
    # Not os.kill, which on Windows ends the process without running its handlers.
    signal.raise_signal(signal.SIGTERM)
    return True


def _stop_on_signals(server: uvicorn.Server) -> None:
    """uvicorn raises its signal again after it stops, which would kill us before the last save."""

    def finish(number: int, frame: FrameType | None) -> None:
        server.should_exit = True

    def hang_up(number: int, frame: FrameType | None) -> None:
        signal.raise_signal(signal.SIGTERM)

    signal.signal(signal.SIGINT, finish)
    signal.signal(signal.SIGTERM, finish)
    if sys.platform == "win32":
        signal.signal(signal.SIGBREAK, finish)
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # Under nohup, we carry on.
        signal.signal(signal.SIGHUP, hang_up)
