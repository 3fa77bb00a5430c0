"""Printouts and downloads that take long to make.

Each waits its turn for a worker thread, holding no database connection. The worker writes to a
temporary file, which is sent as it grows. So a slow reader holds up nobody, and memory stays flat.
"""

import asyncio
import tempfile
import threading
from collections.abc import AsyncIterator, Generator
from concurrent.futures import ThreadPoolExecutor
from typing import IO

from asgiref.sync import sync_to_async
from django.conf import settings
from django.db import connection
from django.http import StreamingHttpResponse

from campaigns.server import traffic

Pieces = Generator[bytes, None, None]

CHUNK = 256 * 1024
LOOK_EVERY = 0.1  # Seconds.

# Separate workers, so that phones cannot keep the referee waiting.
REFEREES_WORKER = ThreadPoolExecutor(max_workers=1)
PLAYERS_WORKER = ThreadPoolExecutor(max_workers=1)


class Spool:
    """A file that one thread writes while another reads it."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._lock = threading.Lock()
        self._read_to = 0

    def write(self, piece: bytes) -> None:
        with self._lock:
            self._file.write(piece)

    def read(self) -> bytes:
        with self._lock:
            end = self._file.tell()
            self._file.seek(self._read_to)
            chunk = self._file.read(CHUNK)
            self._file.seek(end)
        self._read_to += len(chunk)
        return chunk


class LongResponse(StreamingHttpResponse):
    """Under ASGI, Django itself would gather all the pieces before it sent any."""

    def __init__(self, pieces: Pieces, content_type: str, *, for_referee: bool) -> None:
        # The header stops nginx from gathering them instead.
        super().__init__(pieces, content_type=content_type, headers={"X-Accel-Buffering": "no"})
        self._pieces = pieces
        self._worker = REFEREES_WORKER if for_referee else PLAYERS_WORKER
        self._reader_gone = threading.Event()

    async def __aiter__(self) -> AsyncIterator[bytes]:
        await sync_to_async(_disconnect)()
        traffic.step_aside()
        with tempfile.TemporaryFile(dir=settings.DATA_DIR) as file:
            spool = Spool(file)
            job = self._worker.submit(self._write, spool)
            finished = asyncio.wrap_future(job)
            try:
                while True:
                    was_finished = finished.done()
                    if chunk := spool.read():
                        yield chunk
                    elif was_finished:
                        break
                    else:
                        await asyncio.wait([finished], timeout=LOOK_EVERY)
                finished.result()  # Raises on failure, so a partial download fails visibly.
            finally:
                self._reader_gone.set()
                job.cancel()
                await asyncio.gather(finished, return_exceptions=True)

    def _write(self, spool: Spool) -> None:
        try:
            with traffic.long_work(unwanted=self._reader_gone):
                traffic.give_way()
                for piece in self:
                    spool.write(piece)
                    traffic.give_way()
        finally:
            self._pieces.close()
            _disconnect()


def _disconnect() -> None:
    connection.close()
