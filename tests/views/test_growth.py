"""Pages read what they show, however much history lies behind it."""

import re
from contextlib import contextmanager
from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaigns.actions import (
    bouts,
    campaigns,
    clock,
    corrections,
    crew,
    deletion,
    jumps,
    notes,
    outside_log,
    undo_redo,
)
from campaigns.actions.context import Note
from campaigns.actions.crew import Newcomer
from campaigns.actions.port_call import may_leave, port_call
from campaigns.actions.recorded_check import RecordedCheck
from campaigns.actions.skip_ahead import skip_ahead
from campaigns.campaign_file import restore, restore_campaign
from campaigns.history import rows
from campaigns.history.skip import Skip
from campaigns.models import Bout, Campaign, Character, Check, Event
from campaigns.screens import crew as crew_screen
from campaigns.screens.phone import pushed_page
from campaigns.state import CampaignState, spans
from campaigns.state.people import People
from campaigns.state.setup import Setup
from campaigns.state.visibility import for_referee
from tests.support import moves
from tests.support.exports import export_campaign
from tests.support.seeds import seeds
from tests.support.tables import Table, bout, words

HOUR = 3600


def call_at_ports(table, count):
    for _ in range(count):
        table.enter()
        table.leave()
        table.do(port_call, table.ship(), HOUR, may_leave(table.state, table.ship()), 10)


@contextmanager
def watching(monkeypatch, owner, name):
    """Yields a list, which gains the length of each thing that a function returns."""
    sizes = []
    original = getattr(owner, name)

    def watched(*args, **options):
        found = original(*args, **options)
        sizes.append(len(found))
        return found

    with monkeypatch.context() as patch:
        patch.setattr(owner, name, watched)
        yield sizes


def test_everyday_pages_leave_most_former_passengers_unread(owner, table, referee, monkeypatch):
    call_at_ports(table, 30)
    restored = Table(restore_campaign(owner, export_campaign(table.campaign)), 0)
    for each in (table, restored):
        each.forget_what_is_cached()
        with watching(monkeypatch, People, "_with_scores") as people_read:
            for url in (each.url, each.url + "log/", each.link, each.link + "log/"):
                assert referee.get(url).status_code == 200
        assert 12 <= sum(people_read) < 200
        assert len(each.state.people) == 302


@seeds(8)
@pytest.mark.slow
def test_nobody_current_is_passed_over_at_any_event(owner, seed):
    table = moves.generated(owner, seed)
    for head in table.campaign.events.values_list("id", flat=True):
        everyone = CampaignState(table.campaign.pk, head).people.values()
        expected = [person for person in everyone if not person.is_former_passenger]
        assert list(CampaignState(table.campaign.pk, head).people.current.values()) == expected
    assert (
        table.state.people.current
        == CampaignState(table.campaign.pk, table.campaign.head).people.current
    )


def test_a_former_passenger_can_return_by_undo_by_a_move_or_as_a_player_character(table):
    table.with_crew("passenger", Pell=6, Ansa=6)
    table.do(crew.move, [table.person("Pell"), table.person("Ansa")], None)
    assert Character.objects.exclude(ashore_since=None).count() == 2

    def current():
        return [person.name for person in table.state.people.current.values()]

    table.do(undo_redo.undo)
    assert current() == ["Kiera", "Oskar", "Pell", "Ansa"]
    table.do(undo_redo.redo)
    assert current() == ["Kiera", "Oskar"]
    table.do(crew.move, [table.person("Pell")], table.ship())
    table.do(outside_log.edit_identity, table.person("Ansa"), kind="pc")
    assert current() == ["Kiera", "Oskar", "Pell", "Ansa"]


