"""A real server in a process of its own, on loopback, with a database of its own."""

import os
import re
import secrets
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import islice
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import pytest

ROOT = Path(__file__).resolve().parents[2]
MANAGE = [sys.executable, str(ROOT / "manage.py")]


class Server:
    def __init__(self, folder, program=MANAGE, postgres=None, copy_of=None, **environment):
        """It uses PostgreSQL when the tests do, unless `postgres` is False.

        Its database starts empty, or as a copy of that of a stopped server, `copy_of`.
        """
        self.folder = Path(folder)
        self.file = self.folder / "jumpsick.sqlite3"
        self.program = program
        self.process = None
        self.port = 0
        self.admin = None
        if postgres is not False:
            self.admin = os.environ.get("JUMPSICK_TEST_DATABASE_URL")
        self.database = f"jumpsick_{secrets.token_hex(6)}"
        self.environment = {
            **os.environ,
            "JUMPSICK_DATA_DIR": str(folder),
            "JUMPSICK_PUBLIC_URL": "",
            "DATABASE_URL": "",
            "JUMPSICK_CLOUDFLARED": str(self.folder / "no-cloudflared"),  # Never the real one.
            "PYTHONUTF8": "1",
            "PYTHONDONTWRITEBYTECODE": "",  # Or each process would compile the whole app again.
            **environment,
        }
        if self.admin:
            template = copy_of.database if copy_of else "DEFAULT"
            self.sql(f"CREATE DATABASE {self.database} TEMPLATE {template}")
            url = urlsplit(self.admin)._replace(path=self.database).geturl()
            self.environment["DATABASE_URL"] = url
            if not copy_of:
                self.run("migrate")
        elif copy_of:
            self.folder.mkdir(mode=0o700)
            self.file.touch(mode=0o600)
            copy_database(copy_of.file, self.file)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        if self.admin:
            self.sql(f"DROP DATABASE {self.database} WITH (FORCE)")

    def sql(self, statement):
        import psycopg  # Only a run on PostgreSQL has its driver.

        with psycopg.connect(self.admin, autocommit=True) as link:
            cursor = link.execute(statement)
            if cursor.description is None:
                return None
            return cursor.fetchall()

    def run(self, *arguments, check=True, **options):
        done = subprocess.run(
            [*self.program, *map(str, arguments)],
            env=self.environment,
            capture_output=True,
            encoding="utf-8",
            timeout=600,
            **options,
        )
        if check:
            assert done.returncode == 0, done.stderr
        return done

    def start(self, *arguments, **options):
        """A restart keeps the port. With a `port` of None, Jumpsick chooses."""
        serve = ["serve", "--host", "127.0.0.1", "--no-browser"]
        if self.port is not None:
            serve += ["--port", str(self.port)]
        if self.program == MANAGE:  # An installed copy cannot import the tests.
            serve.append("--settings=tests.server_settings")
        self.errors = self.folder.with_suffix(".errors")
        with self.errors.open("a") as errors:
            self.process = subprocess.Popen(
                [*self.program, *serve, *arguments],
                env=self.environment,
                stdout=subprocess.PIPE,
                stderr=errors,
                encoding="utf-8",
                **options,
            )
        self.said = ""
        while "Ctrl-C" not in self.said:
            line = self.process.stdout.readline()
            assert line, self.errors.read_text()
            self.said += line
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)", self.said)[1])
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    @property
    def signin_link(self):
        return re.search(r"Referee: (\S+)", self.said)[1]

    def interrupt(self):
        """Ctrl-C. Windows can only send that to a whole console."""
        if os.name == "nt":
            self.process.send_signal(signal.SIGTERM)
        else:
            self.process.send_signal(signal.SIGINT)
        return self.process.wait(10)

    def kill(self):
        if self.process and self.process.poll() is None:
            if "--workers" in self.process.args or "--dev" in self.process.args:
                self.interrupt()  # Killing the parent would orphan its workers.
            self.process.kill()
            self.process.wait()
        if self.process:
            self.process.stdout.close()

    def client(self, **options):
        return httpx.Client(base_url=self.url, trust_env=False, timeout=600, **options)

    def other_device(self, **options):
        """A client whose address is not the server's own. macOS has only the one on loopback."""
        if sys.platform == "darwin":
            pytest.skip("It needs a second loopback address.")
        return self.client(transport=httpx.HTTPTransport(local_address="127.0.0.2"), **options)

    def referee(self):
        client = self.client()
        client.get(self.signin_link)
        return Remote(client)


class Remote:
    """A referee at the far end of HTTP."""

    def __init__(self, client):
        self.client = client
        self.base = ""
        self.version = "0"
        client.get("/")
        client.headers["X-CSRFToken"] = csrf_token(client.cookies)

    def begin(self, passengers=5, game="mongoose"):
        data = {"name": "The Long Haul", "ship": "Far Horizon", "game": game, "sicknesses": "both"}
        self.open(self.client.post("/", data=data).headers["location"])
        self.post("passengers/", count=passengers).raise_for_status()
        return self.open(self.base)

    def open(self, base):
        self.base = base
        self._read(self.client.get(base))
        return self

    def post(self, route, **data):
        headers = {"HX-Request": "true", "HX-Target": "page"}
        data = {"version": self.version, **data}
        response = self.client.post(self.base + route, data=data, headers=headers)
        assert "X-Refused" not in response.headers, response.text
        return self._read(response)

    def link(self):
        return re.search(r'href="(/p/\w+/)"', self.client.get(self.base + "players/").text)[1]

    def _read(self, response):
        found = re.search(rb'name="version" value="(\d+)"', response.content)
        if found:
            self.version = found[1].decode()
        return response


def ask_without_reading(server, path):
    """A socket that has asked for a page, and reads none of it unless told to."""
    reader = socket.create_connection(("127.0.0.1", server.port))
    reader.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    return reader


def sql(path, statement):
    """One statement, on a SQLite file."""
    with closing(sqlite3.connect(path)) as link, link:
        return link.execute(statement).fetchall()


def copy_database(source, target):
    """Through SQLite, so that it is safe while a server has either one open."""
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


def csrf_token(cookies):
    """Each install ends the cookie's name in its own way."""
    [name] = [name for name in cookies if name.startswith("jumpsick_csrf_")]
    return cookies[name]


def events(response):
    """The (name, data) of each server-sent event."""
    name = None
    for line in response.iter_lines():
        if line.startswith("event: "):
            name = line.removeprefix("event: ")
        elif line.startswith("data:"):
            yield name, line.removeprefix("data:").strip()


def next_event(stream, wanted):
    for name, data in islice(stream, 8):
        if name == wanted:
            return data
    raise AssertionError(f"No {wanted} event came.")
