"""Three campaigns in mid-play, made through the real actions with seeded dice."""

from dataclasses import replace

from django.contrib.auth.models import User
from django.db import transaction

from campaigns.actions import (
    bouts,
    campaigns,
    clock,
    corrections,
    crew,
    jumps,
    misjump,
    modifiers,
    notes,
    personal_dms,
    scores,
)
from campaigns.actions.context import Note
from campaigns.actions.crew import Newcomer
from campaigns.actions.crew_input import TableInput
from campaigns.actions.jumps import Course
from campaigns.actions.modifiers import NewModifier
from campaigns.choices import Kind, Plot, Track
from campaigns.demo.referee import ScriptedReferee
from campaigns.models import Campaign
from campaigns.state import state_of
from rules.calendars import HOUR, MINUTE
from rules.dice import Roll
from rules.table import TableRules

# The free trader's ports before the evening that the example shows.
EARLIER_PORTS = (
    "Yori", "Wypoc", "Ruie", "Jenghe", "Dinom", "Rech",
    "Extolay", "Ruie", "Hefry", "Forboldn", "Knorbes", "Roup",
)  # fmt: skip
WEEK = 168 * HOUR


def _thrown(*faces: int) -> Roll:
    return Roll(sum(faces), faces)


@transaction.atomic
def load(owner: User) -> list[Campaign]:
    # The first example is made last, so that it is the most recently played.
    long_career = _long_career(owner)
    mixed_crew = _mixed_crew(owner)
    free_trader = _free_trader(owner)
    return [free_trader, mixed_crew, long_career]


def _free_trader(owner: User) -> Campaign:
    usual = TableRules.usual("mongoose")
    this_evening = usual.calendar.read_date("116-1105 09:00")
    rules = replace(usual, start=this_evening - 2 * WEEK * len(EARLIER_PORTS))
    table = ScriptedReferee(campaigns.create(owner, "The Spinward Run", "Far Horizon", rules), 14)
    players = [
        Newcomer("Kiera", 10, station="Pilot"),
        Newcomer("Oskar", 9, station="Engineer"),
        Newcomer("Ilse Varga", 7, station="Captain"),
        Newcomer("Yan", 6, station="Medic"),
        Newcomer("Tobias Okoro", 8, station="Steward"),
    ]
    table.do(crew.add, table.ship(), players)
    for port in EARLIER_PORTS:
        table.do(jumps.execute_and_arrive, table.ship(), Course(destination=port))
        table.do(clock.advance, WEEK)
    table.do(lambda context: context.start_session("The wine merchant"))
    table.do(crew.generate_passengers, table.ship(), 8)
    plot = [
        Newcomer(
            "Lady Ashe", 6, Kind.PASSENGER, plot=Plot.PATRON, notes="Owes the crew a briefing."
        ),
        Newcomer(
            "Corvin Drax",
            8,
            Kind.PASSENGER,
            plot=Plot.ANTAGONIST,
            public_name="Mr Pell",
            public_role="Wine merchant",
            notes="After Lady Ashe’s dispatch case.",
        ),
        Newcomer("Wren Talavera", 7, Kind.PASSENGER, station="Stowaway", hidden=True),
    ]
    table.do(crew.add, table.ship(), plot)
    entry = table.dice(
        Kiera={"check": 11},  # The dice said 9, and this is put right below.
        Lady_Ashe={"check": 12},
        Oskar={"check": 11, "severity": 3, "duration": 9, "unit": 5},
    )
    table.do(jumps.execute, table.ship(), Course("Roup", "Regina"), entry)
    ruling = corrections.Ruling(Track.JUMP, 1, 2 * HOUR)
    table.do(
        corrections.override,
        table.recorded("Lady Ashe"),
        ruling,
        Note("She has a briefing to give"),
    )
    table.do(
        corrections.correct,
        table.recorded("Kiera"),
        corrections.Correction(typed={Track.JUMP: {"check": 9}}),
    )
    table.do(clock.advance, HOUR)
    medic = Note("Yan’s anti-nausea shot", public=True)
    table.do(bouts.treat, table.person("Oskar"), Track.JUMP, seconds=30 * MINUTE, note=medic)
    poisoned = next(p for p in state_of(table.campaign).people.values() if p.kind == Kind.PASSENGER)
    table.do(bouts.impose, poisoned, Track.JUMP, 4, 9 * HOUR, note=Note("Poisoned by Drax"))
    table.do(clock.advance, 2 * HOUR)
    table.do(notes.add, Note("Mr Pell is found in the hold, looking for the wine.", public=True))
    table.do(misjump.replot, table.ship(), Course(None, "Regina", 171 * HOUR))
    still_sick = {"check": 10, "severity": 2, "duration": 8, "unit": 6}
    table.do(jumps.exit_jump, table.ship(), table.dice(Oskar=still_sick))
    table.do(clock.advance, 7 * HOUR)
    on_jump = table.dice(
        Oskar={"check": _thrown(5, 6), "duration": _thrown(3, 4), "unit": _thrown(5)},
        Yan={
            "check": _thrown(4, 4),
            "severity": _thrown(1),
            "duration": _thrown(2, 4),
            "unit": _thrown(4),
        },
        Lady_Ashe={"check": _thrown(6, 6)},
    )
    on_void = table.dice(
        Track.VOID, Yan={"check": _thrown(78), "severity": _thrown(4, 6, 7), "duration": _thrown(4)}
    )
    again = TableInput({**on_jump.typed, **on_void.typed})
    table.do(jumps.execute, table.ship(), Course(destination="Efate"), again)
    table.do(clock.advance, 10 * MINUTE)
    return table.campaign


