"""Print, downloads, export and restore at one size and at ten times that size."""

import threading
from statistics import median

import psutil

from tests.benchmarks import worlds
from tests.benchmarks.report import timed
from tests.support.servers import Server

SIZES = ((15, 200), (15, 2000))
WORK = {
    "Print the whole log": "log/print/?copy=referee",
    "CSV of the whole log": "log/csv/?copy=referee",
    "Markdown of the whole log": "log/markdown/?copy=referee",
    "Export": "download/",
    "Restore": None,
}


def growth(process, work):
    """How far a process's resident memory rises during some work."""
    before = process.memory_info().rss
    peak = before
    worker = threading.Thread(target=work)
    worker.start()
    while worker.is_alive():
        peak = max(peak, process.memory_info().rss)
        worker.join(0.002)
    return peak - before


def measure(server, client, base, route, file):
    """On a fresh server, since Python keeps the memory that earlier work took."""

    def work():
        if route:
            sent = client.get(base + route)
        else:
            sent = client.post("/restore/", files={"file": file})
        assert sent.status_code < 400

    server.kill()
    server.start()
    client.get(base)
    memory = growth(psutil.Process(server.process.pid), work)
    return median(timed(work) for _ in range(5)), memory


def run(folder, options, report):
    report.heading(
        "15 aboard, 200 and 2,000 jumps", "Work", "200", "2,000", "Time ratio", "Memory ratio"
    )
    with Server(folder / "scaling") as server:
        bases = worlds.build(server, options.seed, *SIZES)
        client = server.start().referee().client
        files = [client.get(base + "download/").content for base in bases]
        for name, route in WORK.items():
            small, large = (
                measure(server, client, base, route, file)
                for base, file in zip(bases, files, strict=True)
            )
            report.row(
                name,
                *(f"{seconds:.2f} s, +{memory / 1e6:.0f} MB" for seconds, memory in (small, large)),
                report.judged(large[0] / small[0], "", 11),
                report.judged(large[1] / small[1], "", 11),
            )
