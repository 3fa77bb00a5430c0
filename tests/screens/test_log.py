import csv
import io
from datetime import timedelta

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import F

from campaigns import roster
from campaigns.actions import (
    bouts,
    campaigns,
    clock,
    corrections,
    crew,
    notes,
    outside_log,
    undo_redo,
)
from campaigns.actions.context import Note
from campaigns.actions.crew import Newcomer
from campaigns.history import reader
from campaigns.models import Campaign
from campaigns.state import visibility
from rules.dice import Roll
from tests.support.tables import Table, bout, words

HOUR = 3600


def titles(referee, table, query=""):
    """The steps of jumps that a page of the log shows, oldest first."""
    chapters = referee.get(f"{table.url}log/{query}").context["chapters"]
    return [
        f"{chapter.title}: {paragraph.title}"
        for chapter in chapters
        for paragraph in chapter.paragraphs
        if paragraph.is_step
    ][::-1]


def csv_rows(response):
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


def every_form(referee, table, query):
    """The text of the screen, the printout, the CSV and the Markdown."""
    forms = ("", "print/", "csv/", "markdown/")
    return [words(referee.get(f"{table.url}log/{form}?{query}")) for form in forms]


def test_the_pages_of_the_log_hold_every_entry_once(table, referee):
    for _ in range(23):
        table.enter(Kiera=bout(2, 5))
        table.leave(Kiera=bout(1, 5))
    pages = [titles(referee, table, f"?back={back}") for back in range(5, -1, -1)]
    assert pages[0] == []
    steps = [f"Jump {number}: {step}" for number in range(1, 24) for step in ("Entry", "Exit")]
    assert [title for page in pages for title in page] == steps


def test_a_range_of_jumps_ends_with_how_things_stood_then(table, referee):
    for _ in range(3):
        table.enter(void={"Kiera": {"check": 99}})
        table.leave(Oskar=bout(4, 5, check=10))
        table.do(clock.advance, HOUR)
    page = words(referee.get(table.url + "log/print/?copy=referee&first=2&last=2"))
    assert ["Jump 1 " in page, "Jump 2 " in page, "Jump 3 " in page] == [False, True, False]
    assert "Where we stopped 015-1105 02:00" in page
    assert "Kiera Fit END 7 · Void score 74 Oskar 4 Vomiting: DM −2, 4 h left" in page


def test_filters_by_ship_and_by_character_follow_people_as_they_move(table, referee):
    table.do(campaigns.add_ship, "Little Tern")
    table.enter()
    table.do(crew.move, [table.person("Kiera")], table.ship(1))
    table.adjust()
    table.enter(ship=1)
    table.do(bouts.impose, table.person("Oskar"), "jump", 2, HOUR)
    hers = titles(referee, table, f"?who={table.person('Kiera').uid}")
    assert hers == ["Far Horizon, jump 1: Entry", "Little Tern, jump 1: Entry"]
    assert titles(referee, table, f"?ship={table.ship(1).uid}") == ["Little Tern, jump 1: Entry"]
    terns = words(referee.get(f"{table.url}log/?ship={table.ship(1).uid}"))
    assert "Moved from Far Horizon to Little Tern: Kiera." in terns
    assert "Dizziness" not in terns


def test_a_forgotten_session_starts_by_itself_and_a_named_one_in_a_click(table, referee):
    table.enter()
    Campaign.objects.update(played_at=F("played_at") - timedelta(days=14))
    table.adjust()
    table.post(referee, "sessions/start/", name="The misjump")
    table.leave()
    sessions = {each.name: each.pk for each in table.campaign.sessions.all()}
    second = titles(referee, table, f"?session={sessions['Session 2']}")
    assert second == ["Jump 1: Mid-jump check, hour 0"]
    assert titles(referee, table, f"?session={sessions['The misjump']}") == ["Jump 1: Exit"]


