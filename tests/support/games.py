"""Games for a browser test to start from. `SharedServer.load` plays one in its own database."""

from django.contrib.auth.models import User

from campaigns.access import accounts
from campaigns.actions import bouts, campaigns, clock, crew, jumps, notes, routes, scores
from campaigns.actions.context import Note
from campaigns.actions.crew import Newcomer
from campaigns.actions.skip_ahead import skip_ahead
from campaigns.demo import examples
from tests.support.tables import Table, bout

VOID_SICK = {"check": 100, "first": 1, "severity": 17, "duration": 4}
OSKAR = "Oskar Maximilian Featherstonehaugh"
EMILE = "Émile de la Tour-Sainte-Geneviève"
ASHE = "Lady Ashe haut-Vandermeer of Rhylanor"
PORTS = ["Regina Highport Orbital", "Efate Startown Downport", "Alell", "Uakye Research Station"]
REASONS = [
    "Six weeks at the Rhylanor naval clinic",
    "Stared out of an unshuttered viewport",
    "An experimental course of Zhodani therapy",
]


def no_campaigns():
    accounts.local_referee()


def demo():
    examples.load(User.objects.get())


def in_port(party, rules):
    """Each of the party is a name, a stat and a station."""
    table = Table.start(User.objects.get(), **rules)
    table.add(*(Newcomer(name, stat, station=station) for name, stat, station in party))


def three_ships():
    """Kiera is aboard Far Horizon, Oskar aboard Little Tern, and Yan aboard Auk."""
    table = Table.start(User.objects.get(), void_sickness=False)
    for name in ("Little Tern", "Auk"):
        table.do(campaigns.add_ship, name)
    table.add(Newcomer("Kiera", 7))
    table.add(Newcomer("Oskar", 9), ship=1)
    table.add(Newcomer("Yan", 7), ship=2)


def untidy():
    """Long names, both sicknesses at once, and adjustments on consecutive jumps."""
    table = Table.start(User.objects.get())
    table.do(campaigns.edit_ship, table.ship(), "The Unreasonable Expectation of Profit", 1)
    table.do(campaigns.add_ship, "Little Tern of the Spinward Marches")
    table.add(
        Newcomer(OSKAR, 7, station="Chief Engineer"),
        Newcomer(EMILE, 7, station="Acting Assistant Astrogator"),
        Newcomer("Yan", 7, station="Medic"),
        Newcomer(ASHE, 7, "passenger", plot="patron", public_name="The Veiled Dowager in Suite 9"),
        *(Newcomer(f"Gunner Bartholomew Okonkwo {n}", 7, "crew", station="Gunner") for n in "ABC"),
        *(Newcomer(f"Steward {n}", 7, "crew", station="First-class Steward") for n in "ABC"),
        Newcomer("Ng", 7, "crew", station="Sensors and Communications Officer"),
        *(Newcomer(f"Pilgrim {n}", 7, "passenger") for n in range(12)),
    )
    table.do(routes.plan, table.ship(), [*PORTS, *(f"{port} II" for port in PORTS)])
    for reason, score in zip(REASONS, (95, 60, 88), strict=True):
        table.do(jumps.execute_and_arrive, table.ship(), jumps.Course())
        table.do(scores.adjust, table.person(OSKAR), score, Note(reason, True))
        table.do(clock.advance, 5 * 24 * 3600)
    table.modify(lasts="removed", label="Anti-nausea patch, double strength", **{EMILE: 1})
    ill = {OSKAR: bout(3, 9, 11), EMILE: bout(2, 7, 11), ASHE: {"check": 12}, "Ng": bout(4, 5, 11)}
    ill["Gunner Bartholomew Okonkwo A"] = bout(3, 2, 11)
    table.enter(void=dict.fromkeys((OSKAR, EMILE, ASHE, "Steward A"), VOID_SICK), **ill)
    table.do(notes.add, Note("The hijackers take the bridge while the engineer is down.", True))
    table.do(clock.advance, 600)
    table.adjust(Yan=bout(4, 3, 11))


def battle():
    """Three ships with 40 aboard, just out of jump, and many of them ill."""
    table = Table.start(User.objects.get())
    for name in ("Little Tern", "Auk"):
        table.do(campaigns.add_ship, name)
    table.add(*(Newcomer(name, 7, station="Marine") for name in ("Kiera", "Oskar", "Yan", "Ilse")))
    posts = ["Captain", "Pilot", "Pilot", "Astrogator", "Medic", "Sensors"]
    posts += ["Engineer", "Gunner"] * 3
    ill = {}
    for ship, family in enumerate(("Voss", "Okoro", "Brandt")):
        names = [f"{initial}. {family}" for initial in "ABCDEFGHJKLM"]
        hands = zip(names, posts, strict=True)
        table.add(*(Newcomer(name, 7, "crew", post) for name, post in hands), ship=ship)
        for number, index in enumerate((1, 3, 6, 7, 9)):
            ill[names[index]] = bout(2 + (number + ship) % 2, 1 + number)
    table.join(0, 1, 2)
    table.enter()
    table.leave(**ill)


def long_career():
    """A skip, five mid-jump checks, a treatment, a ruling, and someone who missed a jump."""
    table = Table.start(User.objects.get()).with_crew(Kiera=7, Oskar=9, Yan=6)
    table.do(routes.plan, table.ship(), ["Regina", *PORTS])
    table.do(skip_ahead, table.ship(), 40, 7 * 24 * 3600)
    table.do(scores.adjust, table.person("Kiera"), 90, Note("Clinic", True))
    table.do(crew.set_exemption, [table.person("Oskar")], "away")
    table.enter(Kiera=bout(2, 9), void={"Kiera": VOID_SICK})
    for turn in range(5):
        table.do(clock.advance, 2 * 3600)
        table.adjust(**({"Kiera": bout(1, 7)} if turn % 2 else {"Yan": bout(4, 1)}))
    table.do(clock.advance, 1800)
    table.do(bouts.treat, table.person("Kiera"), "jump", level=1)
    table.leave(Yan={"check": 12})
    table.do(crew.set_exemption, [table.person("Oskar")], "")
    table.do(clock.advance, 30 * 3600)
    table.do(bouts.impose, table.person("Kiera"), "jump", 4, 20 * 3600)
    table.do(clock.advance, 8 * 3600)
