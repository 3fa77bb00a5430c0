import csv
import io
from datetime import timedelta

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import F

from campaigns import roster
from campaigns.actions import bouts, campaigns, clock, crew, history
from campaigns.actions.context import Note
from campaigns.actions.crew import Newcomer
from campaigns.models import Campaign
from tests.support.tables import Table, bout, words

HOUR = 3600


def titles(referee, table, query=""):
    return [
        entry.title.split(":")[0]
        for entry in referee.get(f"{table.url}log/{query}").context["entries"]
    ]


def test_the_pages_of_the_log_hold_every_entry_once(table, referee):
    for _ in range(23):
        table.enter(Kiera=bout(2, 5))
        table.leave(Kiera=bout(1, 5))
    pages = [titles(referee, table, f"?back={back}") for back in (3, 2, 1, 0)]
    assert pages[0] == []
    assert [title for page in pages for title in page] == [
        e.title.split(":")[0] for e in table.entries()
    ]


def test_a_range_of_jumps_ends_with_how_things_stood_then(table, referee):
    for _ in range(3):
        table.enter(void={"Kiera": {"check": 99}})
        table.leave(Oskar=bout(4, 5, check=10))
        table.do(clock.advance, HOUR)
    page = words(referee.get(table.url + "log/print/?copy=referee&first=2&last=2"))
    assert ["Jump 1 " in page, "Jump 2 entry" in page, "Jump 3 " in page] == [False, True, False]
    assert "Where we stopped: 015-1105 02:00" in page
    assert "Kiera END 7 74 Well. Oskar END 9 92 4 Vomiting until 015-1105 06:00" in page


def test_filters_by_ship_and_by_character_follow_people_as_they_move(table, referee):
    table.do(campaigns.add_ship, "Little Tern")
    table.enter()
    table.do(crew.move, [table.person("Kiera")], table.ship(1))
    table.adjust()
    table.enter(ship=1)
    table.do(bouts.impose, table.person("Oskar"), "jump", 2, HOUR)
    hers = titles(referee, table, f"?who={table.person('Kiera').uid}")
    assert hers[2:] == ["Far Horizon, jump 1 entry", "Crew", "Little Tern, jump 1 entry"]
    terns = titles(referee, table, f"?ship={table.ship(1).uid}")
    assert terns[1:] == ["Little Tern", "Crew", "Little Tern, jump 1 entry"]


def test_a_forgotten_session_starts_by_itself_and_a_named_one_in_a_click(table, referee):
    table.enter()
    Campaign.objects.update(played_at=F("played_at") - timedelta(days=14))
    table.adjust()
    table.post(referee, "sessions/start/", name="The misjump")
    table.leave()
    sessions = {each.name: each.pk for each in table.campaign.sessions.all()}
    assert titles(referee, table, f"?session={sessions['Session 2']}") == ["Jump 1 adjustment"]
    assert titles(referee, table, f"?session={sessions['The misjump']}") == ["Jump 1 exit"]


def test_undoing_past_a_sessions_start_loses_no_later_event(table, referee):
    table.enter()
    table.post(referee, "sessions/start/")
    table.do(history.undo)
    table.do(clock.advance, HOUR)
    assert titles(referee, table, f"?session={table.campaign.sessions.last().pk}") == ["+1 h"]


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
    assert [(each.name, each.stat, each.void_score) for each in read] == [
        ("Kiera", 7, 76),
        ("Oskar", 9, 92),
    ]
    upload = SimpleUploadedFile("crew.csv", content)
    response = table.post(referee, "roster/", text="Yan, 6\nwho is this", files=[upload])
    rows = [(row.cells[0].value, row.keep, row.remark) for row in response.context["preview"].rows]
    assert rows[:2] == [("Yan", True, ""), ("Kiera", False, "Already aboard.")]
    assert "who is this" in words(response)
    assert len(table.state.people) == 2


def test_a_range_of_jumps_waits_for_the_slowest_ships_exit(table, referee):
    table.do(campaigns.add_ship, "Little Tern")
    table.enter()
    for _ in range(2):
        table.enter(ship=1, hours=10)
        table.leave(ship=1)
    table.leave()
    shown = titles(referee, table, "?first=1&last=1")
    assert ["Far Horizon, jump 1 exit" in shown, "Little Tern, jump 2 entry" in shown] == [
        True,
        False,
    ]


def test_the_preview_reads_a_sleeper_a_dice_count_and_a_score(owner, referee):
    table = Table.start(owner, "t5")
    text = "Sayle, 7, low berth\nTik 1D C3 4 score 41"
    read = table.post(referee, "roster/", text=text).context["preview"].newcomers
    assert read == [
        Newcomer("Sayle", 7, exempt="low berth"),
        Newcomer("Tik", 4, dice_count=1, void_score=41),
    ]