def test_phones_hear_when_a_former_passenger_is_hidden_but_not_of_their_secrets(table, client):
    table.with_crew("passenger", Pell=6)
    call_at_ports(table, 3)
    pell = table.person("Pell")
    assert "Disembarked" in words(client.get(f"{table.link}log/?who={pell.uid}"))

    def digest_after(**changes):
        table.do(outside_log.edit_identity, pell, **changes)
        return pushed_page.front(table.campaign).digest

    before = pushed_page.front(table.campaign).digest
    assert digest_after(plot="antagonist", name="Count Pell", public_name="Pell") == before
    hidden = digest_after(hidden=True)
    assert hidden != before
    assert digest_after(public_name="Nobody") == hidden
    assert client.get(f"{table.link}log/?who={pell.uid}").status_code == 404


def test_the_digest_tells_who_is_aboard_even_if_the_last_jump_is_alike(table):
    digests = []
    for name in ("Ansa", "Zeno"):
        table.with_crew("passenger", **{name: 6})
        table.enter()
        digests.append(pushed_page.front(table.campaign).digest)
        table.do(undo_redo.undo)
        table.do(undo_redo.undo)
    assert digests[0] != digests[1]


def test_a_former_passengers_page_does_not_change_without_waking_phones(table, client):
    table.with_crew("passenger", Pell=6)
    table.do(crew.move, [table.person("Pell")], None)
    url = f"{table.link}crew/{table.person('Pell').uid}/"
    before = client.get(url).text
    table.do(crew.set_exemption, [table.person("Pell")], "away")
    assert client.get(url).text == before


def test_a_printout_that_opens_with_a_long_fight_is_dated_from_its_start(table, referee):
    table.do(lambda context: context.start_session("Fight"))
    for _ in range(30):
        table.do(clock.advance, 24 * HOUR)
    url = f"{table.url}log/print/?copy=referee&session={table.campaign.sessions.last().pk}"
    assert "002-1105 00:00 to 031-1105" in words(referee.get(url))


def test_a_lost_ship_does_not_make_every_bout_since_recent(table, referee):
    table.do(campaigns.add_ship, "Little Tern")
    table.do(crew.move, [table.person("Oskar")], table.ship(1))
    table.enter(ship=1, hours=900_000, Oskar=bout(2, 5, check=10))
    table.do(crew.generate_passengers, table.ship(), 30)
    table.do(skip_ahead, table.ship(), 20, 200 * HOUR)
    table.do(clock.advance, 200 * HOUR)
    assert table.state.recent_from == table.ship().last.start
    lost = words(referee.get(f"{table.url}?ship={table.ship(1).uid}"))
    assert "was dizzy for 5 h" in lost


def test_a_new_ships_tab_reads_none_of_the_jumps_before_it(table, referee, monkeypatch):
    table.do(crew.generate_passengers, table.ship(), 30)
    table.do(skip_ahead, table.ship(), 20, 200 * HOUR)
    table.do(campaigns.add_ship, "Little Tern")
    with watching(monkeypatch, rows, "check_records") as checks_read:
        page = words(referee.get(f"{table.url}?ship={table.ship(1).uid}"))
    assert "What happens will be told here." in page
    assert sum(checks_read) == 0


def test_a_fleet_folds_on_a_phone_and_any_ship_of_it_opens(table, client):
    for number in range(1, 6):
        table.do(campaigns.add_ship, f"Escort {number}")
        table.do(crew.generate_passengers, table.ship(number), 10 + number)
    table.do(crew.move, [table.person("Oskar")], table.ship(5))
    table.enter(ship=2)
    front = words(client.get(table.link))
    assert "4 other ships 1 in jump" in front
    assert re.findall(r"Escort \d", front) == ["Escort 5", "Escort 5"]
    listed = client.get(table.link + "?place=fleet&open=").text
    link = re.search(r'href="([^"#]+)#[^"]+"><span>Escort 2', listed)[1].replace("&amp;", "&")
    assert "12 passengers" in words(client.get(link))


