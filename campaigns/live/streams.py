"""Server-sent events, held outside Django so that a stream needs no thread and no connection.

An ordinary view decides who may listen, and answers with a ticket. This layer takes the ticket
off the response and keeps the connection.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, NamedTuple

import msgspec

from campaigns.live.hub import Hub, Listener

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[dict[str, Any], Receive, Send], Awaitable[None]]

TICKET = "x-stream-ticket"
# When the Wi-Fi returns, every phone asks at once, and each request in Django is a thread.
AUTHORISING_AT_ONCE = 4


class Ticket(NamedTuple):
    campaign: int
    code: str  # Blank for the referee.
    seen: str  # The version that the page is showing.
    counted: bool  # Whether it adds to the referee's count of phones.
    origin: str  # The tunnel's origin, if the request came through one. Otherwise blank.

    def as_header(self) -> dict[str, str]:
        return {TICKET: msgspec.json.encode(self).decode()}


class Streams:
    def __init__(self, app: App, hub: Hub, is_stream: Callable[[str], bool]) -> None:
        self.app = app
        self.hub = hub
        self.is_stream = is_stream
        self.authorising = asyncio.Semaphore(AUTHORISING_AT_ONCE)

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        if scope["method"] == "HEAD" or not self.is_stream(scope["path"]):
            await self.app(scope, receive, send)
            return
        ticket_headers: dict[bytes, bytes] = {}

        async def intercept(message: Message) -> None:
            headers = {name.lower(): value for name, value in message.get("headers", ())}
            if TICKET.encode() in headers:
                ticket_headers.update(headers)
            elif not ticket_headers:  # The view refused, so its answer goes out as it is.
                await send(message)

        async with self.authorising:
            await self.app(scope, receive, intercept)
        if ticket_headers:
            await self._keep_open(ticket_headers, receive, send)

    async def _keep_open(self, headers: dict[bytes, bytes], receive: Receive, send: Send) -> None:
        ticket = msgspec.json.decode(headers.pop(TICKET.encode()), type=Ticket)
        del headers[b"content-length"]
        headers[b"x-accel-buffering"] = b"no"  # Otherwise nginx delays each message.
        await send({"type": "http.response.start", "status": 200, "headers": list(headers.items())})
        listener = Listener(ticket.code, ticket.seen, ticket.counted, ticket.origin)
        hung_up = asyncio.ensure_future(receive())
        hung_up.add_done_callback(lambda _: listener.close())
        self.hub.join(ticket.campaign, listener)
        try:
            while True:
                body = await listener.next()
                if not body:
                    break
                await send({"type": "http.response.body", "body": body, "more_body": True})
            await send({"type": "http.response.body", "body": b""})
        finally:
            hung_up.cancel()
            self.hub.leave(ticket.campaign, listener)
