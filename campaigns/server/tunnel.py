"""The one tunnel by which remote players reach one campaign. Nothing about it is stored."""

import threading
import time
from contextlib import suppress
from contextvars import ContextVar
from enum import StrEnum

from django.conf import settings
from django.db import Error, connection

from campaigns.server import cloudflared, second_listener
from campaigns.storage import notify

# In seconds.
LONGEST_START = 180  # Where UDP is blocked, cloudflared can take 140 to give up on it.
CHECK_EVERY = 0.5
FAREWELL = 1  # Time for the remote phones to hear that their link has ended.


class State(StrEnum):
    MISSING = "missing"  # cloudflared is not installed.
    STARTING = "starting"
    ON = "on"
    RECONNECTING = "reconnecting"
    FAILED = "failed"  # It never came on.
    DIED = "died"


class Tunnel:
    def __init__(self, campaign_id: int) -> None:
        self.campaign_id = campaign_id
        self.state = State.STARTING
        self.origin = ""
        self.last_words = ""
        self.stopped = threading.Event()

    @property
    def is_running(self) -> bool:
        running = (State.STARTING, State.ON, State.RECONNECTING)
        return self.state in running and not self.stopped.is_set()

    @property
    def is_open(self) -> bool:
        return self.is_running and bool(self.origin)

    def run(self, program: str, port: int) -> None:
        try:
            for flags in (cloudflared.QUICK_FALLBACK, ()):
                with cloudflared.quick_tunnel(
                    program, f"http://127.0.0.1:{port}", flags
                ) as running:
                    self._watch(running)
                    self.last_words = running.last_words()
                    if not running.refused_a_flag():
                        break
        except OSError as error:
            self.last_words = str(error)
        finally:
            self._become(State.DIED if self.origin else State.FAILED)

    def _watch(self, running: cloudflared.Cloudflared) -> None:
        give_up_at = time.monotonic() + LONGEST_START
        in_dns_at = None
        while not self.stopped.wait(CHECK_EVERY):
            if running.has_ended():
                return
            if hostname := running.hostname():
                # A name that is looked up too soon is cached as missing for half an hour.
                in_dns_at = in_dns_at or time.monotonic() + settings.TUNNEL_DNS_WAIT
                if time.monotonic() >= in_dns_at:
                    self.origin = f"https://{hostname}"
                    self._become(State.ON)
            elif self.origin:
                self._become(State.RECONNECTING)
            elif time.monotonic() > give_up_at:
                return
        time.sleep(FAREWELL)

    def _become(self, state: State) -> None:
        if state == self.state or self.stopped.is_set():
            return
        self.state = state
        with suppress(Error):  # The next heartbeat tells the pages instead.
            _announce()
        connection.close()


current: Tunnel | None = None
# The tunnel by which the request in flight came, if it came by one.
of_request: ContextVar[Tunnel | None] = ContextVar("tunnel", default=None)

_lock = threading.Lock()
_changes = 0


def is_offered() -> bool:
    return second_listener.address is not None


def start(campaign_id: int) -> None:
    """Does nothing while a tunnel is running, so a double click keeps the link."""
    global current
    with _lock:
        if second_listener.address is None or (current and current.is_running):
            return
        current = Tunnel(campaign_id)
        if program := cloudflared.find():
            _, port = second_listener.address
            threading.Thread(target=current.run, args=[program, port], daemon=True).start()
        else:
            current.state = State.MISSING
    _announce()


def stop(campaign_id: int) -> None:
    global current
    with _lock:
        if current is None or current.campaign_id != campaign_id:
            return
        current.stopped.set()
        current = None
    _announce()


def stop_before_quitting() -> bool:
    """Wait for the remote phones to hear. Returns whether there was a link to end."""
    tunnel = current
    if tunnel is None or not tunnel.is_open:
        return False
    stop(tunnel.campaign_id)
    time.sleep(FAREWELL)
    return True


def open_origin(campaign_id: int) -> str:
    """Where a campaign's remote players can reach us now, if anywhere."""
    tunnel = current
    return tunnel.origin if tunnel and tunnel.is_open and tunnel.campaign_id == campaign_id else ""


def stamp() -> str:
    """A suffix for the stamp of the referee's pages, so that they refresh as the tunnel changes."""
    return f"T{_changes}" if _changes else ""


def _announce() -> None:
    global _changes
    with _lock:
        _changes += 1
    notify.send(notify.EVERYTHING)
