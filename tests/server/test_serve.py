import os
import re
import socket
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from tests.support.servers import ROOT, events, next_event

pytestmark = pytest.mark.server

# The dashboard sends its panel with every press, and is answered with the page and its version.
PANEL = {"for_check": ""}


@pytest.mark.core
def test_it_starts_private_signs_in_once_and_remembers_across_a_restart(new_install):
    server = new_install
    remote = server.start().referee().begin()
    assert f"Data folder: {server.folder.resolve()}" in server.said
    assert server.client().get(server.signin_link).status_code == 403
    assert server.client().get(remote.base).status_code == 302
    if os.name != "nt":
        modes = {stat.S_IMODE(path.stat().st_mode) for path in server.folder.rglob("*")}
        assert modes | {stat.S_IMODE(server.folder.stat().st_mode)} <= {0o600, 0o700}
    server.interrupt()
    server.start()
    assert remote.client.get(remote.base).status_code == 200
    assert server.client().get(server.run("signin").stdout.split()[-1]).headers["location"] == "/"


def test_a_busy_port_gets_a_plain_message(server):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = server.run("serve", "--host", "127.0.0.1", "--port", port, check=False)
    assert f"Port {port} is busy" in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process.")
def test_ctrl_c_ends_open_streams_and_exits_cleanly(server):
    link = server.start().referee().begin().link()
    with server.client().stream("POST", link + "stream/") as response:
        stream = events(response)
        next_event(stream, "page")
        assert server.interrupt() == 0
        assert list(stream) == []
    assert server.errors.read_text() == ""


@pytest.mark.both_databases
def test_a_secret_wakes_no_phone_and_turning_the_link_off_cuts_the_stream(server):
    remote = server.start().referee().begin()
    with server.client().stream("POST", remote.link() + "stream/") as response:
        stream = events(response)
        next_event(stream, "page")
        remote.post("add/", name="Wren", stat=7, kind="crew", hidden="on")
        remote.open(remote.base).post("hold/", **PANEL)
        remote.post("jump/")
        remote.post("undo/", **PANEL)
        remote.post("reveal/", **PANEL)
        remote.post("clock/", by="1 h", **PANEL)
        assert "001-1105 01:00" in next_event(stream, "page")
        remote.post("players/link/", change="off")
        assert [name for name, _ in stream if name != "ping"] == ["gone"]


@pytest.mark.both_databases
def test_streams_hold_no_thread_and_no_connection(server):
    link = server.start().referee().begin().link()
    client = server.client()
    held = [
        client.send(client.build_request("POST", link + "stream/"), stream=True) for _ in range(60)
    ]
    streams = [events(response) for response in held]
    assert len({next_event(stream, "page") for stream in streams}) == 1
    process = psutil.Process(server.process.pid)
    assert process.num_threads() < 20
    assert len([file for file in process.open_files() if file.path.endswith("-wal")]) < 5
    if server.admin:
        query = f"SELECT count(*) FROM pg_stat_activity WHERE datname = '{server.database}'"
        assert server.sql(query)[0][0] < 12


@pytest.mark.both_databases
def test_twenty_simultaneous_submissions_roll_once(server):
    remote = server.start().referee().begin()
    data = {"version": remote.version, "step": "arrive"}
    with ThreadPoolExecutor(20) as pool:
        answers = pool.map(
            lambda _: remote.client.post(remote.base + "jump/", data=data), range(20)
        )
        assert sorted(answer.status_code for answer in answers) == [302] + [409] * 19
    assert "after jump 1 <" in remote.client.get(remote.base).text


@pytest.mark.both_databases
def test_mixed_writers_and_readers_never_find_the_database_locked(server):
    first = server.start().referee().begin()
    writers = [first, *(type(first)(first.client).begin() for _ in range(3))]
    link = first.link()

    def write(remote):
        steps = [("jump/", {"step": "arrive"}), ("undo/", PANEL), ("redo/", PANEL)] * 8
        return [remote.post(route, **data).status_code for route, data in steps]

    def read(path):
        return [first.client.get(path).status_code for _ in range(20)]

    with ThreadPoolExecutor(8) as pool:
        jobs = [pool.submit(write, remote) for remote in writers]
        paths = (link, link + "log/", first.base, first.base + "download/")
        jobs += [pool.submit(read, path) for path in paths]
    assert {status for job in jobs for status in job.result()} == {200}


def test_a_request_past_the_limit_is_refused_before_it_is_read(server):
    with socket.create_connection(("127.0.0.1", server.start().port), timeout=30) as link:
        link.sendall(b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999999999\r\n\r\n")
        assert link.recv(12) == b"HTTP/1.1 413"


def test_start_py_needs_only_the_standard_library():
    program = "import start, campaigns.cli, sys; print(*{n.split('.')[0] for n in sys.modules})"
    loaded = subprocess.check_output([sys.executable, "-S", "-c", program], cwd=ROOT, text=True)
    assert set(loaded.split()) - sys.stdlib_module_names == {"start", "campaigns", "__main__"}


def test_no_page_loads_anything_from_another_host():
    patterns = ("templates/**/*.html", "static/css/*.css", "static/js/**/*.js")
    ours = [path for pattern in patterns for path in ROOT.glob(pattern)]
    assert len(ours) > 30
    assert [path.name for path in ours if re.search(r"https?://", path.read_text("utf-8"))] == []
