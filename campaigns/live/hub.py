"""Who is listening to each campaign in this process, and what each is still owed."""

import asyncio
import logging
import secrets
import time
from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from django.db import connection

from campaigns.live import phone
from campaigns.models import Campaign
from campaigns.server import notify

HEARTBEAT = 10  # Seconds. A page that hears nothing for much longer says that it is out of date.

T = TypeVar("T")
logger = logging.getLogger(__name__)


def event(name: str, data: object) -> bytes:
    return f"event: {name}\ndata: {data}\n\n".encode()


class Listener:
    def __init__(self, code: str, seen: str, counted: bool) -> None:
        self.code, self.seen, self.counted = code, seen, counted
        # Every message is a whole state, so a slow phone needs only the newest of each kind.
        self.owed = {"ping": event("ping", "")}
        self.woken = asyncio.Event()
        self.closed = False

    def post(self, kind: str, message: bytes) -> None:
        self.owed[kind] = message
        self.woken.set()

    def close(self) -> None:
        self.closed = True
        self.woken.set()

    async def next(self) -> bytes:
        """What is owed, or nothing once the stream is over."""
        if not self.owed and not self.closed:
            await self.woken.wait()
        self.woken.clear()
        owed, self.owed = self.owed, {}
        return b"".join(owed.values())


class Snapshot(NamedTuple):
    code: str  # Blank while the link is off.
    stamp: str
    front: phone.Front | None


class Hub:
    def __init__(self) -> None:
        self.rooms: dict[int, set[Listener]] = {}
        self.refreshing: dict[int, asyncio.Task[None]] = {}
        self.stale: set[int] = set()
        # Processes tell each other how many phones they hold: campaign, process, (count, when).
        self.name = secrets.token_hex(4)
        self.phones: defaultdict[int, dict[str, tuple[int, float]]] = defaultdict(dict)
        self.closing = False

    def join(self, campaign: int, listener: Listener) -> None:
        self.rooms.setdefault(campaign, set()).add(listener)
        if self.closing:
            listener.close()
        if not listener.code:
            self._show_count(campaign)
        self._refresh(campaign)

    def leave(self, campaign: int, listener: Listener) -> None:
        self.rooms[campaign].discard(listener)
        if not self.rooms[campaign]:
            del self.rooms[campaign]
        if listener.counted:
            self._refresh(campaign)

    def hear(self, message: str) -> None:
        match message.split():
            case ["changed", which]:
                for campaign in self.rooms:
                    if which in ("*", str(campaign)):
                        self._refresh(campaign)
            case ["phones", campaign_id, process, count]:
                self.phones[int(campaign_id)][process] = int(count), time.monotonic()
                self._show_count(int(campaign_id))

    def close(self) -> None:
        self.closing = True
        for room in self.rooms.values():
            for listener in room:
                listener.close()

    async def beat(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT)
            for campaign, room in self.rooms.items():
                for listener in room:
                    listener.post("ping", event("ping", ""))
                self._show_count(campaign)
                self._refresh(campaign)  # Also catches a change made by a command.

    def _refresh(self, campaign: int) -> None:
        self.stale.add(campaign)
        if campaign not in self.refreshing and not self.closing:
            self.refreshing[campaign] = asyncio.create_task(self._catch_up(campaign))

    async def _catch_up(self, campaign: int) -> None:
        while campaign in self.stale and not self.closing:
            self.stale.discard(campaign)
            try:
                await self._deliver(campaign)
            except Exception:
                logger.exception("A live update failed, and will be tried again.")
        del self.refreshing[campaign]

    async def _deliver(self, campaign: int) -> None:
        # Those who join meanwhile wait a round: this snapshot may be older than their link.
        listeners = list(self.rooms.get(campaign, ()))
        for_phones = any(listener.code for listener in listeners)
        now = await _in_thread(lambda: _snapshot(campaign, for_phones))
        page = event("page", f"{now.front.digest} {now.front.html}") if now.front else b""
        for listener in listeners:
            if not listener.code:
                version, message = now.stamp, event("stamp", now.stamp)
            elif listener.code == now.code and now.front:
                version, message = now.front.digest, page
            else:
                listener.post("change", event("gone", ""))
                listener.close()
                continue
            if listener.seen != version:
                listener.seen = version
                listener.post("change", message)
        count = sum(listener.counted and not listener.closed for listener in listeners)
        told, when = self.phones[campaign].get(self.name, (0, 0.0))
        if count != told or (count and time.monotonic() - when > HEARTBEAT / 2):
            await _in_thread(lambda: notify.send(f"phones {campaign} {self.name} {count}"))

    def _show_count(self, campaign: int) -> None:
        fresh = time.monotonic() - 3 * HEARTBEAT
        total = sum(count for count, when in self.phones[campaign].values() if when > fresh)
        for listener in self.rooms.get(campaign, ()):
            if not listener.code:
                listener.post("phones", event("phones", total))


def _snapshot(campaign_id: int, for_phones: bool) -> Snapshot:
    campaign = Campaign.objects.filter(pk=campaign_id, in_bin=False).first()
    if campaign is None or not campaign.link_on:
        return Snapshot("", campaign.stamp if campaign else "gone", None)
    return Snapshot(campaign.code, campaign.stamp, phone.front(campaign) if for_phones else None)


async def _in_thread(work: Callable[[], T]) -> T:
    def tidily() -> T:
        try:
            return work()
        finally:
            connection.close()

    return await asyncio.to_thread(tidily)
