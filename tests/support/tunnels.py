"""Giving a real server the stand-in for cloudflared, and reaching it from either end."""

import html
import json
import re
import select
import shlex
import socket
import socketserver
import ssl
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

import httpx
import psutil

from tests.support import cloudflared


def eventually(check, timeout=30):
    deadline = time.monotonic() + timeout
    while not (found := check()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


class Relay(socketserver.StreamRequestHandler):
    """Joins a browser to the stand-in, if it asks for a tunnel's name. It hangs up on any other."""

    def handle(self):
        with suppress(OSError):
            request = self.rfile.readline()
            while self.rfile.readline().strip():
                pass
            if not re.match(rb"CONNECT [\w-]+\.tunnel\.test:443 ", request):
                return
            with socket.create_connection(("127.0.0.1", self.server.edge_port)) as edge:
                self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
                self.pass_on({self.connection: edge, edge: self.connection})

    def pass_on(self, other_end):
        while True:
            readable, _, _ = select.select(list(other_end), [], [])
            for end in readable:
                if not (data := end.recv(65536)):
                    return
                other_end[end].sendall(data)


class StandIn:
    def __init__(self, folder):
        self.folder = folder
        self.program = folder / "cloudflared"
        with socket.create_server(("127.0.0.1", 0)) as taken:
            self.port = taken.getsockname()[1]
        folder.mkdir()
        certify = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1"
        certify += " -nodes -subj /CN=tunnel.test"
        certify += " -addext subjectAltName=DNS:*.tunnel.test -keyout key.pem -out certificate.pem"
        subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)

    def install(self, server):
        """Before the server starts."""
        command = [sys.executable, "-I", cloudflared.__file__, str(self.folder), str(self.port)]
        self.program.write_text(f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n')
        self.program.chmod(0o700)
        server.environment["JUMPSICK_CLOUDFLARED"] = str(self.program)
        return self

    @property
    def resolver_rule(self):
        """For Chromium. No other name resolves."""
        rules = f"MAP *.tunnel.test 127.0.0.1:{self.port}, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        return f"--host-resolver-rules={rules}"

    @contextmanager
    def proxy(self):
        """For browsers that have no resolver rules: the address of a proxy for https."""
        with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as proxy:
            proxy.daemon_threads = True
            proxy.edge_port = self.port
            threading.Thread(target=proxy.serve_forever, daemon=True).start()
            try:
                yield f"127.0.0.1:{proxy.server_address[1]}"
            finally:
                proxy.shutdown()

    @property
    def starts(self):
        return [json.loads(line) for line in (self.folder / "starts").read_text().splitlines()]

    def is_running(self):
        try:
            return psutil.Process(self.starts[-1]["pid"]).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    def crash(self):
        psutil.Process(self.starts[-1]["pid"]).kill()

    def visitor(self, link, **options):
        """A client on the internet."""
        name = urlsplit(link).hostname

        def greet_by_name(request):
            request.extensions["sni_hostname"] = name

        return httpx.Client(
            base_url=f"https://127.0.0.1:{self.port}",
            headers={"Host": name},
            verify=ssl.create_default_context(cafile=self.folder / "certificate.pem"),
            event_hooks={"request": [greet_by_name]},
            trust_env=False,
            **{"timeout": 30, **options},
        )

    def at_listener(self):
        """A client in cloudflared's place, so it can send the second listener any header."""
        return httpx.Client(base_url=self.starts[-1]["url"], trust_env=False, timeout=30)


def players_page(remote):
    return html.unescape(remote.client.get(remote.base + "players/").text)


def invite(remote):
    """Returns the link for the chat."""
    assert remote.post("players/remote/invite/").status_code == 204
    return eventually(lambda: re.search(r"https://\S+/p/\w+/", players_page(remote)))[0]
