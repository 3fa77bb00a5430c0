"""Screens that must agree when a game is untidy: two ships, corrections, house rules."""

import re

from campaigns.actions import (
    bouts,
    campaigns,
    clock,
    corrections,
    crew,
    jumps,
    notes,
    routes,
    scores,
    undo_redo,
)
from campaigns.actions.context import NO_NOTE, Note
from rules.calendars import HOUR
from tests.support import board, lines
from tests.support.tables import Table, bout, words

VOID_SICK = {"check": 99, "severity": 9, "duration": 2}


def row_of(table, referee, name, ship=0):
    page = referee.get(f"{table.url}?ship={table.ship(ship).uid}").text
    return board.rows(page)[table.person(name).uid].text


def news(table, referee):
    return board.news(referee.get(table.url).text)


def test_a_note_written_under_a_hold_is_not_published_by_undoing_the_check(table, client):
    table.hold()
    table.enter()
    table.do(notes.add, Note("Kiera collapses", public=True))
    table.do(undo_redo.undo)
    assert "collapses" not in words(client.get(table.link + "log/"))
    table.do(notes.add, Note("A knock", public=True))
    table.enter()
    table.reveal()
    log = words(client.get(table.link + "log/"))
    assert "collapses" not in log
    assert "A knock" in log


def test_a_public_note_that_is_rewritten_under_a_hold_waits_for_reveal(table, client):
    table.do(notes.add, Note("A knock", public=True))
    table.hold()
    table.do(notes.edit, table.campaign.notes.get(), Note("Kiera collapses", public=True))
    assert "collapses" not in words(client.get(table.link + "log/"))
    table.reveal()
    assert "collapses" in words(client.get(table.link + "log/"))


def test_a_row_does_not_add_up_two_ships_void_checks(table, referee):
    table.do(campaigns.add_ship, "Little Tern")
    table.enter(void={"Kiera": VOID_SICK})
    assert "▼1" in row_of(table, referee, "Kiera")
    table.do(crew.move, [table.person("Kiera")], table.ship(1))
    table.enter(ship=1, hours=10, void={"Kiera": VOID_SICK})
    table.do(crew.move, [table.person("Kiera")], table.ship())
    assert "▼" not in row_of(table, referee, "Kiera")


def test_every_roll_tells_each_recovery_with_its_ship_and_its_time(table, referee):
    table.with_crew(Ilse=7).do(campaigns.add_ship, "Little Tern")
    table.enter(Kiera=bout(2, 3), Oskar=bout(2, 5, check=10), Ilse=bout(2, 4))
    table.do(crew.move, [table.person("Ilse")], table.ship(1))
    table.do(clock.advance, 24 * HOUR)
    assert "recovered" not in words(referee.get(table.url + "log/"))
    log = words(referee.get(table.url + "log/?rolls=on"))
    assert "03:00 Aboard Far Horizon. Kiera recovered." in log
    assert "04:00 Aboard Little Tern. Ilse recovered." in log
    assert "05:00 Aboard Far Horizon. Oskar recovered." in log


def test_overlapping_void_effects_are_one_spell(table, referee):
    table.enter(void={"Kiera": VOID_SICK})
    table.do(clock.advance, HOUR)
    table.do(bouts.impose, table.person("Kiera"), "void", 5, 4 * HOUR)
    table.do(clock.advance, 9 * HOUR)
    assert "was Void-sick for 5 h" in row_of(table, referee, "Kiera")


def test_a_failure_of_no_length_is_not_told_as_a_recovery(table, referee):
    table.enter(Kiera=bout(2, 5))
    table.do(clock.advance, HOUR)
    table.adjust(Kiera=bout(2, 0))
    told = " ".join(news(table, referee))
    assert re.search(lines.turn("cured", "Kiera"), told)
    asides = board.for_your_eyes(referee.get(table.url).text)
    assert "replaces the 4 h that were left. It is over at once." in asides
    assert "recover" not in told


def test_a_corrected_stat_is_in_the_log_and_announces_no_old_news(table, referee):
    table.enter(Kiera={"check": 12})
    story = news(table, referee)
    table.do(corrections.correct, table.recorded("Kiera"), corrections.Correction(8))
    assert news(table, referee) == story
    log = words(referee.get(table.url + "log/"))
    assert "Change of result, jump 1 entry" in log
    assert "END 7 → 8" in log


def test_a_recap_counts_adjustments_to_a_score(table, client):
    table.enter(void={"Kiera": VOID_SICK})
    assert "Void score fell to 75" in words(client.get(table.link + "log/print/"))
    table.do(scores.adjust, table.person("Kiera"), 60, NO_NOTE)
    assert "Void score fell to 60" in words(client.get(table.link + "log/print/"))
    table.do(scores.adjust, table.person("Kiera"), 90, NO_NOTE)
    assert "fell to" not in words(client.get(table.link + "log/print/"))


def test_someone_sick_in_a_low_berth_is_said_to_be_there(table, referee, client):
    table.enter(Kiera=bout(2, 5))
    table.do(crew.set_exemption, [table.person("Kiera")], "low berth")
    assert "in a low berth" in row_of(table, referee, "Kiera")
    for page in ("", f"crew/{table.person('Kiera').uid}/"):
        assert "Player character, in a low berth" in words(client.get(table.link + page))
    assert "5 h left Low berth" in words(client.get(table.link + "log/print/"))


def test_an_exit_with_no_check_leaves_the_entry_on_show(owner, referee, client):
    table = Table.start(owner, checks_at="entry").with_crew(Kiera=7)
    table.do(jumps.execute_and_arrive, table.ship(), table_input=table.sheet(Kiera=bout(2, 5)))
    assert "8 v END 7" in row_of(table, referee, "Kiera")
    assert "Entry 8 Failed" in words(client.get(table.link))
    assert "Entry 8 v END 7" in client.get(table.link + "log/chat/?check=last").context["text"]


def test_a_players_card_keeps_the_entry_after_the_exit(table, client):
    table.enter(Kiera=bout(2, 5))
    table.leave()
    assert "Entry 8 Failed: Dizziness for 5 h" in words(client.get(table.link))


def test_a_career_says_that_someone_left_in_mid_jump(table, referee):
    table.enter()
    table.do(crew.move, [table.person("Kiera")], None)
    page = words(referee.get(f"{table.url}crew/{table.person('Kiera').uid}/"))
    assert "After leaving in the middle of jump 1" in page


def squadron(table):
    table.do(campaigns.add_ship, "Little Tern")
    table.do(crew.move, [table.person("Oskar")], table.ship(1))
    table.do(routes.plan, table.ship(), ["Efate", "Alell"])
    table.join(0, 1)
    table.do(jumps.execute_and_arrive, table.ship())


def test_a_squadron_follows_its_route_from_any_ships_tab(table, referee):
    squadron(table)
    assert 'placeholder="Alell"' in referee.get(f"{table.url}?ship={table.ship(1).uid}").text
    table.do(jumps.execute_and_arrive, table.ship(1))
    assert [table.ship(n).last.destination for n in (0, 1)] == ["Alell", "Alell"]
    assert table.state.ports_ahead(table.ship()) == []


def test_after_a_squadrons_jump_the_leader_is_in_view_and_the_check_is_told_once(table, referee):
    squadron(table)
    assert "<h1>Far Horizon’s squadron</h1>" in referee.get(table.url).text
    assert sum("Out, at " in item for item in news(table, referee)) == 1


def test_a_summary_counts_a_squadrons_jump_once(table, client):
    squadron(table)
    assert "One jump, to Efate." in words(client.get(table.link + "log/print/"))
