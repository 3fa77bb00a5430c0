"""Killing the server in mid-jump, again and again."""

import random
import sqlite3
import threading
from contextlib import closing, suppress

import httpx

ABOARD = 40


def survive(server, kills, seed):
    """Returns how many jumps were acknowledged, having checked the database after every kill."""
    rng, acknowledged, saved = random.Random(seed), 0, 0
    remote = server.start().referee().begin(ABOARD)
    for _ in range(kills):
        remote.open(remote.base)
        killer = threading.Timer(rng.uniform(0.02, 0.4), server.process.kill)
        killer.start()
        answered = 0
        with suppress(httpx.TransportError):
            for _ in range(1000):
                remote.post("jump/", step="arrive").raise_for_status()
                answered += 1
        killer.join()
        server.kill()
        server.start()
        now = _whole_jumps(server.folder / "jumpsick.sqlite3")
        # The one in flight may have been saved without its answer getting out.
        assert now - saved in (answered, answered + 1)
        acknowledged, saved = acknowledged + answered, now
    return acknowledged


def _whole_jumps(path):
    with closing(sqlite3.connect(path)) as link:

        def one(query):
            return link.execute(query).fetchone()[0]

        assert one("PRAGMA integrity_check") == "ok"
        assert link.execute("PRAGMA foreign_key_check").fetchall() == []
        jumps = one("SELECT count(*) FROM campaigns_event WHERE kind = 'entry'")
        assert one("SELECT count(*) FROM campaigns_jump") == 2 * jumps
        assert one("SELECT count(*) FROM campaigns_check") == 3 * ABOARD * jumps
        assert one("SELECT head FROM campaigns_campaign") == one(
            "SELECT max(id) FROM campaigns_event"
        )
        return jumps
