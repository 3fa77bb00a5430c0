"""Noticing that another program is using the SQLite database, whatever its release or port."""

import sqlite3
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from campaigns.storage import backups

TIMEOUT = 2  # Seconds.


def refuse() -> None:
    """For use before upgrading or replacing the database, which would break an older Jumpsick."""
    if _is_open_elsewhere() or _old_address_answers():
        raise CommandError(
            "An older Jumpsick, or another program, is using your campaigns, so nothing was "
            "changed. Stop it first, with Ctrl-C in its window, and then try again."
        )


def old_address_file() -> Path:
    """Releases up to 0.3.0 wrote here where they were serving."""
    return settings.DATA_DIR / "address"


def _is_open_elsewhere() -> bool:
    """Since 0.2.0 a server keeps a connection open, which makes an exclusive lock fail."""
    if not backups.database().exists():
        return False
    connection.close()  # Our own would count too.
    try:
        with closing(sqlite3.connect(backups.database(), timeout=TIMEOUT)) as db:
            db.execute("PRAGMA locking_mode=EXCLUSIVE")
            db.execute("BEGIN EXCLUSIVE")
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def _old_address_answers() -> bool:
    """Detects release 0.1.0, which keeps no connection open between requests."""
    try:
        address = urlsplit(old_address_file().read_text("utf-8")).netloc
        with closing(HTTPConnection(address, timeout=TIMEOUT)) as server:
            server.request("GET", "/healthz")
            return server.getresponse().read(3) == b"ok"
    except (OSError, HTTPException, ValueError):
        return False
