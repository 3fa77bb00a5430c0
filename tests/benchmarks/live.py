"""What phones cost: the first load, the wait after a click, and the server's memory."""

import re
import selectors
import socket
import time
from itertools import cycle, islice
from statistics import median, quantiles
from urllib.parse import urljoin

import psutil

from campaigns.access.throttle import MOST_TAPS_A_MINUTE_BY_PHONE
from tests.benchmarks import worlds
from tests.benchmarks.wire import WITH_EMPTY, Wire
from tests.support.remote_phone import RemotePhone
from tests.support.servers import Server, events, next_event

CHANGE = b"event: page"


class Phones:
    def __init__(self, server, link, count):
        self.selector = selectors.DefaultSelector()
        for _ in range(count):
            phone = socket.create_connection(("127.0.0.1", server.port))
            phone.sendall(f"POST {link}stream/ HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
            self.selector.register(phone, selectors.EVENT_READ, bytearray())

    def wait(self, timeout=60):
        """Until every phone holds one whole new page. Returns how many never got it."""
        waiting = set(self.selector.get_map())
        deadline = time.monotonic() + timeout
        while waiting and time.monotonic() < deadline:
            for key, _ in self.selector.select(1):
                key.data.extend(key.fileobj.recv(1_000_000))
                start = key.data.find(CHANGE)
                if start >= 0 and key.data.find(b"\n\n", start) > 0:
                    key.data.clear()
                    waiting.discard(key.fd)
        return len(waiting)

    def close(self):
        for key in list(self.selector.get_map().values()):
            key.fileobj.close()
        self.selector.close()


def first_load(server, link):
    """The bytes of the page and all that it pulls in, headers included."""
    client = server.client()
    total = 0
    wanted = [link]
    fetched = set()
    while wanted:
        url = wanted.pop()
        response = client.get(url)
        fetched.add(url)
        total += response.num_bytes_downloaded
        for name, value in response.headers.raw:
            total += len(name + b": " + value + b"\r\n")
        found = re.findall(r'"(/static/[^"]+)"', response.text)
        found += [urljoin(url, name) for name in re.findall(r'from "(\./.+)"', response.text)]
        wanted = list({*wanted, *found} - fetched)
    return total


def click(wire, phones, step):
    """Seconds from the referee's request until the last phone has it, and how many missed."""
    began = time.perf_counter()
    wire.post("jump/", step=step)
    missed = phones.wait()
    return time.perf_counter() - began, missed


def taps(server, remote, wire, rounds):
    """From a player's tap until the referee's page has fetched its board, with 8 phones open."""
    wire.get()
    uid = wire.find(r'id="row-(\w+)"')
    link = remote.link()
    wire.post("dice/?dice=phones")
    wire.post("jump/", step="ask-execute")
    phones = Phones(server, link, 8)
    phones.wait()
    waits = []
    empties = []
    with remote.client.stream("POST", wire.base + "stream/") as response:
        stream = events(response)
        next_event(stream, "stamp")
        for done in range(rounds):
            if done % MOST_TAPS_A_MINUTE_BY_PHONE == 0:  # One phone may not tap so often.
                player = RemotePhone(server, link, uid)
                thumb = Wire(server, player.client.cookies, link)
                thumb.get(player.url)  # So that connecting is not timed.
            began = time.perf_counter()
            thumb.post(player.url, do="roll", ask=player.form["ask"])
            next_event(stream, "stamp")
            wire.get(htmx=True)
            waits.append(time.perf_counter() - began)
            assert b"1 of 5 have rolled" in wire.page
            phones.wait()
            empties += [wire.get("/empty") for _ in range(3)]
            for route, data in (("dice/cancel/", {}), ("jump/", {"step": "ask-execute"})):
                wire.post(route, **data)
                next_event(stream, "stamp")
                phones.wait()
            player.look()
    phones.close()
    wire.post("dice/cancel/")
    wire.post("dice/?dice=app")
    return quantiles(waits, n=20)[-1] / median(empties)


def run(folder, options, report):
    report.heading("Phones", "Measure", "Figure")
    with Server(folder / "live") as server:
        table, liner = worlds.build(server, options.seed, (15, 20), (500, 2))
        remote = server.start(WITH_EMPTY).referee()
        process = psutil.Process(server.process.pid)
        wire = Wire(server, remote.client.cookies, table)
        for base, aboard in ((liner, 500), (table, 15)):
            remote.open(base).post("jump/")
            link = remote.link()
            size = first_load(server, link)
            remote.open(base).post("undo/")
            report.row(f"First load, {aboard} aboard", report.judged(size / 1000, " kB", 20))
        wait = report.judged(taps(server, remote, wire, 100), " × empty", 15)
        report.row("From a player's tap to the referee's board, p95", wait)
        for count, clicks, most_wait, most_memory in ((8, 200, 20, 100), (1000, 20, None, 150)):
            phones = Phones(server, link, count)
            missed = phones.wait()
            waits = []
            empties = []
            for step in islice(cycle(["execute", "exit"]), clicks):
                seconds, lost = click(wire, phones, step)
                waits.append(seconds)
                missed += lost
                empties += [wire.get("/empty") for _ in range(3)]
            p95 = quantiles(waits, n=20)[-1] / median(empties)
            memory = process.memory_info().rss / 1e6
            phones.close()
            wait = report.judged(p95, " × empty", most_wait)
            report.row(f"{count:,} phones: from a jump's click to the last phone, p95", wait)
            report.row(
                f"{count:,} phones: changes missed, of {clicks} each", report.judged(missed, "", 0)
            )
            report.row(
                f"{count:,} phones: server memory", report.judged(memory, " MB", most_memory)
            )
