import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns import limits
from campaigns.csv_output import to_csv
from campaigns.roster import Recruit, read_file, roster_csv, template_csv
from campaigns.roster.details import EXTRAS, read_details
from campaigns.text_input import one_line

LABELS = ["END", "C3", "CON", "HT", "STA"]
BLANK, _ = read_details(dict.fromkeys(EXTRAS, ""))
AWKWARD = ["=1+1", "'=1+1", "'x", "-5", "007", "'007", "@home", "Name", "END", 'a;"b",c', "{}"]
texts = (st.sampled_from(AWKWARD) | st.text(max_size=20)).map(
    lambda text: unicodedata.normalize("NFC", one_line(text))
)
notes = st.lists(texts, max_size=4).map(lambda lines: "\n".join(lines).strip())
extras = st.fixed_dictionaries(
    {
        "exempt": st.sampled_from(["", "robot", "-", "low berth, paid"]),
        "hidden": st.booleans(),
        "public_name": texts,
        "public_role": texts,
        "plot": st.sampled_from(["", "patron", "antagonist"]),
        "details_shown": st.booleans(),
        "notes": notes,
    },
    optional={
        "dice_count": st.integers(1, limits.DICE_COUNT),
        "dm": st.integers(-limits.DM, limits.DM),
        "void_score": st.integers(1, 100),
        "factor": st.integers(1, 100),
        "jumps_before": st.integers(0, limits.JUMP_NUMBER),
    },
).map(lambda given: BLANK | given)
recruits = st.builds(
    Recruit,
    name=texts.filter(bool),
    stat=st.integers(0, limits.STAT),
    kind=st.sampled_from([None, "pc", "crew", "passenger"]),
    station=texts,
    extras=extras,
)


def downloaded(crew, label):
    return roster_csv([{**vars(each), **each.extras} for each in crew], label)


@settings(max_examples=200)
@given(st.lists(recruits, min_size=1, max_size=5), st.sampled_from(LABELS))
@pytest.mark.slow
def test_a_downloaded_roster_reads_back(crew, label):
    reading = read_file("roster.csv", downloaded(crew, label))
    assert (reading.recruits, reading.problems) == (crew, [])


@pytest.mark.parametrize("name", [*AWKWARD, "Total"])
def test_awkward_names_read_back(name):
    crew = [Recruit(name, 9, station=name, extras=BLANK | {"dm": -2, "public_name": name})]
    assert read_file("roster.csv", downloaded(crew, "END")).recruits == crew


def test_the_lines_of_notes_do_not_count_as_people():
    extras = BLANK | {"notes": "\n".join(f"Oskar, {n}" for n in range(15))}
    crew = [Recruit(f"Pilgrim {n}", 7, extras=extras) for n in range(limits.ABOARD)]
    reading = read_file("roster.csv", downloaded(crew, "END"))
    assert (reading.recruits, reading.problems) == (crew, [])


@pytest.mark.parametrize("label", [*LABELS, "Grit"])
def test_the_template_reads_as_it_is(label):
    reading = read_file("template.csv", template_csv(label), label)
    assert ([recruit.name for recruit in reading.recruits], reading.problems) == (
        ["Kiera", "Oskar"],
        [],
    )


def test_a_spreadsheet_sees_formulas_as_text_and_numbers_as_numbers():
    data = to_csv([["=1+1", " +x", "@a", "-5", -5, None, "787E76", "Zoë, Dr"]])
    assert data == "\ufeff'=1+1,' +x,'@a,'-5,-5,,'787E76,\"Zoë, Dr\"\r\n".encode()
