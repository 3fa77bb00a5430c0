"""Getting the database ready before a command uses it, and what differs between the two kinds."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import Error, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from campaigns.storage import backups, in_use
from campaigns.storage.diagnosis import command, diagnose

_in_snapshot = ContextVar("in_snapshot", default=False)


class StorageCommand(BaseCommand):
    """A command whose storage errors become advice rather than a traceback."""

    requires_system_checks: list[str] = []

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except KeyboardInterrupt:
            raise CommandError("Stopped before it had finished.") from None
        except (Error, sqlite3.Error, OSError) as error:
            advice = diagnose(error)
            if advice:
                raise CommandError(advice) from error
            raise


def on_sqlite() -> bool:
    return connection.vendor == "sqlite"


@contextmanager
def without_waiting() -> Iterator[None]:
    """Inside, a write that meets a lock fails at once."""
    with connection.cursor() as cursor:
        if on_sqlite():
            cursor.execute("PRAGMA busy_timeout = 0")
            try:
                yield
            finally:
                cursor.execute(f"PRAGMA busy_timeout = {settings.LOCK_WAIT * 1000}")
        else:
            with transaction.atomic():
                cursor.execute("SET LOCAL lock_timeout = '1ms'")  # Zero would mean for ever.
                yield


@contextmanager
def snapshot() -> Iterator[None]:
    """Inside, every query sees the same moment, and no write has to wait."""
    if connection.in_atomic_block or _in_snapshot.get():
        yield
        return
    # Not `atomic`, which on SQLite takes the lock for writing.
    begin = "BEGIN DEFERRED" if on_sqlite() else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
    with connection.cursor() as cursor:
        cursor.execute(begin)
        _in_snapshot.set(True)
        try:
            yield
        finally:
            _in_snapshot.set(False)
            cursor.execute("ROLLBACK")


def prepare(*, under_this_release: bool = False) -> None:
    """Make or upgrade the tables. Only a server of this release may be using them meanwhile."""
    if on_sqlite() and not backups.database().exists():
        backups.database().touch(mode=0o600)
    executor = MigrationExecutor(connection)
    applied = executor.loader.applied_migrations
    refuse_newer(applied, executor.loader)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        if not on_sqlite():
            raise CommandError(
                f"The database needs migrating. Back it up with pg_dump, then run "
                f"`{command()} migrate`."
            )
        if applied:
            if not under_this_release:
                in_use.refuse()
            backups.take("before-migration")
        elif backups.listed():
            # Carrying on would look like a new install, and hide that campaigns were lost.
            raise CommandError(
                f"The database is empty, but there are backups. Run `{command()} restore` to "
                f"choose one, or move {backups.folder()} elsewhere to start afresh."
            )
        call_command("migrate", verbosity=0, skip_checks=True)
    elif on_sqlite():
        # Find out now, not in mid-game, if nothing can be saved.
        with connection.cursor() as cursor:
            cursor.execute("DELETE FROM django_migrations WHERE id < 0")


def refuse_newer(applied: Iterable[tuple[str, str]], loader: MigrationLoader) -> None:
    unknown = set(applied) - loader.graph.nodes.keys()
    if any(app == "campaigns" for app, _ in unknown):
        raise CommandError(
            "This database was saved by a newer Jumpsick, and has been left untouched. Upgrade "
            "Jumpsick to open it."
        )
