"""What earlier releases saved opens whole.

Commit 957f4ab made the files in first_release/: its database, the download of that database's
first campaign, and how it saw that campaign before and after each of two presses of Redo.

Commit 3445c03 made the two in second_release/. The first campaign is a squadron on a route, with
its second jump held. The other, in the database alone, is waiting for its players' rolls.
"""

import csv
import json
import re
import sqlite3
from contextlib import closing, contextmanager
from datetime import timedelta
from pathlib import Path

import pytest
from django.core.management import call_command
from django.utils import timezone

from campaigns.actions import clock, undo_redo
from campaigns.campaign_file import BadFile, schema, upgrade
from campaigns.models import Campaign, Check
from campaigns.state import state_of
from tests.campaign_file import files
from tests.support import moves
from tests.support.servers import Server
from tests.support.tables import Table, words

FIRST_RELEASE = Path(__file__).with_name("first_release")
PLAYER_LINK = "/p/isc32vam3a3t/"
SECOND_RELEASE = Path(__file__).with_name("second_release")
SQUADRON_LINK = "/p/cyjd4gcaunnr/"

# The second release's notes, in order, by game session. Two are on events.
NOTES = {
    "Shore leave": [
        "Cargo of spices loaded",
        "A rough transition",
        "The drive was sabotaged",
        "Drinks at the starport",
    ],
    "The heist": ["The vault opens at dawn", "The guard is bribed"],
}

# The Jump sickness checks whose total was typed, and the dice that each character had then.
TYPED_CHECKS = [
    ("Kiera", 2),
    ("Hoolu", 3),
    ("Kiera", 2),  # Corrected after she had changed to 4 dice.
    ("Hoolu", 3),
    ("Anneke", 5),  # Added to the check afterwards.
    ("Anneke", 5),  # Corrected after she had changed to 3 dice.
    ("Kiera", 4),
    ("Oskar", 2),
]


@pytest.fixture
def old_file():
    return file_of(FIRST_RELEASE)


def file_of(release):
    return json.loads((release / "campaign.jumpsick.json").read_bytes())


@contextmanager
def open_database(release, path):
    """A new SQLite database at this path, with what that release saved."""
    with closing(sqlite3.connect(path)) as database:
        database.executescript((release / "database.sql").read_text("utf-8"))
        yield database


@contextmanager
def serving(release, tmp_path):
    """A server that was started on that release's database."""
    with Server(tmp_path / "data", postgres=False) as server:
        server.folder.mkdir()
        with open_database(release, server.file):
            pass
        yield server.start()


def summary(table):
    state = table.state
    people = {}
    for person in state.people.values():
        numbers = [person.stat, person.dice_count, person.dm, person.score, person.void_checks]
        bouts = [table.sickness(person.name), table.sickness(person.name, "void")]
        people[person.name] = numbers + [bout and list(bout) for bout in bouts]
    return {
        "clock": state.clock,
        "held": table.campaign.held,
        "players_clock": state_of(table.campaign, table.campaign.players_head).clock,
        "people": people,
    }


def assert_plays_as_it_did(table):
    saved, *redone = json.loads((FIRST_RELEASE / "states.json").read_bytes())
    assert summary(table) == saved
    for expected in redone:
        table.do(undo_redo.redo)
        assert summary(table) == expected
    table.do(undo_redo.undo)
    table.do(undo_redo.undo)
    assert summary(table) == saved


def assert_dice_are_counted(file):
    names = [character["name"] for character in files.rows(file, "characters")]
    typed = []
    for check in files.rows(file, "checks"):
        _, faces = json.loads(check["dice"])["check"]
        if check["track"] == "void":
            assert check["dice_count"] is None
        elif faces:
            assert check["dice_count"] == len(faces)
        else:
            typed.append((names[check["character_id"] - 1], check["dice_count"]))
    assert typed == TYPED_CHECKS


def as_version_1(file):
    file["version"] = 1
    del file["played_at"]
    file["tables"] = {table: file["tables"][table] for table in upgrade.tables_in(1)}
    for table, content in file["tables"].items():
        columns = sorted(upgrade.columns_in(1, table))
        content["rows"] = [[row[name] for name in columns] for row in files.rows(file, table)]
        content["columns"] = columns
    return file


def test_every_version_has_its_steps():
    assert list(upgrade.STEPS) == list(range(2, schema.VERSION + 1))


@pytest.mark.both_databases
def test_a_first_release_file_opens_whole(owner, old_file):
    table = files.restored(owner, old_file)
    new_file = files.downloaded(table)
    assert new_file["version"] == schema.VERSION
    files.assert_holds_all_of(new_file, old_file)
    assert_dice_are_counted(new_file)
    assert_plays_as_it_did(table)
    files.assert_restores(owner, table)


