"""Who is listening to each campaign in this process, and what each has yet to be sent."""

import asyncio
import logging
import secrets
import time
from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from django.conf import settings
from django.db import connection

from campaigns.models import Campaign
from campaigns.screens.phone import pushed_page
from campaigns.server import traffic, tunnel
from campaigns.storage import notify

HEARTBEAT = 10  # Seconds. A page that hears nothing for much longer says that it is out of date.
# Rendering the phones' page during the referee's request would slow it, and gain nothing.
CLICK_FIRST = 0.02  # The most seconds that an update waits for that request.

T = TypeVar("T")
logger = logging.getLogger(__name__)


def event(name: str, data: object) -> bytes:
    return f"event: {name}\ndata: {data}\n\n".encode()


def ping() -> bytes:
    """Carries the versioned static URL, so that an open page notices an upgrade."""
    return event("ping", settings.STATIC_URL)


def page_event(front: pushed_page.PushedPage) -> bytes:
    return event("page", f"{front.digest} {front.html}")


class Listener:
    def __init__(self, code: str, seen: str, counted: bool, origin: str) -> None:
        self.code = code  # Blank for the referee.
        self.seen = seen
        self.counted = counted
        self.origin = origin  # Blank unless it came by a tunnel.
        # Every message is a whole state, so a slow phone needs only the newest of each kind.
        self.unsent = {"ping": ping()}
        self.woken = asyncio.Event()
        self.closed = False
        self.is_new = True

    @property
    def is_referee(self) -> bool:
        return not self.code

    def post(self, kind: str, message: bytes) -> None:
        self.unsent[kind] = message
        self.woken.set()

    def post_change(self, version: str, message: bytes) -> None:
        if version != self.seen:
            self.seen = version
            if self.is_new and not self.is_referee:  # So it skips the dice animation.
                self.post("missed", event("missed", ""))
            self.post("change", message)
        self.is_new = False

    def close(self) -> None:
        self.closed = True
        self.woken.set()

    async def next(self) -> bytes:
        """The unsent messages, or nothing once the stream is over."""
        if not self.unsent and not self.closed:
            await self.woken.wait()
        self.woken.clear()
        messages = b"".join(self.unsent.values())
        self.unsent.clear()
        return messages


class Snapshot(NamedTuple):
    code: str  # Blank while the link is off.
    stamp: str
    front: pushed_page.PushedPage | None


class PhoneCount(NamedTuple):
    phones: int
    reported_at: float


class Hub:
    def __init__(self) -> None:
        self.listeners: dict[int, set[Listener]] = {}
        self.refreshing: dict[int, asyncio.Task[None]] = {}
        self.stale: set[int] = set()
        # Processes tell each other how many phones they hold. The keys are campaign, then process.
        self.process_name = secrets.token_hex(4)
        self.phones: defaultdict[int, dict[str, PhoneCount]] = defaultdict(dict)
        self.closing = False

    def join(self, campaign: int, listener: Listener) -> None:
        self.listeners.setdefault(campaign, set()).add(listener)
        if self.closing:
            listener.close()
        if listener.is_referee:
            self._show_count(campaign)
        self._refresh(campaign)

    def leave(self, campaign: int, listener: Listener) -> None:
        self.listeners[campaign].discard(listener)
        if not self.listeners[campaign]:
            del self.listeners[campaign]
        if listener.counted:
            self._refresh(campaign)

    def hear(self, message: str) -> None:
        match message.split():
            case ["changed", which]:
                for campaign in self.listeners:
                    if which in ("*", str(campaign)):
                        self._refresh(campaign)
            case ["phones", campaign_id, process, count]:
                self.phones[int(campaign_id)][process] = PhoneCount(int(count), time.monotonic())
                self._show_count(int(campaign_id))

    def close(self) -> None:
        self.closing = True
        for listeners in self.listeners.values():
            for listener in listeners:
                listener.close()

    async def beat(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT)
            for campaign, listeners in self.listeners.items():
                for listener in listeners:
                    listener.post("ping", ping())
                self._show_count(campaign)
                self._refresh(campaign)  # Also catches a change made by a command.

    def _refresh(self, campaign: int) -> None:
        self.stale.add(campaign)
        if campaign not in self.refreshing and not self.closing:
            self.refreshing[campaign] = asyncio.create_task(self._catch_up(campaign))

    async def _catch_up(self, campaign: int) -> None:
        while campaign in self.stale and not self.closing:
            await asyncio.to_thread(traffic.wait_for_requests, CLICK_FIRST)
            self.stale.discard(campaign)
            try:
                await self._deliver(campaign)
            except Exception:
                logger.exception("A live update failed, and will be tried again.")
        del self.refreshing[campaign]

    async def _deliver(self, campaign: int) -> None:
        # Listeners who join during the await get the next pass, as this snapshot may predate them.
        listeners = list(self.listeners.get(campaign, ()))
        for_phones = any(listener.code for listener in listeners)
        snapshot = await _in_thread(lambda: _snapshot(campaign, for_phones))
        front = snapshot.front
        page = b""
        if front:
            page = page_event(front)
        stamp = snapshot.stamp + tunnel.stamp()
        origins = ("", tunnel.open_origin(campaign))
        for listener in listeners:
            if listener.is_referee:
                listener.post_change(stamp, event("stamp", stamp))
            elif front and listener.code == snapshot.code and listener.origin in origins:
                listener.post_change(front.digest, page)
            else:  # Their link was replaced or turned off, or their tunnel was stopped.
                listener.post("change", event("gone", ""))
                listener.close()
        await self._report_count(campaign, listeners)

    async def _report_count(self, campaign: int, listeners: list[Listener]) -> None:
        count = len([each for each in listeners if each.counted and not each.closed])
        last = self.phones[campaign].get(self.process_name, PhoneCount(0, 0.0))
        # A count is repeated because it expires, so that a dead process's phones drop out.
        needs_repeating = count > 0 and time.monotonic() - last.reported_at > HEARTBEAT / 2
        if count != last.phones or needs_repeating:
            await _in_thread(lambda: notify.send(f"phones {campaign} {self.process_name} {count}"))

    def _show_count(self, campaign: int) -> None:
        oldest = time.monotonic() - 3 * HEARTBEAT
        counts = self.phones[campaign].values()
        total = sum(count.phones for count in counts if count.reported_at > oldest)
        for listener in self.listeners.get(campaign, ()):
            if listener.is_referee:
                listener.post("phones", event("phones", total))


def _snapshot(campaign_id: int, for_phones: bool) -> Snapshot:
    campaign = Campaign.objects.filter(pk=campaign_id, in_bin=False).first()
    if campaign is None:
        return Snapshot("", "gone", None)
    if not campaign.link_on:
        return Snapshot("", campaign.page_stamp, None)
    if not for_phones:
        return Snapshot(campaign.code, campaign.page_stamp, None)
    return Snapshot(campaign.code, campaign.page_stamp, pushed_page.front(campaign))


async def _in_thread(work: Callable[[], T]) -> T:
    def work_and_disconnect() -> T:
        try:
            return work()
        finally:
            connection.close()

    with traffic.request():
        return await asyncio.to_thread(work_and_disconnect)
