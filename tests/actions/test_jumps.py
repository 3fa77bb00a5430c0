from dataclasses import replace

import pytest

from campaigns import limits
from campaigns.actions import campaigns, clock, crew, jumps, misjump, undo_redo
from campaigns.actions.context import Refused
from campaigns.actions.crew import Newcomer
from campaigns.models import Check
from tests.support.tables import Table, bout

HOUR = 3600


def test_a_bout_ends_at_its_last_second(table):
    table.enter(Kiera=bout(4, 2))
    table.do(clock.advance, 2 * HOUR - 1)
    assert table.sickness("Kiera") == (4, 1)
    table.do(clock.advance, 1)
    assert table.sickness("Kiera") is None


def test_a_bout_that_ends_at_the_second_of_a_check_does_not_escalate(table):
    table.enter(hours=2, Kiera=bout(4, 2))
    table.leave(Kiera=bout(1, 1))
    assert table.sickness("Kiera") == (1, HOUR)


def test_failing_in_a_coma_ends_it_and_the_coma_does_not_return(table):
    table.enter(Kiera={"check": 12})
    table.adjust(Kiera={"check": 9, "duration": 4, "unit": 2})
    assert table.sickness("Kiera") == (6, 20)
    for _ in range(3):
        table.do(clock.advance, 20 * HOUR)
        assert table.sickness("Kiera") is None


def test_a_pass_changes_nothing_and_a_critical_success_cures(table):
    table.enter(Kiera=bout(2, 5))
    table.adjust(Kiera={"check": 7})
    assert table.sickness("Kiera") == (2, 5 * HOUR)
    table.adjust(Kiera={"check": 2})
    assert table.sickness("Kiera") is None


def test_a_bout_follows_its_person_to_another_ship_and_escalates_there(table):
    table.do(campaigns.add_ship, "Little Tern")
    table.enter(Kiera=bout(2, 5), void={"Kiera": {"check": 99}})
    table.do(crew.move, [table.person("Kiera")], table.ship(1))
    table.enter(ship=1, Kiera=bout(6, 1))
    kiera = table.person("Kiera")
    assert (table.sickness("Kiera"), kiera.score, kiera.void_checks) == ((3, HOUR), 75, 2)


def test_the_void_check_is_made_once_a_jump(table):
    table.enter()
    table.adjust()
    table.leave()
    theirs = Check.objects.filter(character=table.person("Kiera").id)
    assert sorted(check.track for check in theirs) == ["jump", "jump", "jump", "void"]


@pytest.mark.parametrize(("at", "checks"), [("both", 4), ("entry", 2), ("exit", 2)])
def test_house_rule_check_at_one_end_only(owner, at, checks):
    table = Table.start(owner, checks_at=at).with_crew(Kiera=7, Oskar=9)
    table.do(jumps.execute_and_arrive, table.ship())
    assert Check.objects.filter(track="jump").count() == checks
    assert Check.objects.filter(track="void").count() == 2


def test_overlapping_void_effects_do_not_add_and_each_runs_its_own_time(owner):
    table = Table.start(owner, "starfrontiers").with_crew(Yan=45)
    table.enter(hours=1, void={"Yan": {"check": 99, "severity": 10, "duration": 6}})
    table.enter(hours=1, void={"Yan": {"check": 99, "severity": 25, "duration": 1}})
    assert table.sickness("Yan", "void") == (25, HOUR)
    table.do(clock.advance, HOUR)
    assert table.sickness("Yan", "void") == (10, 4 * HOUR)


def test_a_void_leg_is_one_step_that_remembers_its_length_and_place(owner):
    table = Table.start(owner, "starfrontiers").with_crew(Yan=45)
    table.do(jumps.execute, table.ship(), jumps.Course("Prenglar", "Cassidine", 7 * HOUR))
    table.do(jumps.execute, table.ship())
    leg = table.ship().last
    assert (leg.number, leg.origin, leg.under_way) == (2, "Cassidine", False)
    assert table.state.clock == 14 * HOUR


def test_the_clock_stops_at_the_earliest_exit_on_any_ship(table):
    table.do(campaigns.add_ship, "Little Tern")
    table.enter(ship=1, hours=10)
    table.do(jumps.execute_and_arrive, table.ship())
    assert (table.state.clock, bool(table.ship().under_way)) == (10 * HOUR, True)
    with pytest.raises(Refused, match="Little Tern is due"):
        table.do(clock.advance, 1)
    table.leave(ship=1)
    table.leave()
    assert table.state.clock == 168 * HOUR


def test_a_whole_jump_is_one_undo(table):
    table.do(jumps.execute_and_arrive, table.ship())
    table.do(undo_redo.undo)
    assert (table.ship().last, table.state.clock) == (None, 0)


def test_a_new_action_ends_redo_and_reuses_no_sequence_number(table):
    table.enter()
    undone = table.campaign.head
    table.do(undo_redo.undo)
    table.do(clock.advance, 6)
    assert table.campaign.head > undone
    with pytest.raises(Refused):
        table.do(undo_redo.redo)


def test_an_exit_cannot_be_moved_into_the_past(table):
    table.enter()
    table.do(clock.advance, 10 * HOUR)
    with pytest.raises(Refused, match="10 h already"):
        table.do(misjump.replot, table.ship(), jumps.Course(seconds=9 * HOUR))


def test_next_recovery_skips_the_hidden(table):
    table.add(Newcomer("Wren", 7, hidden=True))
    table.enter(Wren=bout(1, 1), Kiera=bout(1, 3))
    table.do(clock.to_next_recovery, table.ship())
    assert table.state.clock == 3 * HOUR


def test_personal_dms_apply_only_while_the_option_is_on(table):
    table.add(Newcomer("Yan", 7, dm=2))
    table.enter(Yan=bout(1, 1, check=7))
    assert table.sickness("Yan") is None
    table.do(campaigns.change_rules, replace(table.state.rules, personal_dms=True))
    table.adjust(Yan=bout(1, 1, check=7))
    assert table.sickness("Yan") == (2, HOUR)


def test_paper_jumps_count_for_typed_scores_whichever_is_entered_first(table):
    table.add(Newcomer("Rusk", 7, void_score=62))
    table.do(campaigns.edit_ship, table.ship(), "Gullwind", 181)
    table.add(Newcomer("Dolo", 7, void_score=50))
    assert [person.jumps_before for person in table.state.people.values()] == [0, 0, 180, 180]


def test_a_full_ship_and_a_full_log_refuse_and_write_nothing(table, monkeypatch):
    with pytest.raises(Refused, match="at most 2,000"):
        table.do(crew.generate_passengers, table.ship(), 1999)
    monkeypatch.setattr(limits, "RECORDS", table.campaign.records + 2)
    with pytest.raises(Refused, match="log is full"):
        table.enter()
    assert (len(table.state.people), table.ship().last, Check.objects.count()) == (2, None, 0)
