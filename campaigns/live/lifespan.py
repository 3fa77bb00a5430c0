"""What starts and stops with the server process."""

import asyncio
import logging
import signal
import threading
from collections.abc import Callable
from types import FrameType

from django.db import connection

from campaigns.live.hub import Hub
from campaigns.live.streams import Receive, Send
from campaigns.server import traffic
from campaigns.storage import notify
from campaigns.web import warm_up


async def run(hub: Hub, receive: Receive, send: Send) -> None:
    await receive()  # The server is starting.
    loop = asyncio.get_running_loop()
    stop = threading.Event()

    def hear(message: str) -> None:
        loop.call_soon_threadsafe(hub.hear, message)

    notify.receivers.append(hear)
    if connection.vendor == "postgresql":
        threading.Thread(target=notify.listen, args=[stop], daemon=True).start()

    def begin_to_stop() -> None:
        traffic.stopping.set()
        # uvicorn would report each download that this cuts short as a fault.
        logging.getLogger("uvicorn.error").setLevel(logging.CRITICAL)
        hub.close()

    heartbeat = asyncio.create_task(hub.beat())
    # The server waits for open connections before it tells us to shut down, and streams never
    # end by themselves. So we listen for the signal as well.
    for number in (signal.SIGINT, signal.SIGTERM):
        _add_signal_handler(number, lambda: loop.call_soon_threadsafe(begin_to_stop))
    await send({"type": "lifespan.startup.complete"})
    threading.Thread(target=warm_up.compile_templates, daemon=True).start()
    await receive()  # The server is stopping.
    heartbeat.cancel()
    stop.set()
    notify.receivers.remove(hear)
    await send({"type": "lifespan.shutdown.complete"})


def _add_signal_handler(number: int, action: Callable[[], object]) -> None:
    previous = signal.getsignal(number)

    def handle(received: int, frame: FrameType | None) -> None:
        action()
        if callable(previous):
            previous(received, frame)

    signal.signal(number, handle)
