"""Django's SQLite backend, with connections that outlive a request while the server runs.

Under ASGI each request has a new thread, and so a new connection. That must read the schema and
prepare every statement again, which takes about half as long as an empty request.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import Empty, Full, LifoQueue
from typing import Any

from django.db.backends.sqlite3 import base

MOST_IDLE = 4

# Without an adapter, sqlite3 searches for one at each of these, and a crowd's jump binds thousands.
sqlite3.register_adapter(type(None), lambda _: None)
sqlite3.register_adapter(bool, int)


class DatabaseWrapper(base.DatabaseWrapper):
    idle: LifoQueue[sqlite3.Connection] | None = None

    def get_new_connection(self, conn_params: Any) -> Any:
        if self.idle:
            with suppress(Empty):
                return self.idle.get_nowait()
        return super().get_new_connection(conn_params)

    def _close(self) -> None:
        link = self.connection
        if self.idle and not link.in_transaction and not self.errors_occurred:
            with suppress(Full):
                self.idle.put_nowait(link)
                return
        link.close()


@contextmanager
def pooling() -> Iterator[None]:
    idle: LifoQueue[sqlite3.Connection] = LifoQueue(MOST_IDLE)
    DatabaseWrapper.idle = idle
    try:
        yield
    finally:
        DatabaseWrapper.idle = None
        while not idle.empty():
            idle.get().close()
