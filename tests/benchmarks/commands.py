"""Starting up, each command, and the forecast against icepool."""

import sys
import time
from statistics import median

import icepool

from rules import odds
from tests.benchmarks import worlds
from tests.benchmarks.report import timed
from tests.benchmarks.requests import cold
from tests.benchmarks.wire import WITH_EMPTY, Wire
from tests.rules import oracle
from tests.support.servers import ROOT, Server


def icepool_formulations(score, jumps):
    def step(now, roll):
        if roll <= min(now, 99):
            return now
        return max(now - 1, 1)

    def weighted(now):
        return icepool.Die([now, max(now - 1, 1)], times=[min(now, 99), 100 - min(now, 99)])

    start = icepool.Die([score])
    return [
        lambda: oracle.void_forecast(score, jumps),
        lambda: start.map(step, icepool.d100, repeat=jumps),
        lambda: start.map(weighted, repeat=jumps),
        lambda: start.map({now: weighted(now) for now in range(1, score + 1)}, repeat=jumps),
    ]


def uncached_forecast():
    odds.void_check.cache_clear()
    odds.void_forecast(score=65, jumps=100)


def first_dashboard(folder, options, report):
    """As a referee reaches it: by the sign-in link and the campaign list."""

    def against_usual(pause):
        server.start(WITH_EMPTY)
        time.sleep(pause)
        client = server.client()
        client.get(server.signin_link, follow_redirects=True)
        wire = Wire(server, client.cookies, base)
        first = wire.get()
        usual = median(cold(wire, "") for _ in range(5))
        server.kill()
        return first / usual

    report.heading("The first dashboard after a start, against its usual time", "When", "Ratio")
    with Server(folder / "first") as server:
        [base] = worlds.build(server, options.seed, (15, 20))
        for name, pause, goal in (("Two seconds later", 2, 3), ("At once", 0, None)):
            ratio = median(against_usual(pause) for _ in range(min(options.rounds, 5)))
            report.row(name, report.judged(ratio, "", goal))


def run(folder, options, report):
    def typical(work):
        return median(timed(work) for _ in range(repeats))

    def first_page():
        seconds = timed(
            lambda: server.start().client().get(server.signin_link, follow_redirects=True)
        )
        stopping.append(timed(server.interrupt))
        return seconds

    repeats = min(options.rounds, 5)
    stopping = []
    roster = folder / "crew.csv"
    roster.write_text("Name,END\n" + "".join(f"Pilgrim {n},{n % 11 + 2}\n" for n in range(2000)))
    with Server(folder / "commands", postgres=False) as server:
        server.run("demo")
        check = typical(lambda: server.run("check"))
        report.heading(
            f"Commands, as multiples of `manage.py check` ({check:.2f} s)", "Work", "Figure"
        )
        server.program = [sys.executable, str(ROOT / "start.py")]
        server.run("check")  # Installs, if need be.
        start = median(first_page() for _ in range(repeats))
        report.row("`start.py` to the first page", report.judged(start / check, "", 2))
        report.row("Ctrl-C to exit", report.judged(max(stopping), " s", 1))
        server.start()
        backup = server.run("backup").stdout.removeprefix("Saved ").strip()
        for name, command in {
            "signin": ["signin"],
            "demo": ["demo"],
            "backup": ["backup"],
            "restore": ["restore", backup],
            "read_roster, 2,000 rows": ["read_roster", roster],
        }.items():
            seconds = typical(lambda command=command: server.run(*command))
            report.row(name, report.judged(seconds / check, ""))
    first_dashboard(folder, options, report)
    ours = typical(uncached_forecast)
    theirs = min(map(typical, icepool_formulations(65, 100)))
    report.heading("A 100-jump forecast from 65", "Ours", "icepool's best of four", "Times as fast")
    report.row(
        f"{ours * 1000:.2f} ms",
        f"{theirs * 1000:.0f} ms",
        report.judged(theirs / ours, "", least=20),
    )
