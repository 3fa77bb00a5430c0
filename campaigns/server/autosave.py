"""Keeping the SQLite file and its automatic backups up to date while the server runs."""

import atexit
import logging
import sqlite3
import threading
from contextlib import closing

from django.conf import settings

from campaigns.server import backups
from campaigns.server.diagnosis import diagnose

INTERVAL = 60  # Seconds.
logger = logging.getLogger(__name__)


def start() -> None:
    stop = threading.Event()
    thread = threading.Thread(target=run, args=[stop], daemon=True)
    thread.start()

    def finish() -> None:
        stop.set()
        thread.join()

    # Python calls this after the last request's thread has ended, so no write can follow it.
    atexit.register(finish)


def run(stop: threading.Event) -> None:
    # An open connection spares each request a checkpoint of the write-ahead log.
    with closing(sqlite3.connect(backups.database(), timeout=settings.LOCK_WAIT)) as db:
        _save(db, "PASSIVE")
        while not stop.wait(INTERVAL):
            _save(db, "PASSIVE")
        _save(db, "TRUNCATE")


def _save(db: sqlite3.Connection, checkpoint_mode: str) -> None:
    """Move the write-ahead log into the one file, and then back that up."""
    try:
        blocked, _, _ = db.execute(f"PRAGMA wal_checkpoint({checkpoint_mode})").fetchone()
        if blocked and checkpoint_mode == "TRUNCATE":
            logger.error("Another program is using the database. Copy a backup, not that file.")
        backups.refresh()
    except (sqlite3.Error, OSError) as error:
        logger.error("No backup was made. %s", diagnose(error) or error)
