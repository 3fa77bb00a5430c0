"""Every example that docs/rosters.md has given. Released examples keep working. ⏎ is a new line."""

import pytest

from campaigns.roster import Recruit
from tests.roster.files import people, read

HIDDEN = {"hidden": True}


@pytest.mark.parametrize(
    ("written", "stat"),
    [
        *((text, 9) for text in ("9", "9.0", "9 (+1)", "9.00E+00")),
        *(("A", 10), ("H", 17), ("J", 18)),
        *((text, 7) for text in ("787A76", "[787A76]", "UPP: 787A76-D", "UPP 787-A76")),
        *((text, 50) for text in ("STR/STA 45/50", "Strength/Stamina 50")),
    ],
)
def test_stats(written, stat):
    assert read(f"Oskar, {written}").outcomes == [Recruit("Oskar", stat)]


@pytest.mark.parametrize(
    ("text", "recruit"),
    [
        ("Kiera 787A76, PC, Pilot", Recruit("Kiera", 7, "pc", "Pilot")),
        ("Captain Ilse Varga [98B7A6] Age 42", Recruit("Captain Ilse Varga", 11)),
        ("Yan STR/STA 45/50, Void 62", Recruit("Yan", 50, extras={"void_score": 62})),
        ("Hrrl (3D, C3 11) DM -1", Recruit("Hrrl", 11, extras={"dice_count": 3, "dm": -1})),
        *((f"Oskar{mark}9", Recruit("Oskar", 9)) for mark in ("\t", ";", "|", " ", ": ", " - ")),
        ("Oskar (9)", Recruit("Oskar", 9)),
        ("1. **Oskar**, 9", Recruit("Oskar", 9)),
        ("SGT Rhea Dunmore 31 F 87A965", Recruit("Rhea Dunmore", 10)),
        ("Ashe, high passage, 5", Recruit("Ashe", 5, "passenger")),
        ("Mira, Navigator, 6, NPC", Recruit("Mira", 6, "crew", "Navigator")),
        ("Varga, Ilse, 11", Recruit("Varga, Ilse", 11)),
        ("Cy, 9, Botanist", Recruit("Cy", 9, station="Botanist")),
        *(
            (f"Cy, 9, {reason}", Recruit("Cy", 9, extras={"exempt": reason}))
            for reason in ("robot", "droid", "low berth")
        ),
        *((f"Cy{upp}", Recruit("Cy", 11)) for upp in (" [AABBCC]", " UPP: AABBCC", ", AABBCC")),
        ("Stowaway kid, 6, hidden", Recruit("Stowaway kid", 6, extras=HIDDEN)),
        ("Mo, 6, stowaway", Recruit("Mo", 6, "passenger", extras=HIDDEN)),
        ("Mo (patron), 6", Recruit("Mo", 6, extras={"plot": "patron"})),
        ("Mo, 6, as Mr Pell", Recruit("Mo", 6, extras={"public_name": "Mr Pell"})),
        ("Mo⏎END 6⏎Alias: Mr Pell", Recruit("Mo", 6, extras={"public_name": "Mr Pell"})),
        ("Mo⏎END 6⏎Secret: a spy", Recruit("Mo", 6, extras={"notes": "a spy"})),
        ("Mo, 6, GM notes: a spy", Recruit("Mo", 6, extras={"notes": "a spy"})),
        ("Hidden:⏎Mo, 6", Recruit("Mo", 6, extras=HIDDEN)),
        ("Crew (hidden)⏎Mo, 6", Recruit("Mo", 6, "crew", extras=HIDDEN)),
        ("Patrons⏎Mo, 6", Recruit("Mo", 6, "passenger", extras={"plot": "patron"})),
        ("# Hidden⏎## Crew⏎Mo, 6", Recruit("Mo", 6, "crew", extras=HIDDEN)),
        ("Mo END 9 Personal DM +1", Recruit("Mo", 9, extras={"dm": 1})),
        ("## Mo⏎| STR | DEX | END |⏎|--|--|--|⏎| 5 | 9 | 7 |", Recruit("Mo", 7)),
        ("Mo⏎UPP 777777⏎Skills: Pilot, END 3⏎Equipment: vest (HT 14)", Recruit("Mo", 7)),
        ('[{"name": "Kiera", "upp": "787A76"}]', Recruit("Kiera", 7)),
        ("Name,END⏎'=1+1,9", Recruit("=1+1", 9)),
    ],
)
def test_people(text, recruit):
    reading = read(text)
    assert (reading.recruits, reading.problems) == ([recruit], [])


def test_stat_blocks():
    reading = read(
        "Passengers:⏎Wenna Tarrow⏎Retired Scout⏎UPP 68A975, Age 30⏎Pilot-2, Recon-1⏎⏎"
        "Name: Ysolde Brack⏎ST 11; DX 12; IQ 10; HT 12."
    )
    assert (reading.recruits, reading.problems) == (
        [Recruit("Wenna Tarrow", 10, "passenger"), Recruit("Ysolde Brack", 12, "passenger")],
        [],
    )


@pytest.mark.parametrize(
    ("heading", "kind"),
    [("Passengers:", "passenger"), ("Crew", "crew"), ("NPCs", "crew"), ("PCs", "pc")],
)
def test_headings(heading, kind):
    assert [each.kind for each in read(f"Kiera, 7⏎{heading}⏎Mo, 6").recruits] == [None, kind]


def test_stats_alone():
    assert people(read("7 9 A 5 8"))[:3] == [("Person 1", 7), ("Person 2", 9), ("Person 3", 10)]


@pytest.mark.parametrize(
    "line",
    [
        "Oskar, 7.87E+78",
        "Oskar, 78976",
        "Bob - Oskar 9A8765",
        "Oskar, 9, 34",
        "Oskar [9]",
        "Oskar 4",
        "Combat Reflexes [15]",
        "Vex, 8, hidden in the hold",
    ],
)
def test_what_is_flagged(line):
    reading = read(f"Kiera 787A76⏎{line}")
    assert (people(reading), len(reading.problems)) == ([("Kiera", 7)], 1)
