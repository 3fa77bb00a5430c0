"""The automatic backups, on a small database and a clock that the test sets."""

import errno
import secrets
import shutil
import sqlite3
import threading
import time
from contextlib import closing, contextmanager
from datetime import datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from campaigns.server import instance
from campaigns.storage import autosave, backups, checkpoints, database, in_use
from tests.support.servers import sql

TABLES = """
    BEGIN;
    CREATE TABLE auth_user (id, password, last_login);
    CREATE TABLE django_migrations (app, name);
    CREATE TABLE django_session (session_key);
    CREATE TABLE campaigns_event (id INTEGER PRIMARY KEY AUTOINCREMENT);
    CREATE TABLE campaigns_ship (campaign_id, uid);
    CREATE TABLE campaigns_campaign (
        id, name, stamp, played_at, code, code_on_screen,
        link_on DEFAULT 1, in_bin DEFAULT 0, head DEFAULT 1, taps DEFAULT 0
    );
    COMMIT;
"""


class Laptop:
    fromtimestamp = datetime.fromtimestamp

    def __init__(self, file):
        self.file = file
        self.today = datetime(2027, 3, 1)
        sql(file, "PRAGMA journal_mode=WAL")
        with closing(sqlite3.connect(file)) as db:
            db.executescript(TABLES)
        self.add_campaign(1, "The Long Haul")

    def add_campaign(self, number, name):
        columns = "id, name, code"
        values = f"{number}, '{name}', 'code {number}'"
        sql(self.file, f"INSERT INTO campaigns_campaign ({columns}) VALUES ({values})")
        sql(self.file, f"INSERT INTO campaigns_ship VALUES ({number}, 'ship of {name}')")

    def now(self):
        self.today += timedelta(microseconds=1)
        return self.today

    def context(self):
        stamp = secrets.token_hex()
        sql(self.file, "INSERT INTO campaigns_event DEFAULT VALUES")
        changes = f"stamp = '{stamp}', played_at = '{self.now()}'"
        sql(self.file, f"UPDATE campaigns_campaign SET {changes}")
        return stamp

    def play_on(self, year, month, days):
        for day in days:
            self.today = datetime(year, month, day)
            self.context()
            backups.refresh()


@pytest.fixture
def laptop(tmp_path, settings, monkeypatch):
    made = Laptop(tmp_path / "live")
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(backups, "database", lambda: made.file)
    monkeypatch.setattr(backups, "datetime", made)
    monkeypatch.setattr(database, "on_sqlite", lambda: True)
    monkeypatch.setattr(instance, "claim_or_find", lambda: None)
    return made


def restore(*arguments):
    said = StringIO()
    call_command("restore", *arguments, stdout=said)
    return said.getvalue()


def picked():
    [line] = [line for line in restore().splitlines() if "Pick this one" in line]
    return backups.folder() / line.split()[0]


def remove_numbers():
    """As releases up to 0.3.0 wrote them."""
    for backup in backups.listed():
        sql(backup, "PRAGMA application_id = 0")


def daily_dates():
    return sorted(path.name[:10] for path in backups.listed() if path.stem.endswith("daily"))


def previous_stamps():
    return [stamp_in(path) for path in backups.listed() if path.stem.endswith("previous")]


def stamp_in(path):
    return sql(path, "SELECT stamp FROM campaigns_campaign")[0][0]


def test_the_daily_copy_stays_and_the_current_one_follows_play(laptop):
    before = laptop.context()
    backups.refresh()
    after = laptop.context()
    backups.refresh()
    stamps = {path.stem.split("-")[-1]: stamp_in(path) for path in backups.listed()}
    assert stamps == {"daily": before, "current": after}


def test_play_that_carries_on_from_the_current_backup_keeps_no_copy(laptop):
    laptop.play_on(2027, 3, range(1, 4))
    backups.copy(backups.folder() / backups.CURRENT, laptop.file)
    laptop.play_on(2027, 3, range(4, 7))
    assert previous_stamps() == []


@pytest.mark.parametrize("writes_since", [0, 50])
def test_going_back_to_an_older_backup_keeps_the_current_one_for_good(laptop, writes_since):
    backups.refresh()
    older = backups.take("manual")
    evening = laptop.context()
    backups.refresh()
    backups.copy(older, laptop.file)
    for _ in range(writes_since):
        stamp = laptop.context()
    backups.refresh()
    assert previous_stamps() == [evening]
    if writes_since:
        assert stamp_in(backups.folder() / backups.CURRENT) == stamp
    laptop.play_on(2027, 3, range(2, 12))
    assert previous_stamps() == [evening]


def test_a_current_backup_from_an_earlier_release_is_kept_once(laptop):
    evening = laptop.context()
    shutil.move(backups.take("manual"), backups.folder() / backups.CURRENT)
    laptop.play_on(2027, 3, range(1, 4))
    assert previous_stamps() == [evening]