def test_undoing_past_a_sessions_start_loses_no_later_event(table, referee):
    table.enter()
    table.post(referee, "sessions/start/")
    table.do(undo_redo.undo)
    table.do(clock.advance, HOUR)
    query = f"?session={table.campaign.sessions.last().pk}&copy=referee"
    rows = csv_rows(referee.get(f"{table.url}log/csv/{query}"))
    assert [row["Event"] for row in rows] == ["1 h passes"]


def test_downloads_are_the_players_copy_unless_asked_and_formulas_stay_text(table, referee):
    table.add(Newcomer("=1+1", 7), Newcomer("Drax", 7, public_name="Pell"))
    table.enter(**{"=1+1": bout(2, 5)})
    table.do(bouts.impose, table.person("Kiera"), "jump", 2, HOUR, note=Note("Poison"))
    for kind in ("csv", "markdown", "print"):
        players, own = (
            referee.get(f"{table.url}log/{kind}/{q}").text for q in ("", "?copy=referee")
        )
        assert ["Drax" in players, "Poison" in players, "Pell" in players] == [False, False, True]
        assert ["Drax" in own, "Poison" in own] == [True, True]
    rows = list(
        csv.reader(io.StringIO(referee.get(table.url + "log/csv/").content.decode("utf-8-sig")))
    )
    assert {len(row) for row in rows} == {15}
    assert [row[4:6] for row in rows if "1+1" in row[4]][0] == ["'=1+1", "2 Dizziness"]  # noqa: RUF015


def test_a_note_made_public_by_mistake_can_be_taken_back(table, referee, client):
    table.do(bouts.impose, table.person("Kiera"), "jump", 2, HOUR, note=Note("Poison", public=True))
    assert "Poison" in words(client.get(table.link + "log/"))
    table.post(referee, f"notes/{table.campaign.head}/", note="Poison")
    assert "Poison" not in words(client.get(table.link + "log/"))


def test_the_roster_downloads_reads_back_and_points_out_who_is_aboard(table, referee):
    content = referee.get(table.url + "roster/csv/").content
    read = roster.read_file("crew.csv", content, "END").recruits
    assert [(each.name, each.stat, each.extras.get("void_score")) for each in read] == [
        ("Kiera", 7, 76),
        ("Oskar", 9, 92),
    ]
    upload = SimpleUploadedFile("crew.csv", content)
    response = table.post(referee, "roster/", text="Yan, 6\nwho is this", files=[upload])
    rows = [(row.cells[0].value, row.keep, row.remark) for row in response.context["preview"].rows]
    assert rows[:3] == [
        ("Yan", True, ""),
        ("who is this", False, ""),
        ("Kiera", False, "Already aboard."),
    ]
    assert len(table.state.people) == 2


def test_a_range_of_jumps_waits_for_the_slowest_ships_exit(table, referee):
    table.do(campaigns.add_ship, "Little Tern")
    table.enter()
    for _ in range(2):
        table.enter(ship=1, hours=10)
        table.leave(ship=1)
    table.leave()
    shown = titles(referee, table, "?first=1&last=1")
    assert shown == [
        "Far Horizon, jump 1: Entry",
        "Little Tern, jump 1: Entry",
        "Little Tern, jump 1: Exit",
        "Far Horizon, jump 1: Exit",
    ]


def test_the_preview_reads_a_sleeper_a_dice_count_and_a_score(owner, referee):
    table = Table.start(owner, "t5")
    text = "Sayle, 7, low berth\nTik 1D C3 4 score 41"
    read = table.post(referee, "roster/", text=text).context["preview"].newcomers
    assert read == [
        Newcomer("Sayle", 7, exempt="low berth"),
        Newcomer("Tik", 4, dice_count=1, void_score=41),
    ]


