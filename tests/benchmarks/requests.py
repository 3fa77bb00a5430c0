"""Each page and action, against an empty request in the same rounds."""

import random
from collections import defaultdict
from statistics import median
from urllib.parse import urlencode

from tests.benchmarks import worlds
from tests.benchmarks.wire import WITH_EMPTY, Wire
from tests.support.servers import Server

SIZES = {"15, 20 jumps": (15, 20), "15, 2,000 jumps": (15, 2000), "500, 50 jumps": (500, 50)}
AGELESS = {
    **dict.fromkeys(("Dashboard", "Execute jump", "Undo", "Phone page"), 1.2),
    "Character page": 1.5,
}
# In empty requests, with 15 aboard. A printed career's cost follows its length.
GOALS = {"Skip ahead, for each of 20 jumps": 3, "Execute jump": 8, "Print a career": None}
USUAL_GOAL = 10
GOALS_OF_500 = {"Execute jump": 26, "A skip's table": 26}
LONGEST_SKIP = 78  # Near the limit, with 500 aboard.
MOST_UNTIMED = 60  # Pages loaded before a round.
ROSTER_OF_5 = "\n".join(f"Pilgrim {n}, {n + 2}" for n in range(5))
ROUTE = urlencode({"ports": ", ".join(f"Haven {n}" for n in range(12))})
ROSTER_ROW = {"keep": "on", "stat": 7, "kind": "passenger"}


def undone(wire, seconds):
    """The clock discards what was undone, or the next action would pay for that."""
    wire.get()
    wire.post("undo/")
    wire.post("clock/", by="1 round")
    return seconds


def one_round(wire):
    """Yields (name, seconds), and leaves the campaign as it found it, but for a few seconds."""
    wire.get("players/")
    link = wire.find(r'href="(/p/\w+/)"')
    yield "Dashboard", cold(wire, "")
    uid = wire.find(r'id="row-(\w+)"')
    yield "Skip ahead, for each of 20 jumps", wire.submit("skip/", jumps=20) / 20
    yield "A skip's table", undone(wire, wire.get(wire.location, htmx=True))
    yield "Port call", undone(wire, wire.submit("port/"))
    yield "Preview a route of 12", wire.get(f"route/preview/?{ROUTE}", htmx=True)
    yield from squadron(wire)
    yield "Execute and arrive", undone(wire, wire.post("jump/", step="arrive"))
    yield "Open the dice boxes", wire.get("?dice=table", htmx=True)
    yield "Type a die", wire.post("jump/typed/", **{f"{uid}.jump.check": 12})
    wire.get(htmx=True)  # The page follows each save.
    yield "Execute jump", wire.post("jump/")
    yield "Undo", wire.post("undo/")
    yield "Redo", wire.post("redo/")
    wire.get(f"crew/{uid}/")
    voyage = wire.find(r'/(voyage/\w+/\d+/)"')
    yield "Open the passengers", wire.get("?open=passengers", htmx=True)
    yield "Open a row", wire.get(f"?row={uid}", htmx=True)
    result = wire.find(r'/(crew/\w+/result/\d+/)"')
    yield from pages(wire, link, f"crew/{uid}/", voyage)
    wire.get()
    yield from dialogs(wire, uid, result)
    yield "Move the clock", wire.post("clock/", by="1 h")
    yield "Hold", wire.post("hold/")
    yield "Mid-jump check", wire.post("jump/", step="adjust")
    yield "Reveal", wire.post("reveal/")
    yield "Exit jump", wire.post("jump/", step="exit")
    while b'id="execute"' not in wire.page:
        wire.post("undo/")
    wire.post("clock/", by="1 round")


def squadron(wire):
    wire.submit("ships/add/", name="Consort")
    yield "Dialog: Join a squadron", wire.submit("squadron/join/")
    yield "Dialog: Part from it", wire.submit("squadron/part/")
    wire.post("undo/")
    wire.post("undo/")
    undone(wire, None)


def cold(wire, route):
    """A page with nothing of the campaign cached, which no action in play leads to."""
    wire.get("/forget")
    return wire.get(route)


def pages(wire, link, person, voyage):
    latest_jump = f"?first={voyage.split('/')[-2]}&copy=referee"
    routes = {
        "Crew page": "crew/",
        "Phone page": link,
        "Phone, character": link + person,
        "Phone, log": link + "log/",
        "Character page": person,
        "Timelines": "timelines/",
        "Phone, Timelines": link + "timelines/",
        "A jump’s lanes": voyage,
        "Log": "log/",
        "Print a jump": "log/print/" + latest_jump,
        "Print a career": person + "print/",
        "CSV of a jump": "log/csv/" + latest_jump,
        "Markdown of a jump": "log/markdown/" + latest_jump,
        "Roster CSV": "roster/csv/",
        "Players page": "players/",
        "Rules page": "rules/",
        "Campaign list": "/",
        "Help": "/help/",
    }
    for name, route in routes.items():
        yield name, cold(wire, route)
    # The screen fetches itself on hearing of a change, which is when the phones' page is pushed.
    cold(wire, link)
    yield "Table screen", wire.get(link + "screen/")


