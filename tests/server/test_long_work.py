"""Printouts and downloads of a long campaign, on a real server."""

import os
import threading
import time
from contextlib import ExitStack

import httpx
import psutil
import pytest

from tests.support.servers import Server, ask_without_reading

# One worker takes them all, so that the long campaign is played once.
pytestmark = [pytest.mark.server, pytest.mark.xdist_group("long work")]
not_on_windows = pytest.mark.skipif(os.name == "nt", reason="It cannot send Ctrl-C to one process.")

EVERY_ROLL = "log/print/?rolls=on"


@pytest.fixture(scope="module")
def long_campaign(tmp_path_factory, migrated):
    """400 jumps, with a player character and 20 passengers."""
    with Server(tmp_path_factory.mktemp("long") / "data", copy_of=migrated) as made:
        remote = made.start().referee().begin(passengers=20)
        remote.post("add/", name="Kiera", stat=7, kind="pc")
        for _ in range(2):
            remote.open(remote.base).post("skip/", jumps=200, days=1)
        made.kill()
        yield made


@pytest.fixture
def server(tmp_path, long_campaign):
    with Server(tmp_path / "data", copy_of=long_campaign) as made:
        yield made


@pytest.fixture
def remote(server):
    return server.start().referee().open("/c/1/")


def crowd_of_phones(server, link, count=20):
    """More than PostgreSQL's pool has connections. It returns once each has been answered."""
    phones = ExitStack()
    for _ in range(count):
        phone = phones.enter_context(ask_without_reading(server, link + EVERY_ROLL))
        assert phone.recv(12) == b"HTTP/1.1 200"
    return phones


def test_phones_that_print_hold_up_no_click_and_their_work_stops_when_they_go(server, remote):
    link = remote.link()
    process = psutil.Process(server.process.pid)
    with crowd_of_phones(server, link):
        assert "In jump 401" in remote.open(remote.base).post("jump/").text
        own = remote.client.get(remote.base + "log/print/?first=300&copy=referee")
        assert own.headers["Transfer-Encoding"] == "chunked"
        assert own.text.count('class="chapter-title"') == 102
    # This is behind them all in the queue.
    before = sum(process.cpu_times()[:2])
    server.client().get(link + EVERY_ROLL)
    with_those_that_went = sum(process.cpu_times()[:2]) - before
    server.client().get(link + EVERY_ROLL)
    alone = sum(process.cpu_times()[:2]) - before - with_those_that_went
    assert with_those_that_went < 4 * alone
    assert server.errors.read_text() == ""


@pytest.mark.both_databases
def test_a_download_is_the_campaign_at_one_moment_and_restores_whole(server, remote):
    whole = remote.client.get(remote.base + "download/").content
    with remote.client.stream("GET", remote.base + "download/") as response:
        pieces = response.iter_bytes()
        first = next(pieces)
        assert "In jump 401" in remote.post("jump/").text
        assert first + b"".join(pieces) == whole
    copy = remote.client.post("/restore/", files={"file": whole}).headers["location"]
    assert remote.client.get(copy + "download/").content == whole

    remote.client.post(copy + "bin/")
    remote.client.post(copy.replace("/c/", "/bin/") + "delete/", data={"name": "The Long Haul"})
    assert count(server, "Campaign") == 1


def test_a_printout_that_was_waiting_when_the_link_was_replaced_is_not_sent(server, remote):
    link = remote.link()
    with ExitStack() as stack:
        ahead = stack.enter_context(crowd_of_phones(server, link))
        waiting = stack.enter_context(server.client().stream("GET", link + "log/csv/"))
        remote.post("players/link/replace/")
        ahead.close()
        with pytest.raises(httpx.RemoteProtocolError):
            waiting.read()
    assert "Traceback" not in server.errors.read_text()


@not_on_windows
def test_ctrl_c_during_a_printout_is_quiet_and_the_reader_can_tell(server, remote):
    link = remote.link()
    with crowd_of_phones(server, link), server.client().stream("GET", link + "log/csv/") as waiting:
        assert server.interrupt() == 0
        with pytest.raises(httpx.TransportError):
            waiting.read()
    assert server.errors.read_text() == ""


@not_on_windows
def test_ctrl_c_during_a_restore_is_quiet_and_leaves_no_half_campaign(server, remote):
    whole = remote.client.get(remote.base + "download/").content
    answers = []
    restoring = threading.Thread(
        target=lambda: answers.append(remote.client.post("/restore/", files={"file": whole}))
    )
    restoring.start()
    time.sleep(0.2)
    assert server.interrupt() == 0
    restoring.join()
    assert server.errors.read_text() == ""
    restored = answers[0].status_code == 302  # A fast machine may have finished.
    assert restored or "Nothing was restored" in answers[0].text
    server.start()
    assert count(server, "Campaign") == 1 + restored


def count(server, model):
    script = f"from campaigns.models import {model}; print({model}.objects.count())"
    return int(server.run("shell", "--no-imports", "-c", script).stdout)