def test_a_long_fight_is_read_as_one_move_with_its_notes_and_recoveries_in_place(table, referee):
    table.enter(Kiera={**bout(2, 3), "unit": 3})  # For 3 minutes.
    for press in range(1, 101):
        table.do(clock.advance, 6)
        if press == 50:
            table.do(notes.add, Note("The hatch gives way"))
    entries = table.entries(every_roll=True)
    told = [(entry.title, entry.time) for entry in entries[3:]]
    nine_moves = ["6 s passes"] * 9
    titles = ["Recovered", "4 min 6 s passes", *nine_moves, "Note", "4 min 6 s passes", *nine_moves]
    assert [title for title, _ in told] == titles
    assert [told[n][1] for n in (0, 1, 11, 12)] == [180, 246, 300, 546]
    assert "Into jump" in words(referee.get(table.url))
    assert referee.get(table.url + "log/csv/?copy=referee").text.count("6 s passes") == 100


def test_a_long_career_prints_every_jump_once(table, referee):
    table.do(skip_ahead, table.ship(), 112, HOUR)
    page = referee.get(f"{table.url}crew/{table.person('Kiera').uid}/print/").getvalue().decode()
    assert re.findall(r'id="jump-\w+-(\d+)"', page) == [str(n) for n in range(112, 0, -1)]
    assert page.count('id="account"') == 1


def test_a_crowds_every_roll_prints_in_parts_with_nobody_lost(table, referee):
    table.do(crew.generate_passengers, table.ship(), 248)
    table.enter()
    page = referee.get(table.url + "log/print/?copy=referee&rolls=on").getvalue().decode()
    assert page.count('class="result-what"') == 500
    assert page.count('class="chapter-title"') == 1


def test_a_restore_that_fails_part_way_is_never_seen_and_leaves_nothing(
    owner, table, referee, monkeypatch
):
    table.enter()
    content = export_campaign(table.campaign)
    checks = Check.objects.count()

    def fail(*_):
        assert Check.objects.count() == 2 * checks
        assert referee.get("/").text.count('<li id="campaign-') == 1
        raise KeyboardInterrupt

    monkeypatch.setattr(restore, "_link_events", fail)
    with pytest.raises(KeyboardInterrupt):
        restore_campaign(owner, content)
    assert (Campaign.objects.count(), Check.objects.count()) == (1, checks)


def test_leftovers_go_but_not_a_restore_that_is_under_way(owner, table, monkeypatch):
    monkeypatch.setattr(deletion, "MOST_EVENTS_AT_ONCE", 2)
    half_deleted = Table.start(owner).with_crew(Yan=7)
    call_at_ports(half_deleted, 3)
    Campaign.objects.filter(pk=half_deleted.campaign.pk).update(head=0, played_at=None)
    restoring = Campaign.objects.create(owner=owner, name="Arriving", played_at=timezone.now())
    deletion.delete_leftovers()
    assert set(Campaign.objects.all()) == {table.campaign, restoring}
    assert set(Event.objects.all()) == set(table.campaign.events.all())


@pytest.mark.parametrize("passengers", [13, 498])
def test_a_jump_and_its_dashboard_ask_little(table, referee, passengers):
    table.do(crew.generate_passengers, table.ship(), passengers)
    table.do(jumps.execute_and_arrive, table.ship())
    data = {"version": table.campaign.version, "step": "execute"}
    referee.get(table.url)
    with CaptureQueriesContext(connection) as captured:
        referee.post(table.url + "jump/", data, headers={"HX-Request": "true"})
    assert table.state.next_exit
    reads = [query for query in captured if query["sql"].startswith("SELECT")]
    reads = [query for query in reads if "pg_notify" not in query["sql"]]
    assert len(reads) <= 14  # The last is for a line of plot, if there is one.


def test_crew_work_reads_few_former_passengers_in_full(table, referee, monkeypatch):
    call_at_ports(table, 30)
    former = next(each for each in table.state.people.values() if each.is_former_passenger)
    table.forget_what_is_cached()
    with watching(monkeypatch, People, "_with_scores") as people_read:
        assert "Disembarked 290" in words(referee.get(table.url + "crew/"))
        change = {"version": table.campaign.version, "who": former.uid, "change": "archive"}
        assert referee.post(table.url + "crew/change/", change).status_code == 302
        table.campaign.refresh_from_db()
        preview = referee.post(table.url + "roster/", {"text": f"{former.name}, 7"})
        assert "archive" in words(preview)
        table.do(campaigns.change_rules, replace(table.state.rules, void_floor=20))
    assert max(people_read) <= crew_screen.PAGE_SIZE


