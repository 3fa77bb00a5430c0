"""Each page and action, against an empty request in the same rounds."""

import re
from collections import defaultdict
from statistics import median

from tests.benchmarks import worlds
from tests.benchmarks.wire import WITH_EMPTY, Wire
from tests.support.servers import Server

SIZES = {"15, 20 jumps": (15, 20), "15, 2,000 jumps": (15, 2000), "500, 50 jumps": (500, 50)}
AGELESS = {
    **dict.fromkeys(("Dashboard", "Execute jump", "Undo", "Phone page"), 1.2),
    "Character page": 1.5,
}
# Its cost follows the length of the career.
OCCASIONAL = ("Print a career",)
ROSTER = "\n".join(f"Pilgrim {n}, {n % 11 + 2}" for n in range(100))
RULES = {
    **{"sicknesses": "both", "checks_at": "both", "void_model": "both", "void_penalty": 10},
    **{"void_hours": 1, "void_wording": "skills", "void_floor": 50, "void_loss": 1},
    **{"calendar_key": "imperial", "jump_seconds": 168, "personal_dms": "on"},
}


def one_round(wire):
    """Yields (name, seconds), and leaves the campaign as it found it."""

    def cold(route, target=None):
        """A page with nothing cached, as for the first to look after a change."""
        wire.post("players/link/", change="on")
        return wire.get(route, target)

    def undone(route, **data):
        """A dialog's action, before the page fetches itself again."""
        seconds = wire.post(route, **data)
        wire.get()
        wire.post("undo/")
        return seconds

    wire.get("players/")
    link = wire.find(r'href="(/p/\w+/)"')
    yield "Dashboard", cold("")
    who, last = wire.find(r'id="crew-(\w+)"'), int(wire.find(r"after jump (\d+)"))
    person, voyage = f"crew/{who}/", wire.find(r'/(voyage/\w+/\d+/)"')
    wire.post("clock/", by="1 min")  # Discards the last round's undone events.
    yield "Execute and arrive", wire.post("jump/", step="arrive")
    wire.post("undo/")
    yield "Execute jump", wire.post("jump/", **{f"{who}.jump.check": 12})
    check = re.search(rb"/result/(\d+)/", wire.page)[1].decode()
    yield "Undo", wire.post("undo/")
    yield "Redo", wire.post("redo/")
    recent = f"?first={last + 1}&copy=referee"
    for name, route in {
        "Phone page": link,
        "Phone, character": link + person,
        "Phone, log": link + "log/",
        "Character page": person,
        "Character page, whole career": person + "?range=career",
        "Voyage": voyage,
        "Log": "log/",
        "Print a jump": "log/print/" + recent,
        "Print a career": person + "print/",
        "CSV of a jump": "log/csv/" + recent,
        "Markdown of a jump": "log/markdown/" + recent,
        "Roster CSV": "roster/csv/",
        "Roster template": "roster/template/",
        "Players page": "players/",
        "Rules page": "rules/",
        "Campaign list": "/",
        "Help": "/help/",
    }.items():
        yield name, cold(route)
    wire.get()
    yield "Open the dice sheet", wire.get("sheet/", "sheet")
    for name, route in {
        "a person's menu": person + "menu/",
        "the character form": person + "edit/",
        "a correction": f"{person}result/{check}/",
        "a treatment": person + "treat/jump/",
        "moving people": "move/",
    }.items():
        yield f"Open {name}", wire.get(route, "dialog-body")
    yield "Preview a roster of 5", wire.post("roster/", text="\n".join(ROSTER.split("\n")[:5]))
    rows = {"keep": "on", "name": "Pilgrim", "stat": 7, "kind": "passenger"}
    roster = {f"{name}-{n}": value for n in range(100) for name, value in rows.items()}
    for name, (route, data) in {
        "Correct": (f"{person}result/{check}/", {"stat": 12, "jump_check": 7}),
        "Override": (f"{person}result/{check}/", {"stat": 12, "jump_decision": "none"}),
        "Treat": (person + "treat/jump/", {"level": 1, "seconds": 1}),
        "Impose": (person + "impose/jump/", {"level": 2}),
        "Adjust a score": (person + "score/", {"score": 3, "note": "Clinic"}),
        "Edit a character": (person + "edit/", {"name": "Player 0", "stat": 13, "kind": "pc"}),
        "Add a character": ("add/", {"name": "Yan", "stat": 7, "kind": "pc"}),
        "Add 100 from a roster": ("roster/", {"save": "", **roster}),
        "Generate passengers": ("passengers/", {"count": 8}),
        "Disembark passengers": ("move/", {"who": "passenger", "to": "ashore"}),
        "Add a ship": ("ships/add/", {"name": "Little Tern", "next_jump": 1}),
        "Change the jump": ("jump/change/", {"seconds": 171}),
        "Close the jump": ("jump/close/", {"when": "due"}),
        "Change the rules": ("rules/", RULES),
    }.items():
        yield name, undone(route, **data)
    yield "Move the clock", wire.post("clock/", by="1 h")
    yield "Adjustment", wire.post("jump/", step="adjust", hold="on")
    yield "Reveal", wire.post("reveal/")
    yield "Exit jump", wire.post("jump/", step="exit")
    for _ in range(5):
        wire.post("undo/")


def run(folder, options, report):
    with Server(folder / "requests") as server:
        bases = worlds.build(server, options.seed, *SIZES.values())
        cookies = server.start(WITH_EMPTY).referee().client.cookies
        times, empties = defaultdict(lambda: defaultdict(list)), []
        for number in range(options.rounds + 1):
            for size, base in zip(SIZES, bases, strict=True):
                wire, idle = Wire(server, cookies, base), Wire(server, cookies, base)
                for name, seconds in one_round(wire):
                    empties.append(idle.get("/empty"))
                    times[name][size] += [seconds] * bool(number)  # The first round warms up.
    empty = median(empties)
    report.heading(
        f"Requests, as multiples of an empty one ({empty * 1000:.2f} ms)",
        "Work",
        *SIZES,
        "2,000 ÷ 20",
    )
    for name, by_size in times.items():
        young, old, liner = (median(by_size[size]) for size in SIZES)
        goal = None if name in OCCASIONAL else 10
        report.row(
            name,
            report.judged(young / empty, "", goal),
            report.judged(old / empty, "", goal),
            report.judged(liner / empty, "", 50 if name.startswith("Execute") else None),
            report.judged(old / young, "", AGELESS.get(name)),
        )