def test_deleting_a_campaign_for_good_keeps_no_copy(laptop):
    laptop.add_campaign(2, "A trial")
    backups.refresh()
    sql(laptop.file, "DELETE FROM campaigns_campaign WHERE id = 2")
    backups.refresh()
    assert len(backups.campaigns_in(backups.folder() / backups.CURRENT)) == 1
    assert previous_stamps() == []


def test_nothing_is_copied_while_nothing_changes(laptop, monkeypatch):
    backups.refresh()
    copied = []
    monkeypatch.setattr(backups, "copy", lambda *paths: copied.append(paths))
    laptop.today = datetime(2027, 3, 9)
    backups.refresh()
    assert copied == []


def test_a_database_without_campaigns_replaces_no_backup(laptop):
    backups.refresh()
    sql(laptop.file, "DELETE FROM campaigns_campaign")
    laptop.play_on(2027, 3, [2])
    assert [len(backups.campaigns_in(path)) for path in backups.listed()] == [1, 1]


def test_a_damaged_current_backup_is_made_again(laptop):
    stamp = laptop.context()
    backups.refresh()
    current = backups.folder() / backups.CURRENT
    current.write_bytes(b"spilt coffee" * 99)
    backups.refresh()
    assert stamp_in(current) == stamp


def test_seven_dailies_are_kept_and_every_other_kind(laptop):
    manual = backups.take("manual")
    laptop.play_on(2027, 3, range(1, 10))
    assert daily_dates() == [f"2027-03-0{day}" for day in range(3, 10)]
    assert manual.exists()


@pytest.mark.parametrize("wrong_year", [2001, 2028])
def test_the_last_seven_dailies_are_kept_whatever_their_dates(laptop, wrong_year):
    laptop.play_on(2027, 3, [1, 2])
    laptop.play_on(wrong_year, 3, [3])
    laptop.play_on(2027, 3, range(4, 9))
    assert sorted(date[-1] for date in daily_dates()) == [*"2345678"]
    laptop.play_on(2027, 3, [9, 10])
    assert daily_dates() == [f"2027-03-{day:02}" for day in range(4, 11)]


@pytest.mark.parametrize("old_release", [False, True])
@pytest.mark.parametrize("wrong_year", [2001, 2028])
def test_an_evening_under_a_wrong_date_changes_neither_order_nor_pick(
    laptop, wrong_year, old_release
):
    laptop.play_on(2027, 3, [1])
    laptop.play_on(wrong_year, 3, [2])
    laptop.play_on(2027, 3, [3, 4, 5])
    if old_release:
        remove_numbers()
    current, *dailies = backups.listed()
    assert [daily.name[9] for daily in dailies] == [*"54321"]
    assert picked() == current


def test_a_numbered_backup_is_newer_than_those_of_an_old_release(laptop):
    laptop.play_on(2028, 3, [1, 2])
    remove_numbers()
    laptop.today = datetime(2027, 3, 3)
    laptop.context()
    manual = backups.take("manual")
    assert backups.listed()[0] == picked() == manual


@pytest.mark.parametrize("old_release", [False, True])
def test_a_restored_backup_is_the_pick_only_once_it_has_been_played_on(laptop, old_release):
    laptop.play_on(2027, 3, range(1, 5))
    abandoned = stamp_in(laptop.file)
    restore(backups.listed()[-1])
    backups.refresh()
    assert stamp_in(picked()) == abandoned
    laptop.play_on(2026, 3, [5, 5])
    if old_release:
        remove_numbers()
    assert stamp_in(picked()) == stamp_in(laptop.file)


def test_play_that_leaves_the_stamp_alone_is_backed_up(laptop):
    backups.refresh()
    sql(laptop.file, "UPDATE campaigns_campaign SET taps = 1")
    backups.refresh()
    assert sql(backups.folder() / backups.CURRENT, "SELECT taps FROM campaigns_campaign") == [(1,)]


@contextmanager
def autosaving():
    stop = threading.Event()
    thread = threading.Thread(target=autosave.run, args=[stop])
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def wait_for_backup(laptop):
    current = backups.folder() / backups.CURRENT
    query = "SELECT * FROM campaigns_campaign"
    deadline = time.monotonic() + 20
    while not (current.exists() and sql(current, query) == sql(laptop.file, query)):
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_the_current_backup_is_refreshed_while_the_server_runs(laptop, monkeypatch):
    monkeypatch.setattr(autosave, "INTERVAL", 0.01)
    with autosaving():
        for _ in range(3):
            stamp = laptop.context()
            wait_for_backup(laptop)
            assert stamp_in(backups.folder() / backups.CURRENT) == stamp


def link_in(path):
    return sql(path, "SELECT code, link_on FROM campaigns_campaign WHERE id = 1")[0]


def replace_link(laptop):
    sql(laptop.file, "UPDATE campaigns_campaign SET code = 'replaced'")


def damage(path):
    path.write_bytes(b"spilt coffee" * 999)


def test_a_changed_link_is_backed_up_without_waiting_for_the_minute(laptop):
    with autosaving():
        wait_for_backup(laptop)
        for change in ("code = 'replaced'", "link_on = 0", "link_on = 1"):
            sql(laptop.file, f"UPDATE campaigns_campaign SET {change}")
            wait_for_backup(laptop)
            assert link_in(backups.folder() / backups.CURRENT) == link_in(laptop.file)


