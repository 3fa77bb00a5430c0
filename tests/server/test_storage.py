import os
import re
import shutil
import signal
import sqlite3
import time
from contextlib import closing

import psutil
import pytest
from django.db import OperationalError

from campaigns.storage.diagnosis import diagnose
from tests.support import crashes
from tests.support.servers import ROOT, sql

pytestmark = pytest.mark.server
SERVE = ("serve", "--host", "127.0.0.1", "--port", 0, "--no-browser")
FIRST_RELEASE = ROOT / "tests/campaign_file/first_release/database.sql"
needs_signals = pytest.mark.skipif(os.name == "nt", reason="Windows cannot signal one process.")


@pytest.fixture
def server(sqlite_server):
    return sqlite_server


def backups_of(server, reason):
    return sorted((server.folder / "backups").glob(f"*-{reason}.*"))


def restore_and_sign_in(server, backup):
    client = server.client()
    client.get(server.run("restore", backup).stdout.split()[-1])
    return client


def test_a_backup_taken_in_play_restores_and_what_it_replaces_is_kept(server):
    remote = server.start().referee().begin()
    remote.post("jump/", step="arrive")
    server.run("backup")
    remote.post("jump/", step="arrive")
    [backup] = backups_of(server, "manual")
    assert backup.name in server.run("restore").stdout
    assert "after jump 1 <" in restore_and_sign_in(server, backup.name).get(remote.base).text
    [replaced] = backups_of(server, "before-restore")
    assert "after jump 2 <" in restore_and_sign_in(server, replaced).get(remote.base).text


def test_a_restore_revives_no_signin_and_its_link_works_on_an_older_releases_tables(
    server, tmp_path
):
    server.start()
    server.run("backup")
    remote = server.referee()
    server.run("backup")
    link_unused, signed_in = backups_of(server, "manual")
    server.run("restore", signed_in)
    assert remote.client.get("/").headers["location"] == "/signin/"
    server.run("restore", link_unused)
    assert server.client().get(server.signin_link).status_code == 403
    with closing(sqlite3.connect(tmp_path / "old")) as old:
        old.executescript(FIRST_RELEASE.read_text("utf-8"))
    assert "The Long Haul" in restore_and_sign_in(server, tmp_path / "old").get("/c/1/").text


def test_a_restore_does_not_revive_a_link_that_was_replaced(server):
    remote = server.start().referee().begin()
    old = remote.link()
    server.run("backup")
    remote.post("players/link/replace/")
    new = remote.link()
    server.run("restore", *backups_of(server, "manual"))
    assert [server.client().get(link).status_code for link in (old, new)] == [404, 200]


def test_serve_backs_up_before_a_migration_and_once_a_day(server):
    server.run("demo")
    server.run("migrate", "sessions", "zero")
    server.start()
    [before] = backups_of(server, "before-migration")
    assert sql(before, "SELECT count(*) FROM campaigns_campaign") == [(3,)]
    assert sql(before, "SELECT name FROM sqlite_master WHERE name = 'django_session'") == []
    for _ in range(200):
        if any(path.suffix == ".sqlite3" for path in backups_of(server, "daily")):
            return
        time.sleep(0.1)
    pytest.fail("No daily backup was taken.")


@needs_signals
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_after_a_stop_the_one_file_and_the_current_backup_hold_everything(server, tmp_path, name):
    # The tests themselves may be running under nohup.
    server.start(preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL))
    remote = server.referee().begin()
    remote.post("jump/", step="arrive")
    with server.client().stream("POST", remote.link() + "stream/"):
        server.process.send_signal(getattr(signal, name))
        assert server.process.wait(10) == 0
    assert list(server.folder.glob("*-wal")) == []
    for file in (server.file, server.folder / "backups" / "current.sqlite3"):
        alone = shutil.copy(file, tmp_path)
        assert sql(alone, "SELECT count(*) FROM campaigns_event WHERE kind = 'exit'") == [(1,)]
    assert server.errors.read_text() == ""


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGHUP.")
def test_under_nohup_closing_the_terminal_stops_nothing(server):
    server.start(preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))
    remote = server.referee().begin()
    server.process.send_signal(signal.SIGHUP)
    time.sleep(0.5)
    assert "In jump 1," in remote.post("jump/").text


def test_backups_are_listed_with_their_campaigns_and_when_each_was_played(server):
    server.run("demo")
    sql(server.file, "UPDATE campaigns_campaign SET played_at = '2026-11-05 21:30:59.5'")
    server.run("backup")
    (server.folder / "backups" / "current.sqlite3").write_bytes(b"spilt coffee" * 99)
    said = server.run("restore").stdout
    assert re.search(r"-manual.sqlite3.*\n(    .+, last played 2026-11-05 21:30 UTC\n){3}", said)
    assert "The Spinward Run, last played" in said
    assert "current.sqlite3\n    Damaged" in said


def exits_in(file):
    return sql(file, "SELECT count(*) FROM campaigns_event WHERE kind = 'exit'")[0][0]


def stop(server):
    """It waits for an answer first, because the server handles signals only once it is up."""
    with server.client() as client:
        client.get("/healthz").raise_for_status()
    assert server.interrupt() == 0
    server.kill()


def play_an_evening(server):
    """The daily backup is from before its one jump, and the current one from after."""
    server.start().referee().begin()
    stop(server)
    server.start().referee().open("/c/1/").post("jump/", step="arrive")
    stop(server)


def listing(server):
    """Each backup's line."""
    return [line for line in server.run("restore").stdout.splitlines() if ".sqlite3" in line]


def picked(server):
    [line] = [line for line in listing(server) if "Pick this one" in line]
    return line.split()[0]


