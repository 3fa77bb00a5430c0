"""Backups of the SQLite database, taken while it is in use.

The computer's date can be wrong, so it only names a backup. Each is numbered as it is taken, and
the numbers put them in order.
"""

import secrets
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from django.conf import settings

DAILY_KEPT = 7
CURRENT = "current.sqlite3"
DATE_FORMAT = "%Y-%m-%d-%H%M%S-%f"


class SavedCampaign(NamedTuple):
    name: str
    played_at: str | None  # In UTC, to the minute.
    in_bin: bool


def database() -> Path:
    return Path(settings.DATABASES["default"]["NAME"])


def connect() -> sqlite3.Connection:
    """A connection to the database that may write. checkpoints.py says why it needs the pragma."""
    db = sqlite3.connect(database(), timeout=settings.LOCK_WAIT)
    db.execute("PRAGMA wal_autocheckpoint=0")
    return db


def folder() -> Path:
    return settings.DATA_DIR / "backups"


def listed() -> list[Path]:
    return newest_first(folder().glob("*.sqlite3"))


def newest_first(paths: Iterable[Path]) -> list[Path]:
    """By number. Backups from 0.3.0 or earlier have none: current first, then by most events."""

    def order(path: Path) -> tuple[int, bool, int, str]:
        return number_of(path), path.name == CURRENT, _events_ever(path), path.name

    return sorted(paths, key=order, reverse=True)


def with_latest_play(candidates: list[Path]) -> Path | None:
    """Of these backups, newest first, the one to restore.

    A game's state is dated by the first backup that held it. So an old backup that was restored and
    backed up again is not mistaken for the newest.
    """
    newest_with: dict[tuple[Any, ...], Path] = {}
    for backup in reversed(candidates):
        times = read(backup, "SELECT played_at FROM campaigns_campaign WHERE head > 0 ORDER BY id")
        play = (_events_ever(backup), *times)
        newest_with[play] = backup  # A key keeps the place at which it was first added.
    return next(reversed(newest_with.values()), None)


def number_of(backup: Path) -> int:
    """`application_id` is a number in a file's header, which SQLite leaves to applications."""
    return _read_number(backup, "PRAGMA application_id")


def _events_ever(path: Path) -> int:
    """Undoing an event or deleting a campaign does not lower this."""
    return _read_number(path, "SELECT seq FROM sqlite_sequence WHERE name = 'campaigns_event'")


def new_path(reason: str, suffix: str = "sqlite3") -> Path:
    folder().mkdir(mode=0o700, exist_ok=True)
    return folder() / f"{datetime.now():{DATE_FORMAT}}-{reason}.{suffix}"


def take(reason: str) -> Path:
    with _draft() as draft:
        return draft.replace(new_path(reason))


@contextmanager
def temporary_copy(source: Path) -> Iterator[Path]:
    draft = new_path("draft", "part")
    try:
        draft.touch(mode=0o600)
        copy(source, draft)
        yield draft
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def _draft() -> Iterator[Path]:
    """Only a complete and sound copy ever gets a backup's name."""
    with temporary_copy(database()) as draft:
        highest = max(map(number_of, folder().glob("*.sqlite3")), default=0)
        with closing(sqlite3.connect(draft)) as db:
            db.execute("PRAGMA journal_mode=DELETE")  # One file, so that it can be copied alone.
            db.execute(f"PRAGMA application_id = {highest + 1}")
        verify(draft)
        yield draft


def copy(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


def verify(path: Path) -> None:
    with closing(sqlite3.connect(path)) as db:
        if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            error = sqlite3.DatabaseError("database disk image is malformed")
            error.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
            raise error


def campaigns_in(path: Path) -> list[SavedCampaign]:
    query = """
        SELECT name, substr(played_at, 1, 16), in_bin FROM campaigns_campaign
        WHERE head > 0 ORDER BY played_at DESC
    """
    return [SavedCampaign(*row) for row in read(path, query)]


def refresh() -> None:
    """Bring the automatic backups up to date. A database with no campaign replaces none."""
    if not campaigns_in(database()):
        return
    _take_daily()
    if not _is_up_to_date(folder() / CURRENT):
        _replace_current()


def _replace_current() -> None:
    """Replace the current backup. Keep the old one too, unless the database descends from it.

    The database and each new current backup are given the same random token. A database that was
    restored from another backup, made afresh or copied from elsewhere does not have it.
    """
    current = folder() / CURRENT
    with _draft() as draft:
        token = _token_of(draft)
        carries_on = token != 0 and token == _token_of(current)
        _share_new_token(draft)
        if current.exists() and not carries_on:
            set_current_aside()
        draft.replace(current)


def set_current_aside() -> None:
    current = folder() / CURRENT
    saved_at = datetime.fromtimestamp(current.stat().st_mtime)
    current.rename(folder() / f"{saved_at:{DATE_FORMAT}}-previous.sqlite3")


def _token_of(path: Path) -> int:
    return _read_number(path, "PRAGMA user_version")


def _share_new_token(draft: Path) -> None:
    """Store a new random token in both files' `user_version`, a 32-bit number in the header."""
    token = 1 + secrets.randbelow(2**31 - 1)
    with closing(sqlite3.connect(draft)) as saved, closing(connect()) as live:
        saved.execute(f"PRAGMA user_version = {token}")
        live.execute(f"PRAGMA user_version = {token}")


def _take_daily() -> None:
    """The day's first copy, which a mistake made later that day cannot spoil."""
    today = f"{datetime.now():%Y-%m-%d}"
    dailies = newest_first(folder().glob("*-daily.sqlite3"))
    if dailies:
        latest = dailies[0]
        if latest.name.startswith(today) or _is_up_to_date(latest):
            return
    dailies.insert(0, take("daily"))
    for old in dailies[DAILY_KEPT:]:
        old.unlink()


def _is_up_to_date(backup: Path) -> bool:
    if not backup.exists():
        return False
    present = _summary(database())
    try:
        return _summary(backup) == present
    except sqlite3.DatabaseError:  # A damaged backup is as good as none.
        return False


def _summary(path: Path) -> list[Any]:
    """Every write to a campaign changes its row in some way. Signing in is not worth a backup."""
    campaigns = read(path, "SELECT * FROM campaigns_campaign WHERE head > 0 ORDER BY id")
    accounts = read(path, "SELECT id, password FROM auth_user ORDER BY id")
    return campaigns + accounts


def _read_number(path: Path, query: str) -> int:
    """The number that a query gives. 0 if it was never set, or the file is missing or damaged."""
    if not path.exists():
        return 0
    try:
        rows = read(path, query)
    except sqlite3.DatabaseError:
        return 0
    return int(rows[0][0]) if rows else 0


def read(path: Path, query: str) -> list[Any]:
    with closing(sqlite3.connect(path)) as db:
        return db.execute(query).fetchall()
