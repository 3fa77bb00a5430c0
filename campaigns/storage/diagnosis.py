"""What a storage error means, and the way out of it."""

import errno
import sqlite3

from django.conf import settings
from django.db import InterfaceError, OperationalError

NO_ROOM = (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)
NOT_WRITABLE = (errno.EACCES, errno.EROFS)
POSTGRES_LOCK_TIMEOUT = "55P03"


def diagnose(error: BaseException) -> str:
    """Advice for the referee, or nothing if this is not an error that we know."""
    cause = error.__cause__ or error
    folder = settings.DATA_DIR
    code = _sqlite_code(cause)
    number = getattr(cause, "errno", None)
    if code == sqlite3.SQLITE_BUSY or getattr(cause, "sqlstate", "") == POSTGRES_LOCK_TIMEOUT:
        return (
            "The database is busy, so nothing was saved. A large campaign may be being restored or "
            "downloaded, or another program may have the database open. Try again in a moment."
        )
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR) or number in NO_ROOM:
        return (
            f"The disk that holds {folder} is full or failing, so this was not saved. Free some "
            "space and try again: everything before it is safe."
        )
    if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN) or number in NOT_WRITABLE:
        return (
            f"The data folder {folder} is read-only. Make it and its files writable, or copy it "
            "elsewhere and set JUMPSICK_DATA_DIR to the copy."
        )
    if is_damage(cause):
        return (
            f"The database in {folder} is damaged. Stop Jumpsick and run `{command()} restore` to "
            "choose a backup. The damaged file will be kept."
        )
    if not code and isinstance(error, OperationalError | InterfaceError):
        return "The database server is not answering. Check that it is running, then try again."
    return ""


def is_damage(error: BaseException) -> bool:
    return _sqlite_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _sqlite_code(error: BaseException) -> int:
    """SQLite's primary error code (the low byte), or 0 if the error is not SQLite's."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def command() -> str:
    """What this user types to run Jumpsick."""
    if settings.ASSETS == settings.PACKAGE:
        return "jumpsick"
    return "python start.py"
