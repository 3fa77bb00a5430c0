"""Pages of campaigns with a long history, against the same pages of a young one."""

import random
from collections import defaultdict
from statistics import median

from tests.benchmarks import worlds
from tests.benchmarks.requests import ROSTER_OF_5, cold, undone
from tests.benchmarks.wire import WITH_EMPTY, Wire
from tests.support.servers import Server

YOUNG = (15, 50)


def grown_campaigns(seed):
    """The name of each, how it is built, and the goal for each page that has one."""
    rng = random.Random(seed)
    ports, jumps, presses = (rng.randint(size, size + size // 5) for size in (500, 500, 1000))
    aboard = rng.randint(40, 48)
    return [
        (
            f"{ports} ports, {10 * ports:,} former passengers",
            (15, ports, "ports"),
            dict.fromkeys(("Jump", "Phone", "Phone’s log"), 1.2),
        ),
        # Its pages tell of port calls too, so what the row above adds to this one is history.
        ("50 ports, 500 former passengers", (15, 50, "ports"), {}),
        (
            f"A lost ship, {jumps} jumps on",
            (15, jumps, "lost"),
            dict.fromkeys(("Dashboard", "Jump"), 1.2),
        ),
        (f"50 ships of {aboard}", (aboard, 50, "fleet", 50), {"Phone": 2}),
        (f"{presses:,} presses of +round", (15, 50, "rounds", presses), {"Log": 1.2}),
    ]


def one_round(wire):
    """Yields (name, seconds, bytes). Each is the first page drawn after a move of the clock."""
    wire.get("players/")
    link = wire.find(r'href="(/p/\w+/)"')
    wire.get()
    dashboard = "?ship=" + wire.find(r'name="for_check" value="(\w+)-')
    pages = {
        "Dashboard": dashboard,
        "Log": "log/",
        "Crew": "crew/",
        "Phone": link,
        "Phone’s log": link + "log/",
    }
    for name, route in pages.items():
        wire.post_without_page("clock/", by="1 round")
        yield name, wire.get(route), len(wire.page)
    wire.get(dashboard)
    yield "Jump", wire.post("jump/" + dashboard), len(wire.page)
    for _ in range(len(pages) + 1):
        wire.post("undo/")


def work_on_everyone(wire):
    """Yields (name, seconds) for what concerns former passengers too."""
    wire.get()
    uid = wire.find(r'id="row-(\w+)"')
    yield "The Crew page, with nothing cached", cold(wire, "crew/")
    wire.post_without_page("clock/", by="1 round")
    yield "The Crew page, after a move of the clock", wire.get("crew/")
    change = wire.post_without_page("crew/change/", who=uid, change="low-berth")
    yield "A change on it, with the page", undone(wire, change + wire.get("crew/", htmx=True))
    yield "A roster's preview", wire.post("roster/", text=ROSTER_OF_5)
    yield "A change of rules", undone(wire, wire.submit("rules/", personal_dms="on"))
    yield "A port call", undone(wire, wire.submit("port/"))


def former_passengers(wires, name, rounds, report):
    times = defaultdict(lambda: ([], []))
    for _ in range(rounds):
        for age, wire in enumerate(wires):
            for work, seconds in work_on_everyone(wire):
                times[work][age].append(seconds)
    report.heading(f"{name}, against a young campaign", "Work", "Ratio")
    for work, (young, old) in times.items():
        report.row(work, report.judged(median(old) / median(young), "", 1.5))


def printing(server, cookies, bases, report):
    report.heading("Printing, 15 aboard", "Work", "50 jumps", "500 jumps", "Ratio")
    wires = [Wire(server, cookies, base) for base in bases]
    careers = []
    for wire in wires:
        wire.get()
        careers.append("crew/" + wire.find(r'id="row-(\w+)"') + "/print/")
    for name, routes in {"A career, with charts": careers, "The log": ["log/print/"] * 2}.items():
        rounds = [list(map(Wire.get, wires, routes)) for _ in range(7)]
        young, old = map(median, zip(*rounds, strict=True))
        report.row(name, f"{young:.2f} s", f"{old:.2f} s", report.judged(old / young, "", 11))


def run(folder, options, report):
    grown = grown_campaigns(options.seed)
    with Server(folder / "growth") as server:
        old, *bases = worlds.build(
            server, options.seed, (15, 500), YOUNG, *(w for _, w, _ in grown)
        )
        cookies = server.start(WITH_EMPTY).referee().client.cookies
        times = {base: defaultdict(list) for base in bases}
        sizes = {}
        for _ in range(options.rounds):
            for base in bases:
                for page, seconds, size in one_round(Wire(server, cookies, base)):
                    times[base][page].append(seconds)
                    sizes[base, page] = size
        young = times[bases[0]]
        report.heading("Grown campaigns, against 15 aboard and 50 jumps", "Campaign", *young)
        for (name, _, goals), base in zip(grown, bases[1:], strict=True):
            cells = []
            for page, theirs in times[base].items():
                ratio = report.judged(median(theirs) / median(young[page]), "", goals.get(page))
                cells.append(f"{ratio}, {sizes[base, page] / 1000:.0f} kB")
            report.row(name, *cells)
        wires = [Wire(server, cookies, base) for base in bases[:2]]
        former_passengers(wires, grown[0][0], options.rounds, report)
        printing(server, cookies, [bases[0], old], report)
