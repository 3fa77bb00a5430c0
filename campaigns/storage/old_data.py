"""Copying data from where earlier releases kept it. The originals are only ever read."""

import filecmp
import shutil
import sqlite3
import sys
import tempfile
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from campaigns.storage import backups
from campaigns.storage.data_folder import DATABASE, KEY_FILE

# After a crash, the latest play is in the write-ahead log. `static` is made again by itself.
CONTENTS = ("backups/*", f"{DATABASE}-wal", DATABASE, KEY_FILE)


def copy_once(candidates: list[Path], folder: Path) -> None:
    """Fill a data folder that has never been used, from those candidates that have."""
    if _files_in(folder):
        return
    # A redirected folder is found under both of its names.
    originals = list(dict.fromkeys(each.resolve() for each in candidates if _files_in(each)))
    if not originals:
        return
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix="draft-", dir=folder) as draft:
            places = _copy_all(originals, Path(draft), folder)
    except OSError as error:
        raise SystemExit(
            f"Jumpsick could not copy your data to {folder}: {error}. The original is untouched. "
            "Stop any other Jumpsick, check that the disk has room, and start again."
        ) from error
    for original, place in places.items():
        print(f"Copied your data from {original} to {place}.", file=sys.stderr)
    if len(places) > 1:
        print("The first was played last, and is the one in use.", file=sys.stderr)


def _copy_all(originals: list[Path], draft: Path, folder: Path) -> dict[Path, Path]:
    """Copy the latest played to `folder`, and the others inside it. Returns where each went."""
    copies = {each: draft / str(number) for number, each in enumerate(originals)}
    for original, copy in copies.items():
        _copy_and_verify(original, copy)
    latest, *others = sorted(originals, key=lambda each: _last_played(copies[each]), reverse=True)
    places = {latest: folder}
    for number, original in enumerate(others, 1):
        name = f"other-copy-{number}"
        copies[original].rename(copies[latest] / name)
        places[original] = folder / name
    for entry in sorted(copies[latest].iterdir()):
        entry.rename(folder / entry.name)
    return places


def _copy_and_verify(original: Path, copy: Path) -> None:
    """Byte for byte: opening the original with SQLite could change it, and it may be damaged."""
    names = _files_in(original)
    for name in names:
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(original / name, copy / name)
    for name in names:
        if not filecmp.cmp(original / name, copy / name, shallow=False):
            raise OSError(f"the copy of {original / name} differs from it")


def _files_in(folder: Path) -> list[Path]:
    paths = (path for pattern in CONTENTS for path in folder.glob(pattern))
    return [path.relative_to(folder) for path in paths if path.is_file()]


def _last_played(folder: Path) -> str:
    """When its latest event was added, in UTC. Only dates can compare one folder with another.

    The computer's date may have been wrong, so later play overrules an earlier date, and a date in
    the future is ignored. Backups count, so that a damaged database is not passed over.
    """
    query = """
        SELECT played_at FROM campaigns_campaign WHERE head > 0 AND played_at IS NOT NULL
        ORDER BY head DESC
    """
    now = f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S.%f}"
    saved = backups.newest_first(folder.glob("backups/*.sqlite3"))
    for path in [*folder.glob(DATABASE), *saved]:
        with suppress(sqlite3.DatabaseError):
            for (played_at,) in backups.read(path, query):
                if played_at <= now:
                    return str(played_at)
    return ""
