"""Cloudflare's program: finding it, running a quick tunnel, and reading its status."""

import http.client
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import IO, NamedTuple

from django.conf import settings

from campaigns.server import tether

INSTALL_COMMANDS = {
    "win32": "winget install --id Cloudflare.cloudflared",
    "darwin": "brew install cloudflared",
}
HOSTNAME = re.compile(r"[a-z0-9-]+(\.[a-z0-9-]+)+")
# Where UDP is blocked, this brings the fall-back to HTTP/2 from about 140 seconds to 13. It is a
# hidden flag, which a later release may refuse.
QUICK_FALLBACK = ("--max-edge-addr-retries", "1")


class Cloudflared(NamedTuple):
    process: subprocess.Popen[bytes]
    metrics_port: int
    log: IO[bytes]

    def has_ended(self) -> bool:
        return self.process.poll() is not None

    def hostname(self) -> str:
        """Blank until it is connected. cloudflared reports a name before that name works."""
        try:
            self._ask("/ready")
            name = json.loads(self._ask("/quicktunnel"))["hostname"]
        except (OSError, http.client.HTTPException, ValueError, KeyError):
            return ""
        return name if HOSTNAME.fullmatch(name) else ""

    def last_words(self) -> str:
        return self._read_log().strip().rpartition("\n")[2]

    def refused_a_flag(self) -> bool:
        return "flag provided but not defined" in self._read_log()

    def _read_log(self) -> str:
        self.log.seek(0)
        return self.log.read().decode(errors="replace")

    def _ask(self, path: str) -> bytes:
        connection = http.client.HTTPConnection("127.0.0.1", self.metrics_port, timeout=2)
        with closing(connection):
            connection.request("GET", path)
            response = connection.getresponse()
            if response.status != 200:
                raise http.client.HTTPException(response.status)
            return response.read()


def find() -> str | None:
    return shutil.which(settings.CLOUDFLARED)


@contextmanager
def quick_tunnel(program: str, origin: str, flags: Sequence[str]) -> Iterator[Cloudflared]:
    # Settings that were made for some other tunnel would override --url.
    no_settings = settings.DATA_DIR / "cloudflared.yml"
    no_settings.touch(mode=0o600)
    no_settings.write_text("{}\n", encoding="utf-8")
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith("TUNNEL_")
    }
    metrics_port = _free_port()
    command = [
        *(sys.executable, "-I", tether.__file__),
        *(program, "tunnel", "--no-autoupdate"),
        *("--config", str(no_settings)),
        *("--metrics", f"127.0.0.1:{metrics_port}"),
        *("--protocol", "auto"),  # Or some versions never connect where UDP is blocked.
        *("--url", origin),
        *flags,
    ]
    # Its errors quote the players' link, so its log is not kept.
    with (
        tempfile.TemporaryFile(dir=settings.DATA_DIR) as log,
        subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=log, stderr=log, env=environment
        ) as process,
    ):
        yield Cloudflared(process, metrics_port, log)


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port: int = taken.getsockname()[1]
    return port
