"""Staying signed in, and signing out."""

import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.support.servers import Server


def test_use_renews_a_signin_with_one_write_a_day(referee, settings):
    User.objects.update(last_login=timezone.now() - timedelta(days=364))
    Session.objects.update(expire_date=timezone.now() + timedelta(days=1))
    cookie = referee.get("/").cookies[settings.SESSION_COOKIE_NAME]
    assert cookie["max-age"] == settings.SESSION_COOKIE_AGE
    assert Session.objects.get().expire_date > timezone.now() + timedelta(days=364)
    with CaptureQueriesContext(connection) as queries:
        referee.get("/")
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_a_visitor_is_given_no_session(db, client):
    assert client.get("/signin/").status_code == 200
    assert not Session.objects.exists()


def test_a_laptop_can_sign_out(referee):
    action = re.search(r'action="([^"]+)">[^/]*>Sign out<', referee.get("/").text)[1]
    referee.post(action)
    assert referee.get("/").headers["location"] == "/signin/"


@pytest.mark.server
def test_two_installs_on_one_host_leave_each_others_signin_alone(server, tmp_path, migrated):
    first = server.start().referee().begin()
    with Server(tmp_path / "other", copy_of=migrated) as other:
        other.start()
        assert first.client.get(other.url).status_code == 302
        assert first.client.get(other.signin_link, follow_redirects=True).url.path == "/"
        assert "In jump 1," in first.post("jump/").text
        assert first.client.get(other.url).status_code == 200