def test_crew_reads_the_disembarked_only_for_their_tab_or_a_search(table, referee, monkeypatch):
    call_at_ports(table, 10)
    former = next(each for each in table.state.people.values() if each.disembarked)
    table.forget_what_is_cached()
    with watching(monkeypatch, Setup, "read") as people_read:
        first = words(referee.get(table.url + "crew/"))
    assert max(people_read) == 12
    assert "All but disembarked 12 Far Horizon 12 Ashore 0 Disembarked 90" in first
    assert former.name not in first
    found = referee.get(table.url + "crew/", {"q": former.name})
    assert "Everyone 102" in words(found)
    assert f"Actions for {former.name}" in found.text
    assert "90 people" in words(referee.get(table.url + "crew/?place=disembarked"))


def test_a_log_leaves_the_bouts_of_a_crowds_skip_unread(table, referee, monkeypatch):
    table.do(crew.generate_passengers, table.ship(), 60)
    table.do(skip_ahead, table.ship(), 40, 120 * HOUR)
    bouts_read = []
    read = spans.read

    def counted(*args):
        found = read(*args)
        bouts_read.append(sum(map(len, found.values())))
        return found

    monkeypatch.setattr(spans, "read", counted)
    for url in (table.url + "log/", table.link + "log/"):
        bouts_read.clear()
        assert "made 40 jumps" in words(referee.get(url))
        assert 0 < sum(bouts_read) < Bout.objects.count() / 4


def remove_check(context, person, event):
    corrections.remove(context, RecordedCheck(context.state, event, person))


@pytest.mark.parametrize("hours_in_port", [0, 120])
def test_a_skip_tells_the_same_of_someone_in_a_crowd_as_by_name(table, hours_in_port):
    table.do(crew.generate_passengers, table.ship(), 40)
    table.do(skip_ahead, table.ship(), 6, hours_in_port * HOUR)
    skip = table.campaign.events.get(kind=Event.Kind.SKIP).pk
    passengers = may_leave(table.state, table.ship())
    for person in passengers[:10]:
        table.do(bouts.impose, person, "jump", 1, HOUR)
    last_check = table.state.crew_checks(table.ship())[-1]
    for person in passengers[10:25]:
        table.do(remove_check, person, last_check)

    def told():
        named, crowds = Skip(for_referee(table.campaign), skip).table()
        rows = named + [row for crowd in crowds for row in crowd.members]
        return {row.person.id: row.bouts for row in rows}, crowds

    in_a_crowd, crowds = told()
    assert crowds[0].bouts > 40
    table.do(outside_log.edit_identities, passengers, starred=True)
    assert told() == (in_a_crowd, [])


def test_counting_failures_at_the_floor_is_not_quadratic(owner, referee):
    if connection.vendor != "sqlite":
        pytest.skip("It counts SQLite's steps.")
    table = Table.start(owner, "starfrontiers")
    table.add(Newcomer("Tam", 40, "pc", void_score=1))

    def steps_after(jumps_more):
        table.do(skip_ahead, table.ship(), jumps_more, 0)
        for _ in range(9):  # A page of single jumps, so that the skip is not on it.
            table.do(jumps.execute, table.ship())
        steps = []
        connection.connection.set_progress_handler(lambda: steps.append(1), 100)
        try:
            assert referee.get(f"{table.url}crew/{table.person('Tam').uid}/").status_code == 200
        finally:
            connection.connection.set_progress_handler(None, 0)
        return len(steps)

    young = steps_after(40)
    assert steps_after(90) < 3.5 * young  # The career is three times as long.
