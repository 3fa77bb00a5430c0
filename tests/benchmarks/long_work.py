"""Printouts, downloads, restores and deletions: their memory, and what they cost everyone else."""

import random
import threading
import time
from contextlib import ExitStack
from itertools import cycle, islice
from statistics import median, quantiles

import psutil

from tests.benchmarks import worlds
from tests.benchmarks.report import timed
from tests.benchmarks.wire import Wire
from tests.support.servers import Server, ask_without_reading

DOWNLOADS = {
    "Print the log": "log/print/?copy=referee",
    "Print every roll": "log/print/?copy=referee&rolls=on",
    "CSV": "log/csv/?copy=referee",
    "Markdown": "log/markdown/?copy=referee",
    "Campaign file": "download/",
}
MOST_MEGABYTES = 30


def growth(process, work):
    """How far a process's resident memory rises during some work, in megabytes."""
    before = process.memory_info().rss
    peak = before
    worker = threading.Thread(target=work)
    worker.start()
    while worker.is_alive():
        peak = max(peak, process.memory_info().rss)
        worker.join(0.01)
    return (peak - before) / 1e6


def on_a_fresh_server(server, cookies, base, route):
    """Seconds and megabytes. Python keeps the memory that earlier work took, hence the restart."""
    server.kill()
    wire = Wire(server.start(), cookies, base)
    wire.get()
    seconds = []
    megabytes = growth(psutil.Process(server.process.pid), lambda: seconds.append(wire.get(route)))
    return seconds[0], megabytes


def clicks(wire, while_true):
    """The seconds of each of the referee's clicks, made a moment apart."""
    wire.get()
    seconds = []
    while while_true(seconds):
        for step in ("execute", "exit"):
            time.sleep(random.uniform(0.03, 0.07))
            seconds.append(wire.post("jump/", step=step))
    return seconds


def clicks_during(wire, work):
    worker = threading.Thread(target=work)
    worker.start()
    return clicks(wire, lambda seconds: worker.is_alive() or not seconds)


def seconds_until_idle(process):
    began = time.perf_counter()
    while process.cpu_percent(0.1) > 20:
        pass
    return time.perf_counter() - began


def contention(server, remote, table, long_log, crowd, report):
    wire = Wire(server, remote.client.cookies, table)
    process = psutil.Process(server.process.pid)
    usual = median(clicks(wire, lambda seconds: len(seconds) < 60))
    report.heading("A click during long work, against its usual time", "Work", "Median", "p95")

    def row(name, seconds):
        p95 = quantiles(seconds, n=20, method="inclusive")[-1]
        report.row(name, report.judged(median(seconds) / usual, "", 2), f"{p95 / usual:.1f}")

    idle_after = []
    for name, base in (("a long log", long_log), ("a crowd’s log", crowd)):
        link = remote.open(base).link()
        with ExitStack() as phones:
            for route in islice(cycle(["log/print/", "log/csv/"]), 20):
                phones.enter_context(ask_without_reading(server, link + route))
            row(f"20 phones print {name}", clicks(wire, lambda seconds: len(seconds) < 40))
        idle_after.append(seconds_until_idle(process))

    client = remote.client
    answers = []

    def restore():
        answers.append(client.post("/restore/", files={"file": answers[0].content}))

    def delete():
        copy = answers[1].headers["location"]
        client.post(copy + "bin/")
        address = copy.replace("/c/", "/bin/") + "delete/"
        assert client.post(address, data={"name": "Benchmark"}).status_code == 302

    row("Download", clicks_during(wire, lambda: answers.append(client.get(long_log + "download/"))))
    row("Restore", clicks_during(wire, restore))
    row("Delete", clicks_during(wire, delete))
    report.note(f"\nOnce the phones had gone, the server was idle within {max(idle_after):.1f} s.")
    report.note(f"Alone, the restore took {timed(restore):.1f} s.")


def run(folder, options, report):
    jumps = random.Random(options.seed).randint(200, 240)
    sizes = ((15, jumps), (15, 10 * jumps), (2000, 10))
    columns = [f"{aboard:,} aboard, {count:,} jumps" for aboard, count in sizes]
    report.heading("Printouts and downloads", "Work", *columns, "Time at 10 × the jumps")
    with Server(folder / "long") as server:
        table, *bases = worlds.build(server, options.seed, (15, 20), *sizes)
        remote = server.start().referee()
        for name, route in DOWNLOADS.items():
            runs = [on_a_fresh_server(server, remote.client.cookies, base, route) for base in bases]
            cells = [
                f"{seconds:.1f} s, +{report.judged(megabytes, ' MB', MOST_MEGABYTES)}"
                for seconds, megabytes in runs
            ]
            report.row(name, *cells, report.judged(runs[1][0] / runs[0][0], "", 11))
        contention(server, remote, table, *bases[1:], report)
