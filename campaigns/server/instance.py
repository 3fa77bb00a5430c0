"""One Jumpsick to a data folder. A second start finds the first by its lock.

The system frees the lock when its process ends, however it ends, so it is never stale.
"""

import atexit
import time
from contextlib import suppress
from functools import cache

import msgspec
from django.conf import settings
from django.core.management import CommandError
from filelock import FileLock, Timeout

from campaigns import __version__

LOCK_FILE = "running.lock"
RECORD_FILE = "running.json"  # Apart from the lock, because Windows may not let us read that.
TIMEOUT = 60  # Seconds to wait for a Jumpsick that is starting or stopping.


class Instance(msgspec.Struct):
    version: str
    origin: str
    hosted: bool


def claim() -> bool:
    """Take the data folder for the rest of this process's life, unless another has it."""
    try:
        _lock().acquire(blocking=False)
    except Timeout:
        return False
    # These run last to first, so the lock outlasts the last backup.
    atexit.register(_lock().release)
    withdraw()  # A Jumpsick that was killed left its record.
    return True


def claim_or_find() -> Instance | None:
    """Take the data folder, or else return the Jumpsick that is serving from it."""
    deadline = time.monotonic() + TIMEOUT
    while not claim():
        if other := _recorded():
            return other
        if time.monotonic() > deadline:
            raise CommandError(
                f"Another Jumpsick is still starting or stopping in {settings.DATA_DIR}. "
                "Look at its window, and then try again."
            )
        time.sleep(0.1)
    return None


def record(origin: str) -> None:
    """Tell a second start, `signin` and `restore` where this Jumpsick is serving."""
    _write(msgspec.json.encode(Instance(__version__, origin, hosted=bool(settings.PUBLIC_URL))))


def withdraw() -> None:
    _write(b"")


@cache
def _lock() -> FileLock:
    return FileLock(settings.DATA_DIR / LOCK_FILE, mode=0o600)


def _recorded() -> Instance | None:
    try:
        return msgspec.json.decode((settings.DATA_DIR / RECORD_FILE).read_bytes(), type=Instance)
    except (OSError, msgspec.DecodeError):  # It is missing, empty or half written.
        return None


def _write(content: bytes) -> None:
    if not _lock().is_locked:  # Another process owns the record.
        return
    file = settings.DATA_DIR / RECORD_FILE
    with suppress(OSError):  # A full disk must not keep a game from being read.
        file.touch(mode=0o600)
        file.write_bytes(content)