@needs_signals
def test_restoring_the_daily_backup_over_damage_loses_no_evening(server):
    play_an_evening(server)
    [daily] = backups_of(server, "daily")
    sql(daily, "UPDATE campaigns_campaign SET played_at = '2026-11-05 21:30:00'")
    server.file.write_bytes(b"spilt coffee" * 999)
    assert listing(server) == [
        "current.sqlite3  <- Pick this one: it has the latest play",
        daily.name,
    ]
    server.run("restore", daily.name)
    stop(server.start())
    [previous] = backups_of(server, "previous")
    assert (exits_in(server.file), exits_in(previous)) == (0, 1)
    assert picked(server) == previous.name
    server.run("restore", previous.name)
    assert "after jump 1 <" in server.start().referee().client.get("/c/1/").text


@needs_signals
def test_a_database_made_afresh_loses_no_evening(server):
    play_an_evening(server)
    server.file.unlink()
    server.run("migrate")
    server.start().referee().begin()
    stop(server)
    assert [exits_in(path) for path in backups_of(server, "previous")] == [1]


@needs_signals
def test_stops_crashes_and_commands_pile_up_no_backups(server):
    play_an_evening(server)
    server.start().referee().open("/c/1/").post("jump/", step="arrive")
    server.kill()
    server.run("demo")
    stop(server.start())
    current = server.folder / "backups" / "current.sqlite3"
    assert exits_in(current) == exits_in(server.file) > 1
    assert backups_of(server, "previous") == []


def test_backups_are_listed_newest_first_and_the_pick_is_sound_and_has_campaigns(server):
    server.run("demo")
    for _ in range(4):
        server.run("backup")
    oldest, sound, torn, empty = backups_of(server, "manual")
    sql(empty, "DELETE FROM campaigns_campaign")
    [(page,)] = sql(torn, "SELECT rootpage FROM sqlite_master WHERE name = 'campaigns_check'")
    [(page_size,)] = sql(torn, "PRAGMA page_size")
    with torn.open("r+b") as file:
        file.seek((page - 1) * page_size)
        file.write(b"spilt coffee")
    names = [line.split()[0] for line in listing(server)]
    assert names == [empty.name, torn.name, sound.name, oldest.name]
    assert picked(server) == sound.name


def test_a_database_from_a_newer_release_is_refused_untouched(server):
    server.run("demo")
    sql(server.file, "INSERT INTO django_migrations VALUES (999, 'campaigns', '9999_next', '')")
    before = server.file.read_bytes()
    for command in (SERVE, ["demo"]):
        assert "newer Jumpsick" in server.run(*command, check=False).stderr
    assert server.file.read_bytes() == before
    server.run("backup")
    assert (
        "newer Jumpsick" in server.run("restore", *backups_of(server, "manual"), check=False).stderr
    )


def test_a_damaged_database_names_the_way_out_and_that_way_works(server):
    server.run("demo")
    server.run("backup")
    server.file.write_bytes(b"spilt coffee" * 999)
    said = server.run(*SERVE, check=False).stderr
    assert ["is damaged" in said, "start.py restore" in said, "Traceback" in said] == [
        True,
        True,
        False,
    ]
    assert "not a sound" in server.run("restore", server.folder / "secret-key", check=False).stderr
    server.run("restore", *backups_of(server, "manual"))
    assert "The Spinward Run" in server.start().referee().client.get("/").text
    assert backups_of(server, "damaged")[0].read_bytes().startswith(b"spilt coffee")


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="Needs a limit on file size.")
def test_a_full_disk_is_named_and_play_goes_on_once_there_is_room(server):
    remote = server.start().referee().begin()
    process = psutil.Process(server.process.pid)
    unlimited = psutil.RLIM_INFINITY
    process.rlimit(psutil.RLIMIT_FSIZE, (1, unlimited))
    refused = remote.post("jump/")
    assert (refused.status_code, "is full" in refused.text) == (503, True)
    process.rlimit(psutil.RLIMIT_FSIZE, (unlimited, unlimited))
    assert "In jump 1," in remote.post("jump/").text


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="Needs a limit on file size.")
def test_an_upload_on_a_full_disk_is_explained(server):
    remote = server.start().referee()
    psutil.Process(server.process.pid).rlimit(psutil.RLIMIT_FSIZE, (1, psutil.RLIM_INFINITY))
    refused = remote.client.post("/restore/", files={"file": b" " * 20_000_000})
    assert refused.status_code == 503
    assert "Free some space" in refused.text


def test_a_read_only_database_is_named(tmp_path):
    sql(tmp_path / "db", "CREATE TABLE crew (name)")
    with closing(sqlite3.connect(f"{(tmp_path / 'db').as_uri()}?mode=ro", uri=True)) as link:
        with pytest.raises(sqlite3.OperationalError) as caught:
            link.execute("DELETE FROM crew")
        wrapped = OperationalError()
        wrapped.__cause__ = caught.value
    assert "is read-only" in diagnose(wrapped)


def test_a_data_folder_that_cannot_be_made_is_named(new_install):
    new_install.folder.touch()
    said = new_install.run(*SERVE, check=False).stderr
    assert said.startswith("Jumpsick cannot use its data folder")


def test_killing_the_server_loses_no_acknowledged_jump(server):
    assert crashes.survive(server, kills=6, seed=1) > 0


def test_an_emptied_database_is_not_taken_for_a_new_install(server):
    server.run("demo")
    server.run("backup")
    server.file.write_bytes(b"")
    assert "there are backups" in server.run(*SERVE, check=False).stderr
    server.run("restore", *backups_of(server, "manual"))
    assert sql(server.file, "SELECT count(*) FROM campaigns_campaign") == [(3,)]
