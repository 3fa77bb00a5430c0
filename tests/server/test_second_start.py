"""Starting while Jumpsick is running, or while something else has its port."""

import socket
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from filelock import FileLock

from campaigns import __version__
from campaigns.server import instance
from tests.support.servers import ROOT, Server, sql

pytestmark = pytest.mark.server

SERVE = ("serve", "--host", "127.0.0.1")
HOSTED = "https://jumpsick.example.org"
SECOND_RELEASE = ROOT / "tests/campaign_file/second_release/database.sql"


def changed(*lines):
    """Jumpsick, with these statements run first, and a browser that says what it opens."""
    source = [
        "import webbrowser",
        "from campaigns.cli import main",
        "from campaigns.server import instance, ports",
        "webbrowser.open = lambda link: print('Opened', link)",
        *lines,
        "main()",
    ]
    return [sys.executable, "-c", "\n".join(source)]


@pytest.fixture
def taken(server):
    """The server's default port, which another program has."""
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        server.program = changed(
            f"ports.DEFAULT = {port}; ports.TRIED = range({port}, {port + 20})"
        )
        server.port = None
        yield port


def test_a_second_start_opens_the_running_one_signed_in(server):
    server.start().referee().begin()
    server.program = changed()
    said = server.run(*SERVE, "--port", 0).stdout
    link = said.split()[-1]
    assert "already running" in said
    assert said.endswith(f"Referee: {link}\nOpened {link}\n")
    assert link.startswith(server.url)
    assert "The Long Haul" in server.client(follow_redirects=True).get(link).text
    assert "Opened" not in server.run(*SERVE, "--port", 0, "--no-browser").stdout


def test_the_lock_of_one_that_was_killed_stops_nobody(server):
    server.start().kill()
    assert (server.folder / instance.RECORD_FILE).read_text()
    server.port = 0
    server.start()
    assert server.run(*SERVE, "--port", 0, "--no-browser").stdout.count(server.url) == 1


def test_another_version_is_told_to_quit_it_first_and_never_opens_the_database(server):
    server.start()
    server.program = changed(
        "import sqlite3.dbapi2",
        "sqlite3.connect = sqlite3.dbapi2.connect = None",
        "import campaigns",
        "campaigns.__version__ = '9.9'",
    )
    done = server.run(*SERVE, "--port", 0, check=False)
    assert (done.returncode, done.stdout) == (1, "")
    assert f"{__version__} is running, and this is 9.9. Quit it first" in done.stderr


def test_two_starts_at_once_make_one_server(tmp_path):
    server = Server(tmp_path / "data", postgres=False)
    server.run("check")  # Makes the folder, but no tables.
    command = [*server.program, *SERVE, "--port", "0", "--no-browser"]
    options = {"env": server.environment, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **options) as one, subprocess.Popen(command, **options) as two:
        try:
            said = {each.stdout.readline()[:11]: each for each in (one, two)}
            assert said.keys() == {"Data folder", "Jumpsick is"}
            assert said["Jumpsick is"].wait(60) == 0
        finally:
            one.kill()
            two.kill()
    assert sql(server.file, "SELECT username FROM auth_user") == [("referee",)]


def test_a_start_waits_for_one_that_is_stopping(server):
    server.start().interrupt()
    server.kill()
    with ThreadPoolExecutor() as pool:
        with FileLock(server.folder / instance.LOCK_FILE):
            starting = pool.submit(server.start)
            with pytest.raises(TimeoutError):
                starting.result(timeout=3)
        assert starting.result().client().get("/healthz").text == "ok"


def test_it_does_not_wait_for_ever(server):
    server.run("check")
    server.program = changed("instance.TIMEOUT = 0")
    with FileLock(server.folder / instance.LOCK_FILE):
        done = server.run(*SERVE, "--port", 0, check=False)
    assert "still starting or stopping" in done.stderr


def test_a_hosted_server_is_never_opened_without_a_password(server):
    server.environment["JUMPSICK_PUBLIC_URL"] = HOSTED
    server.start()
    server.environment["JUMPSICK_PUBLIC_URL"] = ""
    done = server.run(*SERVE, "--port", 0, check=False)
    assert (done.returncode, done.stdout) == (1, "")
    assert f"already serving {HOSTED}" in done.stderr


def test_a_laptop_takes_the_next_free_port(server, taken):
    server.start()
    assert taken < server.port < taken + 20
    assert server.client().get(server.signin_link).headers["location"] == "/"


def test_a_port_that_was_asked_for_never_moves(server, taken):
    assert f"Port {taken} is busy" in server.run(*SERVE, "--port", taken, check=False).stderr


def test_a_hosted_port_never_moves(server, taken):
    server.environment["JUMPSICK_PUBLIC_URL"] = HOSTED
    assert f"Port {taken} is busy" in server.run(*SERVE, check=False).stderr


def test_it_does_not_upgrade_the_database_under_a_release_that_takes_no_lock(tmp_path):
    server = Server(tmp_path / "data", postgres=False)
    server.folder.mkdir()
    with closing(sqlite3.connect(server.file)) as old_release:
        old_release.executescript(SECOND_RELEASE.read_text("utf-8"))
        old_release.execute("PRAGMA journal_mode=WAL")
        before = old_release.execute("SELECT * FROM django_migrations").fetchall()
        with socket.create_server(("127.0.0.1", 0)) as its_port:
            done = server.run(*SERVE, "--port", its_port.getsockname()[1], check=False)
        assert "An older Jumpsick" in done.stderr
        assert "--port" not in done.stderr
        assert "An older Jumpsick" in server.run("demo", check=False).stderr
        assert sql(server.file, "SELECT * FROM django_migrations") == before
