"""Players' taps on a real server, with whichever database the tests use."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.board import text_of
from tests.support.remote_phone import RemotePhone

pytestmark = pytest.mark.server


@pytest.mark.both_databases
def test_twenty_taps_at_once_roll_once(server):
    remote = server.start().referee().begin()
    remote.post("add/", name="Kiera", stat=7, kind="pc")
    uid = re.search(r'id="row-(\w+)"', remote.client.get(remote.base).text)[1]
    remote.open(remote.base).post("dice/?dice=phones")
    remote.open(remote.base).post("jump/", step="ask-execute")
    phone = RemotePhone(server, remote.link(), uid)
    with ThreadPoolExecutor(20) as pool:
        answers = set(map(text_of, pool.map(phone.send, ["roll"] * 20)))
    [answer] = answers
    assert " against END 7: " in answer
    assert server.errors.read_text() == ""


def test_a_tap_with_a_large_body_is_refused_unread(server):
    remote = server.start().referee().begin()
    answer = server.client().post(remote.link() + "roll/", content=b"x" * 5000)
    assert answer.status_code == 413