@pytest.mark.server
def test_a_first_release_database_opens_whole(tmp_path, owner, old_file):
    with serving(FIRST_RELEASE, tmp_path) as server:
        referee = server.referee().open("/c/1/")
        new_file = referee.client.get("/c/1/download/").json()
        gurps_file = referee.client.get("/c/2/download/").json()
        with server.client() as player:
            phone = player.get(PLAYER_LINK)
            players_log = player.get(PLAYER_LINK + "log/").text
        referee.post("redo/").raise_for_status()
        redone_file = referee.client.get("/c/1/download/").json()

    files.assert_holds_all_of(new_file, old_file)
    assert_dice_are_counted(new_file)
    assert [check["dice_count"] for check in files.rows(gurps_file, "checks")] == [3, 3]
    assert_plays_as_it_did(files.restored(owner, new_file))
    assert redone_file["head"] == old_file["head"] + 2  # A whole jump.
    assert phone.status_code == 200
    assert "Mr Pell" in players_log
    # A true name, a hidden person, a private note, and where the held jump goes.
    for secret in ("Drax", "Wren", "Misread", "Fornice"):
        assert secret not in phone.text + players_log


def read(referee, route, **query):
    return referee.client.get(referee.base + route, params=query).raise_for_status()


def csv_of(referee, route, *columns, **query):
    lines = read(referee, route, **query).content.decode("utf-8-sig").splitlines()
    return [tuple(row[name] for name in columns) for row in csv.DictReader(lines)]


def notes_in(text):
    written = [note for notes in NOTES.values() for note in notes]
    return sorted((note for note in written if note in text), key=text.index)


def assert_has_every_row(referee):
    old_file = file_of(SECOND_RELEASE)
    new_file = read(referee, "download/").json()
    # How a note is tied to its session may change. The log shows whether the tie has held.
    notes = old_file["tables"]["notes"]
    assert notes["columns"].pop() == "opens_session"
    notes["rows"] = [row[:-1] for row in notes["rows"]]
    # A port used to be taken on entering jump. Now it lies ahead until the arrival.
    under_way = files.rows(old_file, "jumps")[-1]["destination"]
    [bound_for] = [port for port in old_file["tables"]["ports"]["rows"] if under_way in port]
    bound_for[old_file["tables"]["ports"]["columns"].index("taken_by_id")] = None
    files.assert_holds_all_of(new_file, old_file)
    assert (new_file["phones_roll"], new_file["players_may_type"]) == (True, True)


def assert_has_its_crew(referee):
    columns = ("Name", "END", "Void score", "Hidden", "Public name", "Private notes")
    assert set(csv_of(referee, "roster/csv/", *columns)) >= {
        ("Kiera", "7", "76", "", "", ""),
        ("Oskar", "9", "91", "", "", ""),
        ("Drax", "6", "68", "", "Mr Pell", "Carries the stolen codes"),
        ("Wren", "5", "19", "yes", "", ""),
    }


def assert_notes_are_in_their_sessions(referee):
    menu = read(referee, "log/").text
    for name, notes in NOTES.items():
        session = re.search(rf'<option value="(\d+)"[^>]*>\s*{name}', menu)[1]
        log = read(referee, "log/markdown/", copy="referee", session=session)
        assert notes_in(log.text) == notes


def assert_has_the_players_rolls(referee):
    rolls = csv_of(referee, "log/csv/", "Name", "Against", "Result", "Seconds", "Details")
    typed = "The player typed the check, the severity, the length and the unit."
    assert ("Kiera", "END 7", "5 Major seizure", "18000", typed) in rolls
    assert ("Oskar", "END 9", "Passed", "", "The player rolled the check by phone.") in rolls


def what_players_see(server, link):
    with server.client() as player:
        pages = [player.get(link + route).raise_for_status() for route in ("", "log/markdown/")]
    return " ".join(map(words, pages))


def assert_holds_and_reveals(server, referee):
    assert "Results are held" in words(read(referee, ""))
    held = what_players_see(server, referee.link())
    assert "At Efate, after jump 1" in held
    assert "Alell" not in held
    referee.post("reveal/").raise_for_status()
    revealed = what_players_see(server, referee.link())
    assert "Efate → Alell" in revealed
    assert "Void score 91" in revealed
    assert notes_in(revealed) == [
        "Cargo of spices loaded",
        "A rough transition",
        "Drinks at the starport",
        "The vault opens at dawn",
    ]
    # A true name, a hidden person, a private note, and a port that is still ahead.
    for secret in ("Drax", "Wren", "stolen codes", "Uakye"):
        assert secret not in held + revealed


def assert_the_squadron_goes_on_along_its_route(referee):
    referee.open(referee.base).post("jump/", step="exit").raise_for_status()
    referee.post("jump/", step="execute").raise_for_status()
    file = read(referee, "download/").json()
    columns = ("ship_id", "number", "origin", "destination", "start")
    last_jumps = [tuple(row[name] for name in columns) for row in files.rows(file, "jumps")[-2:]]
    assert last_jumps == [(1, 3, "Alell", "Uakye", 1_317_600), (2, 3, "Alell", "Uakye", 1_317_600)]


