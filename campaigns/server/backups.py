"""Backups of the SQLite database, taken while it is in use."""

import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from django.conf import settings

DAILY_KEPT = 7
CURRENT = "current.sqlite3"


class SavedCampaign(NamedTuple):
    name: str
    played_at: str | None  # In UTC, to the minute.
    in_bin: bool


def database() -> Path:
    return Path(settings.DATABASES["default"]["NAME"])


def folder() -> Path:
    return settings.DATA_DIR / "backups"


def listed() -> list[Path]:
    """In order of date, with the current one last."""
    return sorted(folder().glob("*.sqlite3"))


def new_path(reason: str, suffix: str = "sqlite3") -> Path:
    folder().mkdir(mode=0o700, exist_ok=True)
    return folder() / f"{datetime.now():%Y-%m-%d-%H%M%S-%f}-{reason}.{suffix}"


def take(reason: str) -> Path:
    return _save_as(new_path(reason))


def _save_as(path: Path) -> Path:
    """Only a complete and sound copy ever gets a backup's name."""
    draft = new_path("draft", "part")
    try:
        draft.touch(mode=0o600)
        copy(database(), draft)
        with closing(sqlite3.connect(draft)) as db:
            db.execute("PRAGMA journal_mode=DELETE")  # One file, so that it can be copied alone.
        verify(draft)
        return draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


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
    return [SavedCampaign(*row) for row in _read(path, query)]


def refresh() -> None:
    """Bring the automatic backups up to date. A database with no campaign replaces none."""
    if not campaigns_in(database()):
        return
    _take_daily()
    if not _is_up_to_date(folder() / CURRENT):
        _save_as(folder() / CURRENT)


def _take_daily() -> None:
    """The day's first copy, which a mistake made later that day cannot spoil."""
    today = f"{datetime.now():%Y-%m-%d}"
    # The system's date may be wrong, or may have been. So backups from another year or from a
    # later day are neither counted nor removed.
    this_year = sorted(folder().glob(f"{today[:4]}-*-daily.sqlite3"))
    dailies = [path for path in this_year if path.name[: len(today)] <= today]
    if dailies:
        latest = dailies[-1]
        if latest.name.startswith(today) or _is_up_to_date(latest):
            return
    dailies.append(take("daily"))
    for old in dailies[:-DAILY_KEPT]:
        old.unlink()


def _is_up_to_date(backup: Path) -> bool:
    if not backup.exists():
        return False
    # Every write to a campaign replaces its stamp. Signing in is not worth a backup.
    query = """
        SELECT id, stamp FROM campaigns_campaign WHERE head > 0
        UNION SELECT id, password FROM auth_user
    """
    present = set(_read(database(), query))
    try:
        return set(_read(backup, query)) == present
    except sqlite3.DatabaseError:  # A damaged backup is as good as none.
        return False


def _read(path: Path, query: str) -> list[Any]:
    with closing(sqlite3.connect(path)) as db:
        return db.execute(query).fetchall()
