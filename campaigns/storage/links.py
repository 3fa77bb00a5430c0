"""Keeping players' links right across a restore: a replaced or disabled one must stay so."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from campaigns.models.identities import random_id
from campaigns.storage import backups

# A campaign's id and a ship's uid. Another install can have the same id, but not the same uid.
Key = tuple[int, str]


class Link(NamedTuple):
    code: str
    on: bool


def read(path: Path) -> dict[Key, Link] | None:
    """None if the file is damaged."""
    query = """
        SELECT campaign.id, ship.uid, code, link_on
        FROM campaigns_campaign campaign JOIN campaigns_ship ship ON ship.campaign_id = campaign.id
        WHERE head > 0
    """
    if not path.exists():
        return {}
    try:
        rows = backups.read(path, query)
    except sqlite3.DatabaseError:
        return None
    return {(pk, ship): Link(code, on) for pk, ship, code, on in rows}


def differ(one: dict[Key, Link] | None, other: dict[Key, Link] | None) -> bool:
    """Whether a campaign that is in both has another link in each."""
    if not one or not other:
        return False
    return any(one[key] != other[key] for key in one.keys() & other.keys())


def set_stale_backup_aside() -> None:
    """A restore trusts the current backup's links, so one with an old link must lose that name."""
    if differ(read(backups.database()), read(backups.folder() / backups.CURRENT)):
        with suppress(OSError):
            backups.set_current_aside()


def bring_up_to_date(draft: Path, source: Path) -> list[str]:
    """Give a copy of a backup the present links. Returns the campaigns that needed a new one."""
    saved = read(draft) or {}
    present = _present()
    known = {pk: present[pk, ship] for pk, ship in saved if (pk, ship) in present}
    unknown = {key for key in saved if key[0] not in known}
    renewed = {key[0]: Link(random_id(), saved[key].on) for key in _in_doubt(unknown, source)}
    with closing(sqlite3.connect(draft)) as db, db:
        for pk, link in (known | renewed).items():
            _write(db, pk, link)
        names = db.execute("SELECT id, name FROM campaigns_campaign ORDER BY id")
        return [name for pk, name in names if pk in renewed]


def _present() -> dict[Key, Link]:
    """The present links: the database's, or else the current backup's, taken at each change."""
    present = read(backups.database()) or {}
    current = backups.folder() / backups.CURRENT
    if not backups.number_of(current):  # Up to 0.3.0, it could be a minute behind.
        return present
    return (read(current) or {}) | present


def _in_doubt(keys: set[Key], source: Path) -> set[Key]:
    """The keys whose link may have changed here: one of our files has them, or is unreadable."""
    if not keys:
        return set()
    files = [backups.database(), *backups.listed()]
    if all(file.samefile(source) for file in files if file.exists()):  # A fresh machine.
        return set()
    seen: set[Key] = set()
    for file in files:
        in_file = read(file)
        if in_file is None:
            return keys
        seen.update(in_file)
    return keys & seen


def _write(db: sqlite3.Connection, pk: int, link: Link) -> None:
    values = {"id": pk, "stamp": random_id(), **link._asdict()}
    # As when the referee replaces a link, the table screen stops showing it.
    columns = db.execute("SELECT name FROM pragma_table_info('campaigns_campaign')").fetchall()
    if ("code_on_screen",) in columns:
        hide = "UPDATE campaigns_campaign SET code_on_screen = 0 WHERE id = :id AND code != :code"
        db.execute(hide, values)
    change = """
        UPDATE campaigns_campaign SET stamp = :stamp, code = :code, link_on = :on
        WHERE id = :id AND (code != :code OR link_on != :on)
    """
    db.execute(change, values)