def test_over_a_damaged_database_the_links_come_from_the_current_backup(laptop):
    sql(laptop.file, "UPDATE campaigns_campaign SET code_on_screen = 1")
    older = backups.take("manual")
    sql(laptop.file, "UPDATE campaigns_campaign SET code = 'replaced', link_on = 0")
    backups.refresh()
    damage(laptop.file)
    assert "new players' link" not in restore(older)
    assert link_in(laptop.file) == ("replaced", 0)
    assert sql(laptop.file, "SELECT code_on_screen FROM campaigns_campaign") == [(0,)]


@pytest.mark.parametrize("lose_database", [damage, Path.unlink])
@pytest.mark.parametrize("lose_backup", [damage, Path.unlink, lambda _: remove_numbers()])
def test_a_link_that_cannot_be_known_is_made_anew(laptop, lose_database, lose_backup):
    older = backups.take("manual")
    backups.refresh()
    replace_link(laptop)
    lose_database(laptop.file)
    lose_backup(backups.folder() / backups.CURRENT)
    assert "The Long Haul has a new players' link" in restore(older)
    assert link_in(laptop.file)[0] not in ("code 1", "replaced")


def test_a_deleted_campaign_comes_back_with_a_new_link(laptop):
    older = backups.take("manual")
    sql(laptop.file, "DELETE FROM campaigns_campaign")
    assert "new players' link" in restore(older)
    assert link_in(laptop.file)[0] != "code 1"


def fill_disk(monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(backups, "copy", fail)


def save_and_stop():
    stop = threading.Event()
    stop.set()
    autosave.run(stop)


def test_a_link_whose_backup_failed_is_not_revived(laptop, monkeypatch):
    backups.refresh()
    replace_link(laptop)
    with monkeypatch.context() as patch:
        fill_disk(patch)
        save_and_stop()
    damage(laptop.file)
    assert "new players' link" in restore(picked())
    assert link_in(laptop.file)[0] != "code 1"


def test_the_advice_on_stopping_with_a_full_disk_loses_no_play(laptop, monkeypatch, caplog):
    backups.refresh()
    laptop.context()
    fill_disk(monkeypatch)
    monkeypatch.setattr(checkpoints, "checkpoint", lambda: False)
    save_and_stop()
    failure, advice = caplog.messages
    assert "No backup was made" in failure
    assert "copy the whole folder" in advice
    assert "backup" not in advice.replace(str(laptop.file), "")


def test_a_fresh_machine_keeps_the_links_of_the_backup(laptop):
    brought = backups.take("manual")
    laptop.file.unlink()
    assert "new players' link" not in restore(brought)
    assert link_in(laptop.file) == ("code 1", 1)


def test_another_installs_campaign_keeps_its_own_link(laptop, tmp_path):
    brought = backups.take("manual").rename(tmp_path / "brought")
    sql(laptop.file, "UPDATE campaigns_ship SET uid = 'another ship'")
    replace_link(laptop)
    restore(brought)
    assert link_in(laptop.file) == ("code 1", 1)


@pytest.mark.parametrize(("answer", "refused"), [(b"ok", True), (b"Another program", False)])
def test_the_first_release_is_known_by_its_answer_at_its_last_address(laptop, answer, refused):
    class Health(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(answer)

    with HTTPServer(("127.0.0.1", 0), Health) as server:
        in_use.old_address_file().write_text(f"http://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.handle_request, daemon=True).start()
        assert is_refused(in_use.refuse) == refused
    assert not is_refused(in_use.refuse)


def is_refused(action):
    try:
        action()
    except CommandError as error:
        return "An older Jumpsick" in str(error)
    return False


def test_with_no_server_a_restore_ends_every_signin_and_prints_no_dead_link(laptop):
    sql(laptop.file, "INSERT INTO auth_user VALUES (1, '!', NULL)")
    sql(laptop.file, "INSERT INTO django_session VALUES ('signed out since')")
    said = restore(backups.take("manual"))
    assert sql(laptop.file, "SELECT * FROM django_session") == []
    assert sql(laptop.file, "SELECT last_login FROM auth_user") != [(None,)]
    assert said.endswith("It prints a new sign-in link.\n")


def test_nothing_is_restored_under_another_release(laptop, monkeypatch):
    monkeypatch.setattr(in_use, "TIMEOUT", 0.01)
    older = backups.take("manual")
    stamp = laptop.context()
    with closing(backups.connect()) as old_release:
        old_release.execute("SELECT * FROM campaigns_campaign").fetchall()
        assert is_refused(lambda: restore(older))
    running = instance.Instance("9.9", "http://127.0.0.1:8420", hosted=False)
    monkeypatch.setattr(instance, "claim_or_find", lambda: running)
    with pytest.raises(CommandError, match=r"9\.9 is running"):
        restore(older)
    assert stamp_in(laptop.file) == stamp