def test_the_party_gets_lines_and_the_crowd_gets_counts(table, referee, client):
    table.add(*(Newcomer(f"Pilgrim {n}", 7, "passenger") for n in range(4)))
    table.add(Newcomer("Ashe", 7, "passenger", plot="patron"))
    table.add(Newcomer("Sleeper", 7, "passenger", exempt="low berth"))
    crowd = {"Pilgrim 0": bout(5, 0), "Pilgrim 1": bout(3, 1)}
    table.enter(Kiera=bout(2, 5), Ashe=bout(1, 1), **crowd)
    own = words(referee.get(table.url + "log/print/?copy=referee"))
    assert (
        "Kiera 2 Dizziness 5 h 8 against END 7 Ashe 1 Headache 1 h 8 against END 7 Oskar passed. "
        "2 of 4 passengers fell ill, 1 of them out of action."
    ) in own
    theirs = words(client.get(table.link + "log/print/"))
    assert "Oskar passed. 3 of 5 passengers fell ill, 1 of them out of action." in theirs
    assert "Pilgrim" not in own + theirs
    assert "Ashe" not in theirs
    assert "Pilgrim 3 ✓ Passed 3 against END 7" in words(referee.get(table.url + "log/?rolls=on"))


def test_a_result_corrected_in_a_later_session_reads_alike_in_every_form(table, referee):
    table.enter(Kiera=bout(2, 5), void={"Kiera": {"check": 99}})
    first = table.campaign.sessions.get().pk
    table.post(referee, "sessions/start/")
    passes = corrections.Correction(typed={"jump": {"check": 4}, "void": {"check": 2}})
    table.do(corrections.correct, table.recorded("Kiera"), passes)
    forms = every_form(referee, table, f"session={first}&copy=referee")
    assert not any("Dizziness" in text for text in forms)
    assert "Kiera Fit END 7 · Void score 76" in forms[1]
    assert "It had been: Dizziness for 5 h" in words(referee.get(table.url + "log/"))


def test_a_pass_corrected_during_the_next_jump_is_known_to_have_been_one(table, monkeypatch):
    table.enter()
    table.leave()
    at_the_exit = table.recorded("Kiera")
    table.enter()
    table.do(corrections.correct, at_the_exit, corrections.Correction(typed={"jump": bout(2, 5)}))
    monkeypatch.setattr(reader, "MOST_JUMPS_AT_ONCE", 1)
    [result] = next(entry.outcomes for entry in table.entries() if entry.kind == "exit")
    assert result.level == 2
    assert result.replaced.outcome == "success"


def test_a_sessions_first_recovery_is_filed_under_it_and_players_see_no_session(table, referee):
    table.enter(Kiera=bout(2, 5))
    table.post(referee, "sessions/start/", name="The misjump")
    table.leave()
    own = csv_rows(referee.get(table.url + "log/csv/?copy=referee"))
    assert [row["Session"] for row in own if row["Event"] == "Recovered"] == ["The misjump"]
    assert list(own[0])[-2:] == ["Details", "Session"]
    assert not any("misjump" in text for text in every_form(referee, table, "copy=players")[1:])


def test_the_markdown_has_a_bouts_dice_and_where_we_stopped(table, referee):
    table.enter(Kiera=bout(2, 5))
    text = referee.get(table.url + "log/markdown/").text
    dice = "8 against END 7; severity die typed 2; length (typed 7 − 2) × 1 h"
    assert f"- Kiera: Dizziness, 5 h ({dice}" in text
    assert "- Kiera: Dizziness (DM −1), 5 h left. Void score 76." in text.split("we stopped")[1]


def test_someone_who_left_long_ago_still_has_a_log(table, referee):
    table.enter(Kiera=bout(2, 5))
    table.leave()
    table.do(crew.move, [table.person("Kiera")], None)
    for _ in range(11):
        table.enter()
        table.leave()
    hers = titles(referee, table, f"?who={table.person('Kiera').uid}")
    assert hers == ["Jump 1: Entry", "Jump 1: Exit"]


def test_a_range_of_jumps_leaves_out_another_ships_recoveries(table, referee):
    table.do(campaigns.add_ship, "Little Tern")
    table.do(crew.move, [table.person("Oskar")], table.ship(1))
    table.enter()
    table.leave()
    table.enter(ship=1, hours=500, Oskar=bout(2, 5, check=10))
    table.enter(Kiera=bout(2, 5))
    table.leave()
    page = words(referee.get(table.url + "log/?first=2&last=2&rolls=on"))
    assert "05:00 Aboard Far Horizon. Kiera recovered." in page
    assert "Oskar recovered" not in page


