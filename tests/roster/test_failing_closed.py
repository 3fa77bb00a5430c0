"""No secret word leaves anyone public, nobody vanishes, and nobody false is ticked."""

import json
import re

import pytest

from campaigns.roster import read_file
from campaigns.roster.roles import SECRET_WORD
from tests.roster.files import people, read, xlsx
from tests.roster.test_accounting import CREW, LAYOUTS, end_of

PHRASES = [
    *("hidden", "Stowaway", "PATRON", "antagonist", "as Mr Pell", "Alias: Mr Pell"),
    *("Hidden from the players", "Hidden stowaway", "Stowaway (hidden)", "Status: hidden"),
    *("the real antagonist", "Secret Patron", "Stays hidden in the hold.", "Secret: a stowaway"),
]
TABLE = [["Name", "UPP", "Role", "Kind", "Does not check", "Remarks", "GM notes"]]
TABLE += [[name, upp, "Cook", "Crew", "", "Tall", ""] for name, upp in CREW]


def blocks(layout):
    return [layout.format(name=name, upp=upp, end=end_of(upp)).split("⏎") for name, upp in CREW]


def joined(layout, entries, gap):
    return gap.join([LAYOUTS[layout], *("⏎".join(lines) for lines in entries)])


def exposed(reading):
    """Whom the preview ticks with no secret at all. What players read holds no secret word."""
    found = set()
    for each in reading.recruits:
        public = [each.station, each.extras.get("exempt") or ""]
        if not each.extras.get("hidden"):
            public.append(each.name)
        assert not any(map(SECRET_WORD.search, public))
        if not any(each.extras.get(key) for key in ("hidden", "plot", "public_name")):
            found.add(each.name)
    return found


def placed_in(line, phrase):
    """The phrase before, after and between the line's cells and words."""
    for at in {0, len(line), *(gap.start() for gap in re.finditer("[ ,\t]", line))}:
        for form in (" {} ", ", {},", " ({}) ", "\t{}\t"):
            yield (line[:at] + form.format(phrase) + line[at:]).strip(" ,\t")


@pytest.mark.extended
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_secret_word_in_somebodys_line(layout):
    name = CREW[1][0]
    for phrase in PHRASES:
        for index, line in enumerate(blocks(layout)[1]):
            for changed in placed_in(line, phrase):
                entries = blocks(layout)[:2]
                entries[1][index] = changed
                text = joined(layout, entries, "⏎")
                assert not any(each in name for each in exposed(read(text))), text


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("gap", ["⏎", "⏎⏎"])
def test_a_secret_word_on_a_line_of_its_own(layout, gap):
    _, (name, _), (below, _), _ = CREW
    for phrase in PHRASES:
        is_field = ": " in phrase
        for index in range(1, len(blocks(layout)[1]) + 1):
            entries = blocks(layout)
            entries[1].insert(index, phrase)
            text = joined(layout, entries, gap)
            meant = set() if LAYOUTS[layout] else {name}  # No row of a table is part of another.
            if entries[1][-1] == phrase and (LAYOUTS[layout] or (gap == "⏎" and not is_field)):
                meant.add(below)
            assert not meant & exposed(read(text)), text


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("form", ["{}", "{}⏎", "{}:", "# {}", "**{}**", "== {} =="])
def test_a_secret_word_above_everyone(layout, form):
    for phrase in PHRASES:
        text = form.format(phrase) + "⏎" + joined(layout, blocks(layout), "⏎").lstrip("⏎")
        assert CREW[0][0] not in exposed(read(text)), text


def as_records(rows):
    return json.dumps([dict(zip(rows[0], row, strict=True)) for row in rows[1:]]).encode()


def as_csv(rows):
    return "\n".join(map(",".join, rows)).encode()


@pytest.mark.parametrize("save", [as_csv, as_records, xlsx])
@pytest.mark.parametrize("column", range(len(TABLE[0])))
def test_a_secret_word_in_any_cell(save, column):
    rows = [TABLE[0]]
    for number, phrase in enumerate(PHRASES):
        for beside in ("", TABLE[1][column]):
            rows.append([f"Hand {number}", *TABLE[1][1:]])
            rows[-1][column] = f"{beside} {phrase}".strip()
    assert exposed(read_file("crew", save([*rows, TABLE[2]]))) == {TABLE[2][0]}


@pytest.mark.parametrize(
    "text",
    [
        "Stowaways,END⏎Lio,5",
        "Patron,END⏎Lio,5",
        '[{"name": "Lio", "end": 5, "isHidden": true}]',
        '[{"name": "Lio", "end": 5, "tags": ["stowaway"]}]',
        '{"name": "Lio (hidden)", "system": {"abilities": {"sta": {"value": 50}}}}',
    ],
)
def test_a_secret_word_in_a_heading_or_a_record(text):
    reading = read(text)
    assert (len(reading.recruits + reading.problems), exposed(reading)) == (1, set())


@pytest.mark.parametrize("above", LAYOUTS)
@pytest.mark.parametrize("gap", ["⏎", "⏎⏎"])
def test_a_spoiled_stat_keeps_its_row_under_any_layout(above, gap):
    for line in ("Jory 9a876", "Jory: 78A76", "jory 9a876", "Jory, ?", "Jory END x", "Jory: TBD"):
        reading = read(joined(above, [blocks(above)[0], [line], blocks(above)[1]], gap))
        rows = [each.draft["name"].casefold() for each in reading.problems]
        assert any("jory" in name for name in rows), line
        assert set(people(reading)) <= {(name, end_of(upp)) for name, upp in CREW}, line


@pytest.mark.parametrize(
    ("text", "ticked", "rows"),
    [
        (
            '{"a": {"name": "Bo", "end": 9}, "b": {"name": "Cy", "end": 4}}',
            [("Bo", 9), ("Cy", 4)],
            2,
        ),
        ('{"Bo": {"upp": "789A65"}, "Cy": {"upp": "774777"}}', [], 2),
        ('{"Bo": "789A65", "Cy": "77477"}', [], 2),
        ('{"bio": {"name": "Bo"}, "stats": {"str": 5, "end": 7}}', [], 2),
        ('{"name": "Bo", "end": 9}⏎{"name": "Cy", "end": 4}', [("Bo", 9), ("Cy", 4)], 2),
        ('{"name": "Bo Lund", "surname": "Lund", "end": 9}', [("Bo Lund", 9)], 1),
        ('{"name": "Bo", "body": {"endurance": {"now": 9}}}', [], 1),
        ("# Bo Lund⏎⏎## Schooling⏎⏎None.⏎⏎STR 7 DEX 8 END 9", [], 2),
        ("Sir;Bo;Lund;789A65", [], 1),
        ("Sir,Bo,Lund,789A65", [], 1),
        ("4,Bo,Lund,789A65", [], 1),
        ("Bo Lund⏎Fue 7⏎Des 8⏎Res 9", [], 4),
        ("profile: 789A65", [], 1),
        ("2)Bo Lund\tUPP: 789A65", [("Bo Lund", 9)], 1),
    ],
)
def test_only_what_is_unmistakable_is_ticked(text, ticked, rows):
    reading = read(text)
    assert people(reading) == ticked
    assert len(reading.recruits) + sum(bool(each.draft) for each in reading.problems) == rows