def _mixed_crew(owner: User) -> Campaign:
    rules = replace(TableRules.usual("t5", void_sickness=False), personal_dms=True)
    table = ScriptedReferee(
        campaigns.create(owner, "Survey of the Rift", "Patient Heron", rules), 5
    )
    aboard = [
        Newcomer("Anneke", 7, station="Astrogator"),
        Newcomer("Brandt", 6, station="Gunner", dm=0),
        Newcomer("Hoolu", 11, station="Cargo master", dice_count=3, dm=0),
        Newcomer("Tik", 4, station="Sensors", dice_count=1, dm=0),
        Newcomer("Unit Nine", 12, Kind.CREW, exempt="robot"),
        Newcomer("Doctor Sayle", 8, Kind.PASSENGER, exempt="low berth"),
        Newcomer("Perrin Sayle", 5, Kind.PASSENGER, exempt="low berth"),
    ]
    table.do(crew.add, table.ship(), aboard)
    table.do(personal_dms.roll_for_everyone)
    long_bout = {"duration": 6, "unit": 6}
    entry = table.dice(
        Hoolu={"check": 12, "severity": 4, **long_bout},
        Brandt={"check": 12},
        Tik={"check": 5, "severity": 1, **long_bout},
    )
    table.do(jumps.execute, table.ship(), Course("Mora", "Fornice"), entry)
    table.do(bouts.treat, table.person("Hoolu"), Track.JUMP, wording="Shedding plates")
    adjustments = [
        (6, {"Tik": {"check": 5, **long_bout}, "Brandt": {"check": 5}, "Hoolu": {"check": 9}}),
        (3, {"Tik": {"check": 3}, "Brandt": {"check": 9, "duration": 4, "unit": 2}}),
        (5, {"Tik": {"check": 1}}),
    ]
    for hours, typed in adjustments:
        table.do(clock.advance, hours * HOUR)
        table.do(jumps.adjust, table.ship(), table.dice(Track.JUMP, **typed))
    table.do(campaigns.change_rules, replace(rules, never_shorter=True))
    sleeper = table.person("Doctor Sayle")
    table.do(crew.edit, sleeper, sleeper._replace(exempt=""), note=Note("Thawed", public=True))
    table.do(misjump.replot, table.ship(), Course(None, "Deep space", 190 * HOUR), Note("Misjump"))
    return table.campaign


def _long_career(owner: User) -> Campaign:
    rules = TableRules.usual("starfrontiers")
    table = ScriptedReferee(campaigns.create(owner, "Frontier Couriers", "Gullwind", rules), 3)
    table.do(campaigns.edit_ship, table.ship(), "Gullwind", 181)
    aboard = [
        Newcomer("Captain Rusk", 50, station="Captain", void_score=62),
        Newcomer("Zikrik", 40, station="Engineer", void_score=44),
        Newcomer("Dolo", 60, station="Medic", void_score=71),
        Newcomer("Marra", 55, station="Scout"),
        Newcomer("Jessop", 45, Kind.CREW, station="Hired hand"),
    ]
    table.do(crew.add, table.ship(), aboard)
    table.do(campaigns.add_ship, "Little Tern")
    day = rules.calendar.day
    ports = ("Cassidine", "Dixon’s Star", "Truane’s Star", "Prenglar")
    first = table.dice(Track.VOID, Captain_Rusk={"check": 78, "severity": 17, "duration": 4})
    table.do(jumps.execute, table.ship(), Course("Prenglar", ports[0], 7 * day), first)
    for leg in range(1, 24):
        table.do(jumps.execute, table.ship(), Course(destination=ports[leg % len(ports)]))
        if leg == 11:
            patient = table.person("Zikrik")
            table.do(scores.adjust, patient, (patient.score or 0) + 5, Note("Clinic", public=True))
    table.do(crew.move, [table.person("Marra"), table.person("Jessop")], table.ship(1))
    table.do(jumps.execute, table.ship(1), Course("Prenglar", "Cassidine", 7 * day))
    drug = NewModifier(
        table.person("Zikrik"), Track.VOID, 15, label="Anti-nausea drug", public=True
    )
    table.do(modifiers.change, [drug])
    table.do(jumps.execute, table.ship(), Course(destination="Cassidine"))
    return table.campaign
