import threading
import webbrowser
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import CommandError
from django.db import connections

from campaigns import __version__
from campaigns.access import accounts
from campaigns.actions import deletion
from campaigns.server import addresses, instance, ports, running
from campaigns.storage import autosave, checkpoints, database, in_use

DEV_HOSTS = ("127.0.0.1", "localhost", "::1")


class Command(database.StorageCommand):
    help = "Start Jumpsick."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", help="default: the whole network; hosted, loopback only")
        parser.add_argument("--port", type=int, help=f"default: {ports.DEFAULT}, or the next free")
        parser.add_argument("--no-browser", action="store_true")
        parser.add_argument("--workers", type=int, default=1, help="processes; needs PostgreSQL")
        parser.add_argument("--proxy", default="127.0.0.1", help="hosted, the proxy's address")
        parser.add_argument(
            "--dev", action="store_true", help="reload on edits and show tracebacks; loopback only"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if settings.PUBLIC_URL:
            # Hosted servers may share a folder, or only read it, so this need not succeed.
            with suppress(OSError):
                instance.claim()
        elif other := instance.claim_or_find():
            self._open_running(other, open_browser=not options["no_browser"])
            return
        try:
            self._serve(**options)
        finally:
            instance.withdraw()  # A new start now waits for the last backup, and then takes over.

    @checkpoints.in_background()
    def _serve(
        self, *, host: str | None, port: int | None, workers: int, dev: bool, **options: Any
    ) -> None:
        hosted = bool(settings.PUBLIC_URL)
        if hosted or dev:
            host = host or "127.0.0.1"
        else:
            host = host or "0.0.0.0"
        application = "campaigns.asgi:application"
        if dev:
            _validate_dev(host, workers)
            application = "campaigns.asgi:development_application"
        if workers < 1 or (workers > 1 and database.on_sqlite()):
            raise CommandError("Use one worker, or set DATABASE_URL to PostgreSQL for several.")
        database.prepare()  # First, because it explains a port that an older Jumpsick has.
        listener = ports.listen(host, port)
        address, port = listener.getsockname()[:2]  # Given port 0, the system picks one.
        addresses.set_listening(address)
        deletion.delete_leftovers()
        self.stdout.write(f"Data folder: {settings.DATA_DIR}")
        origin = settings.PUBLIC_URL or ports.origin(host, port)
        if hosted:
            self.stdout.write(f"Serving {settings.PUBLIC_URL} from {host}:{port}")
        else:
            in_use.old_address_file().unlink(missing_ok=True)
            link = self._show_signin_link(origin)
            if not options["no_browser"]:
                threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
            self.stdout.write("Leave this window open. To finish, press Quit on the first page.")
        instance.record(origin)
        self.stdout.write("Ctrl-C stops Jumpsick. Everything is saved as you go.")
        self.stdout.flush()
        connections.close_all()
        config = uvicorn.Config(
            application,
            factory=dev,
            workers=workers,
            log_level="warning",
            access_log=False,
            server_header=False,
            ws="none",
            proxy_headers=hosted,
            forwarded_allow_ips=options["proxy"],
            timeout_keep_alive=75,
            timeout_graceful_shutdown=1,
        )
        if database.on_sqlite():
            autosave.start()
        running.run(config, listener, reload=dev)

    def _open_running(self, other: instance.Instance, *, open_browser: bool) -> None:
        if other.hosted:
            raise CommandError(f"Jumpsick is already serving {other.origin} from this data folder.")
        if other.version != __version__:
            raise CommandError(
                f"Jumpsick {other.version} is running, and this is {__version__}. Quit it "
                f"first, at {other.origin} or with Ctrl-C in its window. Then start this one again."
            )
        self.stdout.write("Jumpsick is already running. To change its options, quit it first.")
        link = self._show_signin_link(other.origin)
        if open_browser:
            webbrowser.open(link)

    def _show_signin_link(self, origin: str) -> str:
        link = accounts.signin_link(origin)
        self.stdout.write(f"Referee: {link}")
        return link


def _validate_dev(host: str, workers: int) -> None:
    reason = "--dev shows source code and settings to anyone who can connect"
    if settings.PUBLIC_URL:
        raise CommandError(f"{reason}, so it cannot be hosted. Unset JUMPSICK_PUBLIC_URL.")
    if host not in DEV_HOSTS:
        raise CommandError(f"{reason}, so it listens on loopback only. Leave out --host.")
    if workers != 1:
        raise CommandError("--dev runs one worker. Leave out --workers.")
