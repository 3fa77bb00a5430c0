"""A real server that browser tests share, and the snapshots of games that they start from."""

import os
import time
import zlib
from pathlib import Path

from filelock import FileLock

from tests.support import games
from tests.support.servers import MANAGE, Server, copy_database


class SharedServer(Server):
    """One server for test after test, on SQLite. A test may still stop it and start it again."""

    REUSE_FOR = 5 * 60  # Seconds. The sign-in link that it printed lasts for 15 minutes.

    def __init__(self, folder, copy_of):
        super().__init__(folder, postgres=False, copy_of=copy_of)
        # A sign-in link is signed for one referee, so every snapshot must have the same one.
        self.load(games.no_campaigns)
        self.start()
        self._remember_start()

    def start(self):
        if self.process and self.process.poll() is None:
            return self
        return super().start()

    def reset(self):
        """No campaigns, and a referee who has never signed in, so the printed link is good."""
        self.load(games.no_campaigns)
        if self.process is not self._reusable or time.monotonic() > self._reuse_until:
            self.kill()
        if self.process.poll() is not None:
            self.program = MANAGE
            self.start()
            self._remember_start()
        return self

    def load(self, play, *arguments):
        """What a function of the tests puts in an empty database. It runs once, for a snapshot."""
        call = f"{play.__name__}(*{arguments!r})"
        snapshot = Path(os.environ["JUMPSICK_TEST_SHARED_DIR"], str(zlib.crc32(call.encode())))
        with FileLock(snapshot.with_suffix(".lock")):
            if snapshot.exists():
                copy_database(snapshot, self.file)
            else:
                self.run("shell", "-c", f"from {play.__module__} import {play.__name__}; {call}")
                copy_database(self.file, snapshot)
        return self

    def _remember_start(self):
        self._reusable = self.process
        self._reuse_until = time.monotonic() + self.REUSE_FOR
