import os
import shutil
import subprocess
import sys
import time
from contextlib import suppress

import httpx
import pytest

from campaigns.server import static_files
from tests.benchmarks.wire import WITH_EMPTY
from tests.support.servers import ROOT, Server

pytestmark = pytest.mark.server


def wait_for(server, url, words):
    deadline = time.monotonic() + 30
    while time.monotonic() < deadline:
        # A restart can cut a request short.
        with suppress(httpx.TransportError), server.client() as client:
            response = client.get(url, timeout=10)
            if words in response.text:
                return response
        time.sleep(0.1)
    raise AssertionError(f"{url} never showed {words}: {server.errors.read_text()}")


def edit(path, old, new):
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process.")
def test_dev_follows_edits_and_shows_tracebacks(tmp_path, migrated):
    checkout = tmp_path / "checkout"
    for folder in ("campaigns", "rules", "templates", "static"):
        shutil.copytree(ROOT / folder, checkout / folder)
    program = [sys.executable, shutil.copy(ROOT / "manage.py", checkout)]
    with Server(tmp_path / "data", program, copy_of=migrated) as server:
        server.start("--dev")
        wait_for(server, "/signin/", "· Jumpsick")

        edit(checkout / "templates/frames/base.html", "· Jumpsick", "· Edited")
        wait_for(server, "/signin/", "· Edited")

        (checkout / "static/css/new.css").write_text("/* added */")
        folder = f"/static/{static_files.fingerprint(checkout)}/"
        wait_for(server, "/signin/", folder)
        stylesheet = wait_for(server, folder + "css/new.css", "/* added */")
        assert "max-age=0" in stylesheet.headers["Cache-Control"]

        edit(checkout / "campaigns/views/site.py", 'HttpResponse("ok"', "HttpResponse(1 / 0")
        assert "Traceback" in wait_for(server, "/healthz", "ZeroDivisionError").text
        assert server.interrupt() == 0


@pytest.mark.parametrize(
    ("arguments", "public_url", "advice"),
    [
        (["--host", "0.0.0.0"], "", "loopback only"),
        (["--host", "::"], "", "loopback only"),
        (["--workers", "2"], "", "--dev runs one worker"),
        ([], "https://jumpsick.example.org", "cannot be hosted"),
    ],
)
def test_dev_refuses_to_be_reachable_by_others(server, arguments, public_url, advice):
    server.environment["JUMPSICK_PUBLIC_URL"] = public_url
    # No socket can have this port, so nothing listens even if the refusal is missing.
    done = server.run("serve", "--dev", "--port", 70_000, *arguments, check=False)
    assert done.returncode == 1
    assert advice in done.stderr


def test_dev_defaults_to_loopback(server):
    done = server.run("serve", "--dev", "--port", 70_000, check=False)
    assert "Cannot listen on 127.0.0.1" in done.stderr


def test_runserver_points_to_dev(server):
    assert "serve --dev" in server.run("runserver", "8000", check=False).stderr


def test_the_benchmark_starts_without_django():
    environment = {
        name: os.environ[name] for name in os.environ.keys() - {"DJANGO_SETTINGS_MODULE"}
    }
    program = [sys.executable, "-m", "tests.benchmarks", "--help"]
    assert b"--rounds" in subprocess.check_output(program, cwd=ROOT, env=environment)


def test_only_the_benchmark_has_an_empty_route(server):
    missing = server.start().client().get("/empty")
    assert missing.status_code == 404
    assert "There is no such page" in missing.text  # Django's DEBUG page would list the routes.
    server.kill()
    empty = server.start(WITH_EMPTY).client().get("/empty")
    assert empty.status_code == 200
    assert "Content-Security-Policy" in empty.headers