def dialogs(wire, uid, result):
    person = f"crew/{uid}/"
    yield "Open the character form", wire.get(person + "edit/", htmx=True)
    yield "Open Change result", wire.get(result, htmx=True)
    yield "Open a treatment", wire.get(person + "treat/jump/", htmx=True)
    yield "Preview a roster of 5", wire.post("roster/", text=ROSTER_OF_5)
    forms = {
        "Change a stat and a roll": (result, {"stat": 12, "jump_check": 7}),
        "Decide a result": (result, {"jump_decision": "none"}),
        "Treat": (person + "treat/jump/", {"level": 1, "seconds": 1}),
        "A one-click remedy": (person + "treat/jump/", {"remedy": "halve"}),
        "Retire": (person + "retire/", {}),
        "Add a modifier": ("modifiers/", {"jump_way": "easier", "jump_by": 2, "label": "Patch"}),
        "Impose": (person + "impose/jump/", {"level": 2}),
        "Adjust a score": (person + "score/", {"score": 3, "note": "Clinic"}),
        "Edit a character": (person + "edit/", {"stat": 13}),
        "Add a character": ("add/", {"name": "Yan", "stat": 7}),
        "Generate passengers": ("passengers/", {"count": 8}),
        "Add a ship": ("ships/add/", {"name": "Little Tern"}),
        "Change the jump": ("jump/change/", {"seconds": 171}),
        "Misjump": (
            "jump/change/",
            {"seconds": 300, "destination": "Nowhere", "easier_way": "harder", "easier_by": 2},
        ),
        "End the jump with no checks": ("jump/close/", {}),
        "Change the rules": ("rules/", {"personal_dms": "on"}),
    }
    for name, (route, changes) in forms.items():
        yield f"Dialog: {name}", undone(wire, wire.submit(route, **changes))
    roster = {"save": ""}
    for n in range(100):
        roster[f"name-{n}"] = f"Pilgrim {n}"
        roster |= {f"{name}-{n}": value for name, value in ROSTER_ROW.items()}
    yield (
        "Add 100 from a roster",
        undone(wire, wire.post_without_page("roster/", **roster) + wire.get(htmx=True)),
    )
    berths = wire.post_without_page("crew/change/", whole_page="on", change="low-berth")
    berths += wire.get("crew/", htmx=True)
    yield "Put a page of the crew in low berths", undone(wire, berths)


def long_skip(wire, table, rounds, report):
    wire.get("players/")
    link = wire.find(r'href="(/p/\w+/)"')
    title = f"After a skip of {LONGEST_SKIP} jumps with 500 aboard, in empty requests"
    report.heading(title, "Work", "Ratio")
    for name, route, goal in (
        ("The skip's table", table, 26),
        ("Log", "log/", None),
        ("Phone, log", link + "log/", None),
    ):
        times = [(cold(wire, route), wire.get("/empty")) for _ in range(rounds)]
        seconds, empty = map(median, zip(*times, strict=True))
        report.row(name, report.judged(seconds / empty, "", goal))


def fifty_jumps(young, old, rounds, report):
    """One person's part of the log, which is how some jumps of a career are printed."""

    def printing(wire, first):
        wire.get()
        uid = wire.find(r'id="row-(\w+)"')
        return cold(wire, f"log/print/?copy=referee&who={uid}&first={first}&last={first + 49}")

    times = [(printing(young, 1), printing(old, 1951), printing(old, 1)) for _ in range(rounds)]
    whole, latest, earliest = map(median, zip(*times, strict=True))
    report.heading("Printing fifty jumps of 2,000, against a career of fifty", "Jumps", "Ratio")
    report.row("The latest", report.judged(latest / whole, "", 2))
    report.row("The earliest", report.judged(earliest / whole, "", 2))


def tabulate(times, empty, report):
    report.heading(
        f"Requests, as multiples of an empty one ({empty * 1000:.2f} ms)",
        "Work",
        *SIZES,
        "2,000 ÷ 20",
    )
    for name, by_size in times.items():
        young, old, liner = (median(by_size[size]) for size in SIZES)
        goal = GOALS.get(name, USUAL_GOAL)
        report.row(
            name,
            report.judged(young / empty, "", goal),
            report.judged(old / empty, "", goal),
            report.judged(liner / empty, "", GOALS_OF_500.get(name)),
            report.judged(old / young, "", AGELESS.get(name)),
        )


def run(folder, options, report):
    with Server(folder / "requests") as server:
        *bases, fifty, skip_table = worlds.build(
            server, options.seed, *SIZES.values(), (15, 50), (500, 1, "skip", LONGEST_SKIP)
        )
        cookies = server.start(WITH_EMPTY).referee().client.cookies
        times = defaultdict(lambda: defaultdict(list))
        empties = []
        rng = random.Random(options.seed)
        for number in range(options.rounds + 1):
            for size, base in zip(SIZES, bases, strict=True):
                idle = Wire(server, cookies, base)
                # Or Python's collector would pause at the same step of every round.
                for _ in range(rng.randrange(MOST_UNTIMED)):
                    idle.get()
                for name, seconds in one_round(Wire(server, cookies, base)):
                    empties.append(idle.get("/empty"))
                    if number:  # The first round warms up.
                        times[name][size].append(seconds)
        tabulate(times, median(empties), report)
        young, old = (Wire(server, cookies, base) for base in (fifty, bases[1]))
        fifty_jumps(young, old, options.rounds, report)
        skipped = Wire(server, cookies, skip_table.partition("skip/")[0])
        long_skip(skipped, skip_table, options.rounds, report)
