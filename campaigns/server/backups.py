"""Backups of the SQLite database, taken while it is in use."""

import logging
import sqlite3
import threading
from contextlib import closing
from datetime import datetime
from pathlib import Path

from django.conf import settings

from campaigns.server.diagnosis import diagnose

DAILY_KEPT = 7
logger = logging.getLogger(__name__)


def database() -> Path:
    return Path(settings.DATABASES["default"]["NAME"])


def folder() -> Path:
    return settings.DATA_DIR / "backups"


def listed() -> list[Path]:
    """Oldest first: names begin with the date and time."""
    return sorted(folder().glob("*.sqlite3"))


def new_path(reason: str, suffix: str = "sqlite3") -> Path:
    folder().mkdir(mode=0o700, exist_ok=True)
    return folder() / f"{datetime.now():%Y-%m-%d-%H%M%S-%f}-{reason}.{suffix}"


def take(reason: str) -> Path:
    """Only a complete and sound copy ever gets a backup's name."""
    path = new_path(reason)
    draft = path.with_suffix(".part")
    try:
        draft.touch(mode=0o600)
        copy(database(), draft)
        with closing(sqlite3.connect(draft)) as link:
            link.execute("PRAGMA journal_mode=DELETE")  # One file, wherever it is carried.
        verify(draft)
        return draft.rename(path)
    finally:
        draft.unlink(missing_ok=True)


def copy(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


def verify(path: Path) -> None:
    with closing(sqlite3.connect(path)) as link:
        if link.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            error = sqlite3.DatabaseError("database disk image is malformed")
            error.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
            raise error


def take_daily() -> None:
    dailies = [path for path in listed() if path.stem.endswith("-daily")]
    if not any(path.name.startswith(f"{datetime.now():%Y-%m-%d}") for path in dailies):
        for old in [*dailies, take("daily")][:-DAILY_KEPT]:
            old.unlink()


def keep_daily(stop: threading.Event) -> None:
    """While the server runs. The idle connection spares each request a checkpoint of the log."""
    with closing(sqlite3.connect(database())) as idle:
        idle.execute("PRAGMA schema_version").fetchall()
        while not stop.is_set():
            try:
                take_daily()
            except (sqlite3.Error, OSError) as error:
                logger.error("Today’s backup was not made. %s", diagnose(error) or error)
            stop.wait(600)
