import sqlite3
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db.migrations.loader import MigrationLoader

from campaigns import __version__
from campaigns.access import accounts
from campaigns.server import instance
from campaigns.storage import backups, database, in_use, links
from campaigns.storage.diagnosis import command, is_damage


class Command(database.StorageCommand):
    help = (
        "Put a backup in place of the database, saving what it replaces. With no file, list them."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", type=Path)

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        if not database.on_sqlite():
            raise CommandError("On PostgreSQL, use pg_restore.")
        if file is None:
            self.stdout.write(f"Backups in {backups.folder()}, newest first:")
            self.stdout.write(_list_backups() or "(none yet)")
            self.stdout.write(f"Restore one with `{command()} restore NAME`.")
            return
        if file.is_file():
            source = file
        else:
            source = backups.folder() / file
        _validate(source)
        server = instance.claim_or_find()
        if server is None:
            in_use.refuse()
        elif server.version != __version__:
            raise CommandError(f"Jumpsick {server.version} is running. Quit it, and try again.")
        # The copy is amended first, so that a running server never sees an old link or sign-in.
        with backups.temporary_copy(source) as draft:
            renewed = links.bring_up_to_date(draft, source)
            accounts.end_signins_in(draft)
            if backups.database().exists():
                self.stdout.write(f"Saved what was there as {_save_current_database()}")
            backups.database().touch(mode=0o600)
            backups.copy(draft, backups.database())
        self.stdout.write(f"Restored {source.name}.")
        for name in renewed:
            self.stdout.write(
                f"{name} has a new players' link, because there is no telling whether you had "
                "replaced the old one. Share it from the Players page."
            )
        if server:
            # A running server migrates only as it starts, and cannot read an older schema.
            database.prepare(under_this_release=True)
        self.stdout.write(f"Every browser has been signed out. {_how_to_sign_in(server)}")


def _how_to_sign_in(server: instance.Instance | None) -> str:
    if settings.PUBLIC_URL or (server and server.hosted):
        return "Passwords are as they were when the backup was taken."
    if server is None:
        return f"Start Jumpsick, with `{command()}`. It prints a new sign-in link."
    return f"Sign in with this link.\nReferee: {accounts.signin_link(server.origin)}"


def _list_backups() -> str:
    contents = {backup: _campaigns_if_sound(backup) for backup in backups.listed()}
    best = backups.with_latest_play([backup for backup, saved in contents.items() if saved])
    lines = []
    for backup, campaigns in contents.items():
        if backup == best:
            lines.append(f"{backup.name}  <- Pick this one: it has the latest play")
        else:
            lines.append(backup.name)
        lines += [f"    {line}" for line in _describe(campaigns)]
    return "\n".join(lines)


def _campaigns_if_sound(backup: Path) -> list[backups.SavedCampaign] | None:
    try:
        backups.verify(backup)
        return backups.campaigns_in(backup)
    except sqlite3.DatabaseError:
        return None


def _describe(campaigns: list[backups.SavedCampaign] | None) -> list[str]:
    if campaigns is None:
        return ["Damaged: it cannot be read"]
    lines = []
    for campaign in campaigns:
        if campaign.played_at:
            line = f"{campaign.name}, last played {campaign.played_at} UTC"
        else:
            line = f"{campaign.name}, not played since it was restored"
        if campaign.in_bin:
            line += " (in the bin)"
        lines.append(line)
    return lines or ["No campaigns"]


def _validate(source: Path) -> None:
    if not source.is_file():
        raise CommandError(f"There is no such backup. `{command()} restore` lists them.")
    if backups.database().exists() and source.samefile(backups.database()):
        raise CommandError("That is the database itself, not a backup.")
    try:
        backups.verify(source)
        with closing(sqlite3.connect(source)) as db:
            db.execute("SELECT 1 FROM campaigns_campaign")
            applied = db.execute("SELECT app, name FROM django_migrations").fetchall()
    except sqlite3.DatabaseError as error:
        raise CommandError(
            f"{source.name} is not a sound Jumpsick backup, so nothing was changed. A campaign "
            "file (.json) is restored from the first page instead."
        ) from error
    database.refuse_newer(applied, MigrationLoader(None))


def _save_current_database() -> Path:
    try:
        return backups.take("before-restore")
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise
    # Too damaged to copy, so it is moved aside whole, with its write-ahead log.
    kept = backups.new_path("damaged", "db")
    for ending in ("", "-wal", "-shm"):
        part = Path(f"{backups.database()}{ending}")
        if part.exists():
            part.rename(f"{kept}{ending}")
    return kept