def assert_the_squadron_opens_whole(server):
    referee = server.referee().open("/c/1/")
    assert_has_every_row(referee)
    assert_has_its_crew(referee)
    assert_notes_are_in_their_sessions(referee)
    assert_has_the_players_rolls(referee)
    assert_holds_and_reveals(server, referee)
    assert_the_squadron_goes_on_along_its_route(referee)


@pytest.mark.server
@pytest.mark.both_databases
def test_a_second_release_file_opens_whole(server):
    server.run("restore_campaign", SECOND_RELEASE / "campaign.jumpsick.json")
    assert_the_squadron_opens_whole(server.start())


@pytest.mark.server
def test_a_second_release_database_opens_whole(tmp_path):
    with serving(SECOND_RELEASE, tmp_path) as server:
        assert "The Long Haul" in what_players_see(server, SQUADRON_LINK)
        assert_the_squadron_opens_whole(server)


@pytest.mark.server
def test_a_second_release_request_keeps_the_dice_that_were_rolled(tmp_path):
    with serving(SECOND_RELEASE, tmp_path) as server:
        referee = server.referee().open("/c/2/")
        assert "1 of 2 have rolled" in words(read(referee, ""))
        referee.post("jump/", step="execute").raise_for_status()
        file = read(referee, "download/").json()
    [jump] = files.rows(file, "jumps")
    assert (jump["destination"], jump["end"]) == ("Yori", 160 * 3600)
    hoolu, imre = files.rows(file, "checks")
    totals = {purpose: total for purpose, (total, _) in json.loads(hoolu["dice"]).items()}
    assert totals == {"check": 11, "severity": 3, "duration": 6, "unit": 5}
    assert (hoolu["level"], hoolu["seconds"]) == (5, 4 * 3600)
    assert (hoolu["by_player"], imre["by_player"]) == ("check severity duration unit", "")


@pytest.mark.parametrize("game", ["mongoose", "gurps", "t20", "t5"])
def test_the_upgrade_counts_the_dice_that_play_counted(owner, game):
    table = Table.start(owner, game).with_crew(Kiera=7)
    table.enter(Kiera={"check": 9})
    for seed in range(30):
        moves.attempt([moves.jump, moves.add, moves.correct][seed % 3], table, seed)
    upgraded = files.restored(owner, as_version_1(files.downloaded(table)))
    Check.objects.update(stat=None)  # Version 1 did not keep it.
    assert files.downloaded(upgraded)["tables"] == files.downloaded(table)["tables"]


@pytest.mark.django_db(transaction=True)
@pytest.mark.both_databases
def test_the_migration_counts_the_same_dice_on_either_database(owner, old_file):
    files.restored(owner, old_file)
    for game in ("tne", "gurps", "t20"):
        Table.start(owner, game).with_crew(Kiera=7).enter()
    counts = Check.objects.order_by("id").values_list("dice_count", flat=True)
    expected = list(counts.all())
    call_command("migrate", "campaigns", "0001", verbosity=0)
    call_command("migrate", verbosity=0)
    assert list(counts.all()) == expected


@pytest.mark.parametrize(
    ("table", "values", "reason"),
    [
        ("checks", {"dice": "{}"}, "row 1 of its checks has dice"),
        ("checks", {"dice": "seven"}, "row 1 of its checks has dice"),
        ("checks", {"character_id": 99}, "not there"),
        ("checks", {"track": 7}, "in its checks"),
        ("character_revisions", {"dice_count": 9}, "must be from 1 to 8"),
        ("rules", {"values": "[]"}, "not a set of rules"),
    ],
)
def test_a_damaged_old_file_is_refused_with_the_reason(owner, old_file, table, values, reason):
    files.edit(old_file, table, 0, **values)
    with pytest.raises(BadFile, match=reason):
        files.restored(owner, old_file)


def test_a_file_with_another_versions_columns_is_refused(owner, old_file):
    old_file["version"] = 2
    with pytest.raises(BadFile, match="has other columns"):
        files.restored(owner, old_file)


@pytest.mark.parametrize(
    ("since", "sessions"),
    [(timedelta(minutes=5), 1), (timedelta(days=7), 2), (timedelta(days=-4000), 1)],
)
def test_a_restored_campaign_knows_when_it_was_last_played(owner, table, since, sessions):
    Campaign.objects.update(played_at=timezone.now() - since)
    copy = files.restored(owner, files.downloaded(table))
    assert copy.campaign.played_at <= timezone.now()
    copy.do(clock.advance, 60)
    assert copy.campaign.sessions.count() == sessions


def test_a_version_1_file_counts_its_game_session_from_the_restore(owner, old_file):
    table = files.restored(owner, old_file)
    table.do(clock.advance, 60)
    assert table.campaign.sessions.count() == len(files.rows(old_file, "sessions"))
