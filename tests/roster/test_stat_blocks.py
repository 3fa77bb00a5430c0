"""People who take several lines each. In these texts, ⏎ is a new line."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.roster import read_text
from tests.roster.files import people, read

WENNA = ("Wenna Tarrow", 10)
YSOLDE = ("Ysolde Brack", 12)
GRRL = ("Grrl Tavish", 50)
BLOCKS = {
    "Wenna Tarrow⏎UPP 68A975⏎Age 30": WENNA,
    "Name: Wenna Tarrow⏎UPP: 68A975": WENNA,
    "Name: Wenna Tarrow⏎Career: Scout⏎Homeworld: Efate⏎UPP: 68A975": WENNA,
    "**Name:** Wenna Tarrow⏎**UPP:** 68A975": WENNA,
    "Wenna Tarrow⏎Retired Scout (4 terms)⏎68A975": WENNA,
    "Wenna Tarrow⏎Xenolinguist⏎UPP 68A975": WENNA,
    "Wenna Tarrow⏎Merchant Captain 68A975 Age 46 7 terms Cr50,000⏎Pilot-2": WENNA,
    "Wenna Tarrow, late of the Scouts⏎Tall, quiet and scarred.⏎Str 6, Dex 8, End 10": WENNA,
    "Wenna Tarrow⏎STR DEX END INT EDU SOC⏎6 8 A 9 7 5": WENNA,
    "Wenna Tarrow⏎STR 6 (+0) DEX 8 (+0) END 10 (+1)": WENNA,
    "Wenna Tarrow\t68A975\tAge 30⏎Scout (3 terms)\tCr9,000": WENNA,
    "## Wenna Tarrow⏎⏎| STR | DEX | END |⏎|---|---|---|⏎| 6 | 8 | 10 (+1) |": WENNA,
    "### Wenna Tarrow⏎*Human merchant*⏎⏎| Stat | Value |⏎|--|--|⏎| STR | 6 |⏎| END | 10 |": WENNA,
    "Wenna Tarrow⏎STR⏎6⏎DEX⏎8⏎END⏎10": WENNA,
    "Patron: Wenna Tarrow⏎UPP 68A975": WENNA,
    "## Wenna Tarrow⏎STR 6 DEX 8 END 10": WENNA,
    "Name: Ysolde Brack⏎Attributes: ST 11; DX 12; IQ 10; HT 12": YSOLDE,
    "Ysolde Brack⏎(10) ST 11⏎(20) HT 12": YSOLDE,
    "Ysolde Brack⏎ST 11; DX 12; IQ 10; HT 12.": YSOLDE,
    "Ysolde Brack (150 points)⏎Human female, age 34⏎ST 11 [10]; HT 12 [20].⏎Will 10; FP 12": YSOLDE,
    "Ysolde Brack⏎ST: 11\tHP: 11⏎Will: 10⏎HT: 12\tFP: 12": YSOLDE,
    "Ysolde Brack⏎Attributes [60]⏎ST 11 [10]⏎HT 12 [20]": YSOLDE,
    "Grrl Tavish⏎Strength/Stamina 50⏎Intuition/Logic 40": GRRL,
    "Grrl Tavish⏎STR: 45⏎STA: 50": GRRL,
    "Grrl Tavish, Yazirian male⏎STR/STA 45/50 PS 3⏎DEX/RS 60/60 IM 6": GRRL,
    "Name: Grrl Tavish⏎Race: Yazirian⏎Strength: 55⏎Stamina: 50⏎Reaction Speed: 40": GRRL,
}
ADDITIONS = [
    "Pilot-1, Medic-2, Recon-1",
    "Skills: Carousing (E) HT+1 [2]-13; Hiking-12",
    "Gun Combat (slug) 2, Vacc Suit 1",
    "Equipment: carbine 3D, grav belt (HT 14), Cr125000",
    "Snub pistol, cloth armour, 2 magazines",
    "Notes: owes 734521 credits, END 3 when drunk",
    "She grew up on Efate in 1071, and has never trusted the Navy.",
    "He lost 125500 credits, 9, and his ship at cards.",
]


@pytest.mark.parametrize("block", BLOCKS)
def test_a_stat_block_is_one_person(block):
    reading = read(block)
    assert (people(reading), reading.problems) == ([BLOCKS[block]], [])


@settings(max_examples=300)
@given(
    st.lists(
        st.tuples(st.sampled_from(list(BLOCKS)), st.lists(st.sampled_from(ADDITIONS), max_size=3)),
        min_size=1,
        max_size=4,
    ),
    st.sampled_from(["⏎", "⏎⏎"]),
)
def test_skills_equipment_and_prose_never_change_a_name_or_a_stat(entries, gap):
    reading = read(gap.join("⏎".join([block, *additions]) for block, additions in entries))
    assert people(reading) == [BLOCKS[block] for block, _ in entries]
    assert not any(recruit.station for recruit in reading.recruits)


@pytest.mark.parametrize("addition", ADDITIONS)
@pytest.mark.parametrize("joint", [" ", ", ", " - ", "\t"])
@pytest.mark.parametrize("line", ["Odo 789A65", "Odo 779777", "Odo END 9", "Odo ST 10; HT 9"])
def test_nor_do_they_on_the_same_line(line, joint, addition):
    [odo] = read(line + joint + addition).recruits
    assert (odo.name, odo.stat, odo.station, odo.extras) == ("Odo", 9, "", {})


def test_a_heading_gives_its_kind_to_those_below():
    reading = read(
        "Kiera, 7⏎Passengers:⏎Bram 8⏎Mo, 6, PC⏎⏎== NPCs ==⏎Guard 2⏎UPP 888666⏎Low berths⏎Cy, 6⏎⏎"
        "Crew of the Tern⏎Odo Fenwick⏎NPC⏎UPP 789A65⏎Ida 679A85⏎Crew⏎Bo 777777"
    )
    assert [(each.name, each.kind, each.extras) for each in reading.recruits] == [
        ("Kiera", None, {}),
        ("Bram", "passenger", {}),
        ("Mo", "pc", {}),
        ("Guard 2", "crew", {}),
        ("Cy", "passenger", {"exempt": "low berth"}),
        ("Odo Fenwick", "crew", {}),
        ("Ida", None, {}),
        ("Bo", "crew", {}),
    ]


@pytest.mark.parametrize(
    ("text", "sure", "guess"),
    [
        ("Far Horizon⏎Wenna Tarrow⏎UPP 68A975", [], "Far Horizon"),
        ("Far Horizon⏎⏎Jo Blade⏎UPP 68A975", [], "Jo Blade"),
        ("Ysolde Brack⏎HT 12⏎Combat Reflexes [15]", [YSOLDE], "Combat Reflexes"),
        ("Grrl Tavish⏎STR/STA 45/50⏎Current STA: 22", [GRRL], "Current"),
        ("Wenna Tarrow⏎Physical: STR 6 END 10", [], "Wenna Tarrow"),
        ("Wenna Tarrow⏎UPP 68A975⏎UPP 777777", [WENNA], ""),
        (
            "Wenna Tarrow⏎UPP 68A975⏎Her brother Tam (UPP 777777) is dead.",
            [WENNA],
            "Her brother Tam",
        ),
        ("Ysolde Brack⏎HT 12⏎Grav Belt HT 14", [YSOLDE], "Grav Belt"),
        ("Ysolde Brack ST 11 HT 12⏎Falconry 14", [YSOLDE], "Falconry"),
        ("Ysolde Brack⏎HT 12⏎Hit Points: 11⏎Fatigue: 12⏎⏎Merchant 11", [YSOLDE], "Merchant"),
        ("Wenna Tarrow⏎UPP 68A975⏎Lottery Ticket 445566", [WENNA], "Lottery Ticket"),
        ("Wenna Tarrow⏎UPP 68A975⏎⏎Equipment⏎⏎Flares, 6", [WENNA], "Flares"),
        ("Wenna Tarrow 68A975⏎Wife: Ida Voss 679A85", [WENNA], "Ida Voss"),
        ("Tam Orlo⏎Age: 34⏎Morale: 7⏎⏎UPP: 787A76", [], "Tam Orlo"),
        ("Oskar, 9⏎Kiera⏎Yan, 6", [("Oskar", 9), ("Yan", 6)], "Kiera"),
    ],
)
def test_what_is_doubtful_is_asked_about(text, sure, guess):
    reading = read(text)
    assert people(reading) == sure
    assert guess in [problem.draft["name"] for problem in reading.problems]


@pytest.mark.parametrize("line", ["Crew", "Imperial Marines"])
def test_a_line_that_touches_a_stat_block_heads_nobody(line):
    assert read(f"Pip⏎UPP 565743⏎{line}⏎⏎Kiera⏎UPP 787A76").recruits[-1].kind is None


def test_the_manuals_examples_read_cleanly():
    manual = (Path(__file__).parents[2] / "docs" / "rosters.md").read_text("utf-8")
    _command, lines, blocks = manual.split("```")[1::2]
    assert [each.stat for each in read_text(lines).recruits] == [9, 7, 11, 50, 11]
    assert people(read_text(blocks)) == [WENNA, YSOLDE]
    assert read_text(lines).problems == read_text(blocks).problems == []
