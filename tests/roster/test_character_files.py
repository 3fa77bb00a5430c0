import json

import pytest

from campaigns.roster import read_file, read_text
from tests.roster.files import people, refusal

TRAVELLER = {"characteristics": {"stamina": {"value": 3}, "endurance": {"value": 9, "damage": 2}}}
EDITABLE = {"attributes": [{"attr_id": "st"}, {"attr_id": "ht", "adj": 1, "calc": {"value": 13}}]}


def read(document):
    return read_file("Tam Reyes.gcs", json.dumps(document).encode())


@pytest.mark.parametrize("key", ["system", "data"])
@pytest.mark.parametrize(
    "system",
    [
        TRAVELLER,
        {"characteristics": {"END": {"value": 9, "current": 4}}},
        {"attributes": {"HT": {"importedValue": 9, "import": 11, "value": 10}}},
        {"attributes": {"HT": {"import": "9", "value": 10}}},
        {"attributes": {"HT": {"import": 0, "value": 9}}},
        {"abilities": {"sta": {"value": 9}}, "stamina": {"value": 30}},
    ],
)
def test_a_foundry_actor_is_known_by_its_shape(key, system):
    assert people(read({"name": "Oskar", key: system})) == [("Oskar", 9)]


def test_a_gurps_sheet_gives_its_calculated_health():
    assert people(read({**EDITABLE, "profile": {"name": "Núñez"}})) == [("Núñez", 13)]


def test_a_sheet_with_no_name_takes_the_files():
    assert people(read(EDITABLE)) == [("Tam Reyes", 13)]


def test_pasted_actors_are_read_and_their_ship_is_listed():
    ship = {"name": "Far Horizon", "type": "ship", "system": TRAVELLER}
    reading = read_text(json.dumps([{"name": "Oskar", "system": TRAVELLER}, ship]))
    assert people(reading) == [("Oskar", 9)]
    assert [(each.where, each.text) for each in reading.problems] == [("entry 2", "Far Horizon")]


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b'{"name": "Laser rifle", "system": {}}', "does not know where"),
        (b'{"system": {"abilities": {"sta": {"value": true}}}}', "not a stat"),
        (b'{\n"name": "Osk', "as JSON near line 2"),
        (b"[" * 100_000, "be read as JSON"),
        (b'<?xml version="1.0"?><character/>', "current version"),
        (b'<?xml version="1.0"?>\n<root version="4"><character/></root>', "Fantasy Grounds"),
        (b'<?xml version="1.0"?><gca5><character/></gca5>', "Character Assistant"),
        (b'{"version": 1, "profile": {"name": "Oskar"}, "HT": 11}', "save it again"),
        (json.dumps({"name": "Aslan", "type": "package", "system": TRAVELLER}).encode(), "package"),
    ],
    ids=["item", "wrong type", "cut", "nested", "xml", "grounds", "gca", "gcs 1", "species"],
)
def test_other_files_are_refused_with_the_reason(data, reason):
    assert reason in refusal(read_file("oskar.gcs", data))


@pytest.mark.parametrize(
    "document",
    [
        [{"name": "Odo", "upp": "789A65", "skills": ["Pilot-1"]}],
        {"characters": [{"Name": "Odo", "END": 9}]},
    ],
)
def test_a_plain_list_of_names_and_stats(document):
    assert people(read(document)) == [("Odo", 9)]


@pytest.mark.parametrize("document", [{"Odo": "789A65"}, [["Odo", "789A65"]], ["Odo 789A65"]])
def test_what_is_no_record_gets_a_row_to_confirm(document):
    [odo] = read(document).problems
    assert (odo.draft["name"], odo.draft["stat"]) == ("Odo", "9")
