"""What the referee meets while something else holds the database's lock."""

import sqlite3
import time
from contextlib import closing, contextmanager

import pytest

pytestmark = pytest.mark.server
AGE_THE_SIGNIN = """
from django.contrib.auth.models import User
User.objects.update(last_login="2020-01-01T00:00Z")
"""


@contextmanager
def locked(server):
    if server.admin:
        import psycopg

        with psycopg.connect(server.environment["DATABASE_URL"]) as link:
            link.execute("LOCK campaigns_campaign, django_session IN EXCLUSIVE MODE")
            yield
    else:
        with closing(sqlite3.connect(server.folder / "jumpsick.sqlite3")) as link:
            link.execute("BEGIN IMMEDIATE")
            yield


@pytest.mark.both_databases
def test_a_write_gives_up_after_ten_seconds_and_says_that_nothing_was_saved(server):
    remote = server.start().referee().begin()
    with locked(server):
        began = time.monotonic()
        refused = remote.post("jump/")
        assert 9 < time.monotonic() - began < 15
    assert refused.status_code == 503
    assert "The database is busy, so nothing was saved" in refused.text
    assert "In jump 1," in remote.post("jump/").text


@pytest.mark.both_databases
def test_renewing_a_signin_never_makes_a_page_wait(server):
    remote = server.start().referee().begin()
    server.run("shell", "-c", AGE_THE_SIGNIN)
    with locked(server):
        page = remote.client.get(remote.base, timeout=5)
    assert page.status_code == 200
    assert "jumpsick_session" not in page.headers["set-cookie"]
    assert "jumpsick_session" in remote.client.get(remote.base).headers["set-cookie"]
    assert server.errors.read_text() == ""
