"""Keeping the SQLite file and its automatic backups up to date while the server runs."""

import atexit
import logging
import sqlite3
import threading
import time
from contextlib import closing, suppress

from campaigns.storage import backups, checkpoints, links
from campaigns.storage.diagnosis import diagnose

INTERVAL = 60  # Seconds.
LINK_INTERVAL = 0.2  # Seconds between looks at the players' links.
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
    # Closing the last connection makes a checkpoint. Keeping one open spares each request that.
    with closing(backups.connect()) as db:
        db.execute("PRAGMA schema_version").fetchone()  # A connection counts only once it has read.
        while not stop.is_set():
            saved_links = links.read(backups.database())
            _save()
            _wait_until_due(stop, saved_links)
        _save(stopping=True)


def _wait_until_due(stop: threading.Event, saved: dict[links.Key, links.Link] | None) -> None:
    """A changed link is backed up at once, or restoring after damage could revive the old one.

    It looks at the database rather than being told, because another process may change a link.
    """
    due = time.monotonic() + INTERVAL
    while time.monotonic() < due and not stop.wait(LINK_INTERVAL):
        present = links.read(backups.database())
        if links.differ(saved, present):
            return
        saved = present or saved


def _save(*, stopping: bool = False) -> None:
    """Bring the backups up to date, and then move the write-ahead log into the one file."""
    try:
        backups.refresh()
    except (sqlite3.Error, OSError) as error:
        logger.error("No backup was made. %s", diagnose(error) or error)
        links.set_stale_backup_aside()
    complete = False
    with suppress(sqlite3.Error):  # Nothing is lost: the log is kept until a checkpoint succeeds.
        complete = checkpoints.checkpoint()
    if stopping and not complete:
        # The backups may lack the latest play too, as they do on a full disk.
        logger.error(
            "Your play is saved, but some of it is in %s-wal. Do not delete that file. To copy "
            "your campaigns, copy the whole folder.",
            backups.database(),
        )
