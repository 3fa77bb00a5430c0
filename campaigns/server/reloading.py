"""Restarting the server when its source changes, for `serve --dev`."""

import socket
from contextlib import suppress
from pathlib import Path

import uvicorn
from django.conf import settings
from uvicorn.supervisors.basereload import BaseReload

# The manual's pages are rendered once, so a change to them needs a restart too.
ASSET_FOLDERS = ("templates", "static", "docs")


class Reloader(BaseReload):
    """uvicorn's own watcher sees only Python files, unless another package is installed."""

    def __init__(self, config: uvicorn.Config, listener: socket.socket) -> None:
        super().__init__(config, uvicorn.Server(config).run, [listener])
        self.reloader_name = "Jumpsick"
        self.modified = _modification_times()

    def should_restart(self) -> list[Path] | None:
        self.pause()
        before = self.modified
        self.modified = _modification_times()
        paths = before.keys() | self.modified.keys()
        return [path for path in paths if before.get(path) != self.modified.get(path)]


def _modification_times() -> dict[Path, int]:
    paths = list(settings.PACKAGE.rglob("*.py"))
    paths += (settings.PACKAGE.parent / "rules").rglob("*.py")
    for folder in ASSET_FOLDERS:
        paths += (settings.ASSETS / folder).rglob("[!.]*.*")  # Not an editor's hidden files.
    times = {}
    for path in paths:
        with suppress(FileNotFoundError):  # An editor may be replacing it just now.
            times[path] = path.stat().st_mtime_ns
    return times
