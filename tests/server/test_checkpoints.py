"""A checkpoint never overlaps a write, which in many versions of SQLite can corrupt the file."""

import shutil
import sqlite3
import threading
import time
from contextlib import closing

import pytest
from django.db import connection

from campaigns.storage import autosave, backups, checkpoints, database
from tests.support.servers import sql


@pytest.fixture
def writer(tmp_path, settings, monkeypatch):
    """A connection that has committed one row, which is so far only in the write-ahead log."""
    settings.DATA_DIR = tmp_path
    settings.LOCK_WAIT = 0.05
    monkeypatch.setattr(backups, "database", lambda: tmp_path / "live")
    monkeypatch.setattr(database, "on_sqlite", lambda: True)
    sql(backups.database(), "PRAGMA journal_mode=WAL")
    sql(backups.database(), "CREATE TABLE campaigns_campaign (name, played_at, in_bin, head)")
    with closing(sqlite3.connect(backups.database(), isolation_level=None, timeout=5)) as link:
        link.execute("INSERT INTO campaigns_campaign (head) VALUES (0)")
        yield link


def rows_in_the_file_alone():
    alone = shutil.copy(backups.database(), backups.database().with_name("alone"))
    return len(sql(alone, "SELECT * FROM campaigns_campaign"))


def save_and_stop():
    stop = threading.Event()
    stop.set()
    autosave.run(stop)


def test_no_checkpoint_is_made_while_another_connection_writes(writer, caplog):
    writer.execute("BEGIN IMMEDIATE")
    save_and_stop()
    assert rows_in_the_file_alone() == 0
    assert "copy the whole folder" in caplog.text
    writer.execute("COMMIT")
    caplog.clear()
    save_and_stop()
    assert rows_in_the_file_alone() == 1
    assert caplog.text == ""


def test_a_checkpoint_says_when_a_reader_held_it_back(writer):
    writer.execute("BEGIN DEFERRED")
    writer.execute("SELECT * FROM campaigns_campaign").fetchall()
    sql(backups.database(), "INSERT INTO campaigns_campaign (head) VALUES (0)")
    assert not checkpoints.checkpoint()
    writer.execute("ROLLBACK")
    assert checkpoints.checkpoint()


def test_sqlite_makes_no_checkpoint_of_its_own(db, writer):
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            assert cursor.execute("PRAGMA wal_autocheckpoint").fetchone() == (0,)
    with closing(backups.connect()) as link:
        assert link.execute("PRAGMA wal_autocheckpoint").fetchone() == (0,)


def test_a_long_log_gets_a_checkpoint_and_a_short_one_does_not(writer, settings, monkeypatch):
    monkeypatch.setattr(checkpoints, "INTERVAL", 0.01)
    settings.WAL_SIZE_LIMIT = 100_000
    size_before = backups.database().stat().st_size
    with checkpoints.in_background():
        time.sleep(0.1)
        assert backups.database().stat().st_size == size_before
        writer.execute("INSERT INTO campaigns_campaign (name) VALUES (zeroblob(200000))")
        deadline = time.monotonic() + 20
        while backups.database().stat().st_size == size_before:
            assert time.monotonic() < deadline
            time.sleep(0.02)
    assert rows_in_the_file_alone() == 2
