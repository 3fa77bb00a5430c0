"""Every line is accounted for, nobody vanishes, and no secret is dropped. ⏎ is a new line."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.roster import markup, read_text
from tests.roster.files import people, read
from tests.roster.test_formats import rosterish
from tests.roster.test_stat_blocks import ADDITIONS, BLOCKS

seeded = settings(max_examples=500)
CREW = [("Kiera", "787A76"), ("Oskar Brandt", "9A8765"), ("Tam", "68A975"), ("Ida Voss", "679885")]
# With each layout, its headings.
LAYOUTS = {
    "{name}, {end}": "",
    "{name} {end}": "",
    "- {name}: {end}": "",
    "{name} {upp}": "",
    "{name} {upp} Engineering-2": "",
    "{name} {upp} Pilot-2, Gun Combat-1": "",
    "{name} {upp} Crew": "",
    "{name} [{upp}] Age 42": "",
    "{name}, {upp}, NPC, Pilot": "",
    "{name} STR 7 DEX 8 END {end}": "",
    "{name},{upp},Crew": "Name,UPP,Kind",
    "{name}\t{upp}\tAge 30⏎Scout (3 terms)\tCr9,000⏎Pilot-2, Recon-1": "",
    "{name}⏎Retired Scout⏎UPP {upp}, Age 30⏎Pilot-2, Recon-1": "",
    "Name: {name}⏎UPP: {upp}": "",
    "## {name}⏎*Scout, 41*⏎STR 7 DEX 8 END {end}": "",
}
PROSE = ["- no stats yet, will ask Bob", "(ask about this one)", "is away until next week"]


def end_of(upp):
    return int(upp[2], 16)


def guesses(reading):
    """The name and the stat in each unticked row."""
    return [(each.draft["name"], each.draft.get("stat")) for each in reading.problems]


@seeded
@given(st.lists(st.sampled_from([*BLOCKS, *ADDITIONS, "", "NPCs", "Name,END"]) | rosterish))
def test_every_line_that_says_something_is_in_exactly_one_outcome(pieces):
    text = "\n".join(["Oskar, 9", *pieces]).replace("⏎", "\n")
    outcomes = read_text(text).outcomes
    if "\0" in text:
        assert "not text" in outcomes[0].reason
        return
    assert [tuple(line) for outcome in outcomes for line in outcome.written] == [
        (f"line {number}", line)
        for number, line in enumerate(text.splitlines(), 1)
        if not markup.is_blank(line)
    ]


@st.composite
def spoiled_rosters(draw):
    layout = draw(st.sampled_from(list(LAYOUTS)))
    crew = draw(st.permutations(CREW))
    entries = [layout.format(name=name, upp=upp, end=end_of(upp)) for name, upp in crew]
    at = draw(st.integers(0, len(crew) - 1))
    name, upp = crew[at]
    # A number that loses a digit is still a number, so only a UPP can be seen to.
    spoil = draw(st.sampled_from(["stat", "line", "prose", *["digit"] * ("{upp}" in layout)]))
    lines = layout.split("⏎")
    if spoil == "digit":
        digit = draw(st.integers(0, 5))
        upp = upp[:digit] + upp[digit + 1 :]
    elif spoil == "prose":
        lines[draw(st.integers(0, len(lines) - 1))] += " " + draw(st.sampled_from(PROSE))
    elif spoil == "line" and len(lines) > 1:
        lines = [line for line in lines if "{name}" in line or not re.search("{upp}|{end}", line)]
    if spoil in ("stat", "line"):
        lines = [re.sub("{upp}|{end}", "", line) for line in lines]
    entries[at] = "⏎".join(lines).format(name=name, upp=upp, end=end_of(crew[at][1]))
    return draw(st.sampled_from(["⏎", "⏎⏎"])).join([LAYOUTS[layout], *entries])


@settings(seeded, max_examples=1500)
@given(spoiled_rosters())
def test_a_spoiled_line_loses_nobody_and_ticks_nobody_wrong(text):
    reading = read(text)
    assert set(people(reading)) <= {(name, end_of(upp)) for name, upp in CREW}
    rows = [name for name, _ in people(reading) + guesses(reading)]
    assert [name for name, _ in CREW if not any(name in row for row in rows)] == []


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("gap", ["⏎", "⏎⏎"])
def test_unspoiled_each_layout_is_ticked(layout, gap):
    entries = [layout.format(name=name, upp=upp, end=end_of(upp)) for name, upp in CREW]
    reading = read(gap.join([LAYOUTS[layout], *entries]))
    assert people(reading) == [(name, end_of(upp)) for name, upp in CREW]
    assert reading.problems == []


@pytest.mark.parametrize(
    ("line", "sure", "unsure"),
    [
        ("Oskar Brandt 9A876 Engineering-2", [], [("Oskar Brandt", None)]),
        ("Oskar - no stats yet, will ask Bob", [], [("Oskar", None)]),
        ("Oskar [9]", [], [("Oskar", "9")]),
        ("Oskar 7O7A76 Engineer-2", [], [("Oskar", None)]),
        ("Bob - Oskar 9A8765", [], [("Oskar", "8")]),
        ("Oskar 9, Tam 8", [], [("Oskar", None)]),
        ("Session 12", [], [("Session", "12")]),
        ("Night Shift Gun Crew  Morale: 9", [], [("Night Shift Gun Crew Morale", "9")]),
        ("Pim [335422] (age 7) - afraid of dogs - [99B7A5 as an adult]", [], [("Pim", "5")]),
        ("Loader:::Jun Abara:597846:M:28:2", [], [("Jun Abara", "7")]),
        ("Tam End-9", [("Tam", 9)], []),
        ("Oskar Str-9 Dex-10 End-8", [("Oskar", 8)], []),
        ("(lead) Jun Abara [M] (age 28) - [597846]", [("Jun Abara", 7)], []),
    ],
)
def test_an_odd_line_between_two_good_ones(line, sure, unsure):
    reading = read(f"Kiera 787A76⏎{line}⏎Yan 776777")
    assert people(reading) == [("Kiera", 7), *sure, ("Yan", 6)]
    assert guesses(reading) == unsure


@pytest.mark.parametrize(
    "text",
    [
        "JUN ABARA⏎SPECIES GENDER AGE⏎Human Male 28⏎TRAITS -⏎STR 5 INT 8⏎DEX 9 EDU 4⏎END 7 SOC 6",
        "## Jun Abara⏎*Scout, 41*⏎⏎| STR | DEX | END |⏎|--|--|--|⏎| 5 | 9 | 7 |",
        "Jun Abara⏎Vargr Emissary⏎UPP 597846",
        "Jun Abara⏎UPP: 597-846",
        '**Medic / Pilot — "Jun Abara" (Navy)**⏎STR 5 · DEX 9 · END 7',
        '```json⏎[{"name": "Jun Abara", "upp": "597846"}]⏎```',
    ],
)
def test_layouts_that_publishers_and_programs_use(text):
    reading = read(text)
    assert [(name.title(), stat) for name, stat in people(reading)] == [("Jun Abara", 7)]
    assert reading.problems == []


def test_something_nested_in_a_person_is_not_ticked():
    reading = read("- name: Jun⏎  END: 7⏎  jobs:⏎    - Dock Hand⏎  bonus:⏎    END: 1")
    assert (people(reading), guesses(reading)) == ([("Jun", 7)], [("Dock Hand", "1")])


def test_bare_stats_may_be_extended_hex():
    assert [stat for _, stat in people(read("7 9 G 5"))] == [7, 9, 16, 5]


def test_a_ticket_makes_a_passenger_only_beside_the_name():
    reading = read("Lady Sen 556AAC (high passage)⏎⏎Jun Abara⏎UPP 597846⏎High passage")
    assert [each.kind for each in reading.recruits] == ["passenger", None]


@pytest.mark.parametrize(
    ("word", "secret"),
    [
        ("hidden", {"hidden": True}),
        ("Stowaway", {"hidden": True}),
        ("Patron", {"plot": "patron"}),
        ("antagonist", {"plot": "antagonist"}),
        ("as Mr Pell", {"public_name": "Mr Pell"}),
    ],
)
@pytest.mark.parametrize(
    "text",
    [
        "Vex, 8, {}",
        "Vex, {}, 8",
        "Vex ({}) 778777",
        "Vex 778777 {}",
        "Vex⏎{}⏎UPP 778777",
        "Vex⏎UPP 778777⏎{}",
        "{}:⏎Vex, 8",
        "Name,END⏎{}⏎Vex,8",
        "Name,END,Role⏎Vex,8,{}",
        "Name,END,Kind⏎Vex,8,{}",
        "Name,END,Remarks⏎Vex,8,{}",
        "Name,END,Secret⏎Vex,8,{}",
    ],
)
def test_a_secret_is_read_wherever_it_stands(text, word, secret):
    [vex] = read(text.format(word)).recruits
    assert (vex.name, vex.stat, vex.station, vex.extras) == ("Vex", 8, "", secret)


def test_the_columns_that_referees_keep_secrets_in():
    reading = read("Name,END,Alias,Secret,GM notes,Age⏎Vex,8,Mr Pell,A spy,Owes Tam,40⏎Tam,6,,yes")
    vex, tam = reading.recruits
    assert vex.extras == {"public_name": "Mr Pell", "notes": "Owes Tam\nA spy"}
    assert tam.extras["hidden"]
    assert reading.outcomes[0].ignored_columns == ("Age",)


@pytest.mark.parametrize(
    "text",
    [
        "Vex, 8, hidden in the hold",
        "Name,END⏎Vex,8,hidden",
        "Vex⏎UPP 778777⏎Notes: the real antagonist",
        "Name,END,Bio⏎Vex,8,the real antagonist",
        "Name,END,Stowaway status⏎Vex,8,found",
    ],
)
def test_a_secret_that_is_in_doubt_hides_them(text):
    [vex] = read(text).problems
    assert vex.draft["hidden"] == "yes"


def test_a_list_may_follow_a_stat_block():
    reading = read("Jun Abara⏎UPP 597846⏎Pilot-2, Recon-1⏎⏎Stowaway kid, 6, hidden⏎Tam, 8")
    assert people(reading) == [("Jun Abara", 7), ("Stowaway kid", 6), ("Tam", 8)]


@pytest.mark.parametrize(
    "text",
    [
        "Kiera, 7⏎Crew (hidden):⏎Mo, 6",
        "Kiera, 7⏎NPCs [hidden]:⏎Mo, 6",
        "Kiera, 7⏎Crew - hidden:⏎Mo, 6",
        "Kiera, 7⏎Hidden, for now:⏎Mo, 6",
        "Kiera, 7⏎Hidden (2 people):⏎Mo, 6",
        "# Hidden⏎## Crew⏎Mo, 6⏎# Players⏎Kiera, 7",
        "Name,END⏎Kiera,7⏎Passengers (hidden)⏎Mo,6",
        "Name,END,Stowaway⏎Kiera,7,no⏎Mo,6,yes",
        "Name,END,Hidden from players⏎Kiera,7,⏎Mo,6,x",
        "Mo⏎END 9⏎Hidden: yes⏎⏎Kiera⏎END 8",
        "Mo⏎UPP 565743⏎Hidden from the players⏎⏎Kiera⏎UPP 787A76",
        "Mo⏎UPP 565743⏎Stowaway⏎⏎Kiera⏎UPP 787A76",
        "Kiera 787A76⏎Stowaway (hidden):⏎Mo 565743",
        "Name,END,Role⏎Kiera,7,Pilot⏎Mo,6,Hidden stowaway",
        '{"crew": [{"name": "Kiera", "end": 7}], "stowaways": [{"name": "Mo", "end": 6}]}',
        "## Stowaways⏎Mo, 6⏎⏎**Passengers**⏎Kiera, 7",
        "# Hidden⏎Mo, 6⏎# The Far Horizon⏎## Crew⏎Kiera, 7",
    ],
)
def test_a_secret_reaches_just_those_whom_it_is_written_for(text):
    found = read_text(text.replace("⏎", "\n")).recruits
    hidden = {each.name: bool(each.extras.get("hidden")) for each in found}
    assert hidden == {"Kiera": False, "Mo": True}


def test_a_secret_in_a_tables_name_hides_an_unticked_row():
    reading = read_text("Name,END\nBo as Mr Pell,6\nMo (hidden),7\nVex hidden in the hold,8")
    assert [each.draft["hidden"] for each in reading.problems] == ["yes"] * 3
