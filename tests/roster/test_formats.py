import json
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from campaigns import limits
from campaigns.roster import read_file, read_text
from campaigns.roster.character_files import FOUNDRY_PATHS
from tests.roster.files import ods, parts_of, refusal, xlsx, zipped

seeded = settings(max_examples=200)
WORDS = ["Name", "END", "UPP", "STR/STA", "Kind", "DM", "Oskar", "787A76", "9", "45/50", "3D", "A"]
fragments = st.sampled_from([*WORDS, *",;|\t\n\r\"' :[("]) | st.text(max_size=3)
rosterish = st.lists(fragments, max_size=30).map("".join)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["name", "system", "attributes", "profile"]), inner)
    ),
    max_leaves=6,
)
WORKBOOKS = [parts_of(save([["Name", "END"], ["Oskar", 9]])) for save in (xlsx, ods)]


def is_answered(reading):
    for recruit in reading.recruits:
        assert 0 < len(recruit.name) <= limits.NAME
        assert not {"Cc", "Cs"} & set(map(unicodedata.category, recruit.name))
        assert 0 <= recruit.stat <= limits.STAT
    for problem in reading.problems:
        assert problem.where
        assert problem.reason.endswith(".")
        assert len(str(problem).encode()) < 2_000
    return bool(reading.recruits or reading.problems)


@seeded
@given(rosterish | st.text(st.characters()), st.sampled_from([None, "END", "STA"]))
@example("Name;END\n\ud800;9;,", None)
def test_any_text_gives_characters_or_a_message(text, label):
    assert is_answered(read_text(text, label))


@seeded
@given(st.text(max_size=9), st.sampled_from([b"", b"PK\x03\x04", b"\xff\xfe", b'{"']), st.binary())
def test_any_bytes_give_characters_or_a_message(name, start, data):
    assert is_answered(read_file(name, start + data))


@seeded
@given(json_values, json_values, st.sampled_from(["", *FOUNDRY_PATHS]))
def test_any_json_gives_characters_or_a_message(name, value, path):
    for key in reversed(path.split(".")):
        value = {key: value} if key else value
    document = {"name": name, "system": value} if path else value
    assert is_answered(read_file("actor.json", json.dumps(document).encode()))


@seeded
@given(st.sampled_from(WORKBOOKS), st.data())
def test_a_damaged_workbook_gives_characters_or_a_message(parts, data):
    name = data.draw(st.sampled_from(sorted(parts)))
    at = data.draw(st.integers(0, len(parts[name])))
    damaged = parts[name][:at] + data.draw(st.binary(max_size=2)) + parts[name][at + 1 :]
    assert is_answered(read_file("crew", zipped({**parts, name: damaged})))


@seeded
@given(st.booleans(), st.lists(st.lists(st.sampled_from([*WORDS[6:], *", \t"]), max_size=6)))
def test_every_line_is_read_or_listed(headed, words):
    lines = ["Tam Orlo " + "".join(line) for line in [[], *words]]
    reading = read_text("\n".join(["Name,END"] * headed + lines))
    assert len(reading.recruits) + len(reading.problems) == len(lines)


def test_a_full_ship_is_read_and_one_more_is_refused():
    assert len(read_text("Oskar, 9\n" * limits.ABOARD).recruits) == limits.ABOARD
    assert "more than 2,000 people" in refusal(read_text("Oskar, 9\n" * (limits.ABOARD + 1)))


def test_too_much_is_refused_whole():
    assert "larger than 5 MB" in refusal(read_file("crew.csv", bytes(limits.ROSTER_FILE + 1)))
    assert "larger than 5 MB" in refusal(read_text("é" * limits.ROSTER_FILE))
    assert "more than 20,000 lines" in refusal(read_text("x\n" * 20_001))
    assert "too much text" in refusal(read_text(("Call me Oskar. " * 50 + "\n") * 2_000))


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "Nobody is listed"),
        (b"%PDF-1.7", "PDF"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old Office file"),
        (rb"{\rtf1 Oskar, 9}", "formatted text"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1", "not a roster"),
    ],
)
def test_other_kinds_of_file_are_named(data, reason):
    assert reason in refusal(read_file("crew", data))


def test_importing_the_reader_loads_no_heavy_library():
    code = "import sys, campaigns.roster; print(*sys.modules)"
    root = Path(__file__).parents[2]
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True).split()
    assert {"django", "charset_normalizer", "openpyxl"}.isdisjoint(loaded)
