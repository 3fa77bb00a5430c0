"""Long work gives way to the requests that someone is waiting for.

Python runs one thread at a time. Beside a busy thread, a click would wait for its turn again after
every query, and take many times as long.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

# After waiting LONGEST_WAIT, long work runs for TURN however busy the server is. In seconds.
TURN = 0.02
LONGEST_WAIT = 0.3


class Stopped(Exception):
    """Some long work is no longer wanted, or the server is stopping."""


@dataclass
class LongWork:
    unwanted: threading.Event | None
    turn_ends: float = 0


stopping = threading.Event()

_changed = threading.Condition()
_in_flight: set[object] = set()
_this_request: ContextVar[object] = ContextVar("this_request", default=None)
_this_work: ContextVar[LongWork | None] = ContextVar("this_work", default=None)


@contextmanager
def request() -> Iterator[None]:
    """Long work waits while anything is inside this."""
    ticket = object()
    _this_request.set(ticket)
    with _changed:
        _in_flight.add(ticket)
    try:
        yield
    finally:
        step_aside()


def step_aside() -> None:
    """Stop counting the current request as one that long work must wait for."""
    with _changed:
        _in_flight.discard(_this_request.get())
        _changed.notify_all()


@contextmanager
def long_work(unwanted: threading.Event | None = None) -> Iterator[None]:
    step_aside()
    outside = _this_work.set(LongWork(unwanted))
    try:
        yield
    finally:
        _this_work.reset(outside)


def give_way() -> None:
    """Call between steps of long work, to wait for requests. Never in a writing transaction."""
    work = _this_work.get()
    if work is None:
        return
    if stopping.is_set() or (work.unwanted and work.unwanted.is_set()):
        raise Stopped
    if not _in_flight or time.monotonic() < work.turn_ends:
        return
    if not wait_for_requests(LONGEST_WAIT):
        work.turn_ends = time.monotonic() + TURN


def wait_for_requests(seconds: float) -> bool:
    """Wait until no request is in flight. Returns False if the time ran out first."""
    with _changed:
        return _changed.wait_for(lambda: not _in_flight, seconds)