def test_the_log_of_someone_hidden_is_gone_for_players(table, client):
    url = f"{table.link}log/?who={table.person('Kiera').uid}"
    assert client.get(url).status_code == 200
    table.do(outside_log.edit_identity, table.person("Kiera"), hidden=True)
    assert client.get(url).status_code == 404


def told(table, look=visibility.for_referee):
    return [(entry.note or entry.kind, entry.time) for entry in table.entries(look)][2:]


def test_a_note_keeps_its_place_and_stands_at_the_present_while_its_event_is_undone(table):
    table.enter()
    table.do(clock.advance, HOUR)
    table.do(notes.add, Note("The hijack begins"))
    table.do(clock.advance, HOUR)
    before = told(table)
    assert before[1:] == [("clock", HOUR), ("The hijack begins", HOUR), ("clock", 2 * HOUR)]
    table.do(undo_redo.undo)
    table.do(undo_redo.undo)
    assert told(table) == [("entry", 0), ("The hijack begins", 0)]
    table.do(undo_redo.redo)
    table.do(undo_redo.redo)
    assert told(table) == before


def test_players_get_only_public_notes_and_those_only_after_reveal(table):
    table.do(notes.add, Note("Private"))
    table.do(notes.add, Note("Before", public=True))
    table.hold()
    table.enter()
    table.do(notes.add, Note("After", public=True))
    assert told(table, visibility.for_players) == [("Before", 0)]
    table.reveal()
    assert told(table, visibility.for_players) == [("Before", 0), ("entry", 0), ("After", 0)]


def test_a_note_between_two_sessions_belongs_to_the_one_it_was_written_in(table, referee):
    table.enter()
    table.do(notes.add, Note("Cliffhanger"))
    table.post(referee, "sessions/start/")
    table.do(notes.add, Note("Previously"))
    first, second = table.campaign.sessions.order_by("id")
    for _ in range(2):
        for text in every_form(referee, table, f"session={first.pk}&copy=referee"):
            assert ["Cliffhanger" in text, "Previously" in text] == [True, False]
        for text in every_form(referee, table, f"session={second.pk}&copy=referee"):
            assert ["Cliffhanger" in text, "Previously" in text] == [False, True]
        table.adjust()


def test_a_bout_of_no_length_is_not_out_of_action(table, referee):
    table.enter(Kiera=bout(6, 0))
    chapter = referee.get(table.url + "log/").context["chapters"][0]
    line = chapter.paragraphs[0].lines[0]
    assert (line.label, line.length, line.tone) == ("Unconscious", "a moment", "mild")


def test_the_log_is_read_only_as_far_as_it_is_used(
    table, monkeypatch, django_assert_max_num_queries
):
    monkeypatch.setattr(reader, "MOST_JUMPS_AT_ONCE", 1)
    for _ in range(12):
        table.enter()
        table.leave()
    whole = reader.Selection(table.campaign.pk, table.campaign.head)
    sections = reader.sections(visibility.for_referee(table.campaign), whole)
    with django_assert_max_num_queries(20):
        next(sections)
    assert [section.jump.jump for section in sections] == list(range(1, 13))


def test_the_csv_tells_a_typed_total_from_a_rolled_one(table, referee):
    table.enter(
        Kiera=bout(2, 5), Oskar={"check": Roll(5, (1, 4))}, void={"Oskar": {"check": Roll(9, (9,))}}
    )
    content = referee.get(table.url + "log/csv/").getvalue().decode("utf-8-sig")
    results = [row for row in csv.DictReader(io.StringIO(content)) if row["Dice"]]
    assert [(row["Name"], row["Dice"]) for row in results] == [
        ("Kiera", "typed 8"),
        ("Kiera", "typed 1"),
        ("Oskar", "1+4 = 5"),
        ("Oskar", "9"),
    ]
    assert results[0]["Bout dice"] == (
        "severity die typed 2; length (typed 7 − 2) × 1 h, for a typed 5 on the last die"
    )
