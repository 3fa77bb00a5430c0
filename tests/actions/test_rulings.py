from dataclasses import replace

import pytest

from campaigns.actions import bouts, campaigns, clock, corrections, crew, scores
from campaigns.actions.context import Note, Refused
from campaigns.actions.corrections import Correction, Ruling
from campaigns.actions.crew import Newcomer
from campaigns.actions.recorded_check import RecordedCheck
from tests.support.tables import Table, bout

HOUR = 3600
VOID_SICK = {"check": 90, "severity": 17, "duration": 4}


def test_a_corrected_stat_judges_the_same_dice_and_derives_the_score_again(table):
    table.enter(Kiera=bout(3, 5, check=11), Oskar=bout(1, 1, check=10), void={"Kiera": VOID_SICK})
    assert (table.sickness("Kiera"), table.person("Kiera").score) == ((5, 5 * HOUR), 75)
    table.do(corrections.correct, table.recorded("Kiera"), Correction(stat=10))
    assert (table.sickness("Kiera"), table.sickness("Kiera", "void")) == ((3, 5 * HOUR), None)
    assert (table.person("Kiera").stat, table.person("Kiera").score) == (10, 100)
    assert table.sickness("Oskar") == (1, HOUR)


def test_a_score_with_a_history_does_not_follow_the_stat(table):
    table.enter()
    table.leave()
    table.enter()
    table.do(corrections.correct, table.recorded("Kiera"), Correction(stat=10))
    assert table.person("Kiera").score == 76


def test_dice_that_a_correction_set_aside_come_back_with_the_next(table):
    table.enter(Kiera={"check": 8})
    before = table.recorded("Kiera").checks["jump"]
    table.do(corrections.correct, table.recorded("Kiera"), Correction(stat=9))
    assert table.recorded("Kiera").checks["jump"].level is None
    table.do(corrections.correct, table.recorded("Kiera"), Correction(stat=7))
    after = table.recorded("Kiera").checks["jump"]
    assert (after.level, after.seconds, after.dice) == (before.level, before.seconds, before.dice)


def test_a_correction_dates_the_bout_from_the_check_and_uses_the_rules_of_then(table):
    table.enter()
    table.do(clock.advance, HOUR)
    table.do(campaigns.change_rules, replace(table.state.rules, rolled_critical=True))
    table.do(
        corrections.correct, table.recorded("Kiera"), Correction(typed={"jump": {"check": 12}})
    )
    assert table.sickness("Kiera") == (6, 99 * HOUR)


def test_correcting_an_escalation_to_a_pass_brings_the_old_bout_back(table):
    table.enter(Kiera=bout(2, 10))
    table.adjust(Kiera=bout(1, 1))
    table.do(clock.advance, 2 * HOUR)
    table.do(corrections.correct, table.recorded("Kiera"), Correction(typed={"jump": {"check": 5}}))
    assert table.sickness("Kiera") == (2, 8 * HOUR)


def test_once_something_else_has_touched_them_the_check_stands(table):
    table.enter(Kiera=bout(2, 10))
    table.do(bouts.treat, table.person("Kiera"), "jump", level=1)
    table.do(scores.adjust, table.person("Kiera"), 50, Note("Clinic"))
    with pytest.raises(Refused, match="from today"):
        table.do(corrections.correct, table.recorded("Kiera"), Correction(stat=12))


def test_someone_can_be_added_to_a_check_and_taken_out_again(table):
    table.enter()
    table.add(Newcomer("Yan", 7, "crew"))
    typed = {"jump": bout(2, 3), "void": {"first": 99, **VOID_SICK}}
    table.do(corrections.correct, table.recorded("Yan"), Correction(typed=typed))
    assert (table.sickness("Yan"), table.person("Yan").score) == ((2, 3 * HOUR), 35)
    table.do(corrections.remove, table.recorded("Yan"))
    yan = table.person("Yan")
    assert (yan.score, yan.void_checks, table.state.spans_of(yan)) == (None, 0, [])


def test_an_override_keeps_the_dice_and_outlasts_a_correction_of_the_stat(table):
    table.enter(Kiera={"check": 12}, void={"Kiera": VOID_SICK})
    table.do(corrections.override, table.recorded("Kiera"), Ruling("jump", 1, HOUR))
    table.do(corrections.override, table.recorded("Kiera"), Ruling("void", 0))
    assert table.person("Kiera").score == 76
    table.do(corrections.correct, table.recorded("Kiera"), Correction(stat=6))
    assert (table.sickness("Kiera"), table.sickness("Kiera", "void")) == ((1, HOUR), None)
    assert "[12,[]]" in table.recorded("Kiera").checks["jump"].dice


def test_an_imposed_bout_escalates_like_any_other(table):
    table.do(bouts.impose, table.person("Kiera"), "jump", 4, 9 * HOUR)
    table.enter(Kiera=bout(1, 2))
    assert table.sickness("Kiera") == (5, 2 * HOUR)


def test_treatment_holds_every_void_effect_within_it(table):
    table.do(bouts.impose, table.person("Kiera"), "void", 20, HOUR)
    table.do(bouts.impose, table.person("Kiera"), "void", 15, 5 * HOUR)
    table.do(bouts.treat, table.person("Kiera"), "void", level=5)
    assert table.sickness("Kiera", "void") == (5, 5 * HOUR)
    table.do(bouts.treat, table.person("Kiera"), "void", level=0)
    assert table.sickness("Kiera", "void") is None


def test_a_stat_edited_before_the_first_jump_takes_the_score_with_it(table):
    kiera = table.person("Kiera")
    table.do(crew.edit, kiera, kiera._replace(stat=5))
    assert table.person("Kiera").score == 60
    table.enter()
    kiera = table.person("Kiera")
    table.do(crew.edit, kiera, kiera._replace(stat=9))
    assert table.person("Kiera").score == 60


def test_a_roll_is_corrected_against_the_stat_of_then_and_a_wound_since_stays(table):
    table.enter(Kiera=bout(2, 5))
    table.do(crew.edit, table.person("Kiera"), table.person("Kiera")._replace(stat=4))
    table.do(corrections.correct, table.recorded("Kiera"), Correction(7, {"jump": {"check": 6}}))
    kiera = table.person("Kiera")
    assert (table.sickness("Kiera"), kiera.stat, kiera.score) == (None, 4, 76)


def test_a_stat_that_was_edited_first_can_still_be_corrected_in_the_check(owner):
    table = Table.start(owner, "starfrontiers").with_crew(Yan=35)
    table.enter(void={"Yan": {"check": 60}})
    table.do(crew.edit, table.person("Yan"), table.person("Yan")._replace(stat=55))
    table.do(corrections.correct, table.recorded("Yan"), Correction(55))
    assert table.person("Yan").score == 75


def test_a_later_pass_does_not_close_a_check(table):
    table.enter(Kiera=bout(2, 5))
    entry = table.recorded("Kiera").event
    table.adjust(Kiera={"check": 5})
    recorded = RecordedCheck(table.state, entry, table.person("Kiera"))
    table.do(corrections.override, recorded, Ruling("jump", 0))
    assert table.sickness("Kiera") is None


def test_someone_added_to_a_check_takes_the_crews_modifier(table):
    table.modify(everyone=-2)
    table.enter()
    table.add(Newcomer("Yan", 7))
    table.do(
        corrections.correct, table.recorded("Yan"), Correction(typed={"jump": bout(1, 1, check=6)})
    )
    assert table.sickness("Yan") == (1, HOUR)


@pytest.mark.parametrize(("cured", "after"), [(True, None), (False, (2, 5 * HOUR))])
def test_overriding_an_escalation_either_cures_or_leaves_the_old_bout(table, cured, after):
    table.enter(Kiera=bout(2, 5))
    table.adjust(Kiera=bout(1, 1))
    table.do(corrections.override, table.recorded("Kiera"), Ruling("jump", 0, cured=cured))
    assert table.sickness("Kiera") == after


def test_before_the_first_jump_a_score_follows_the_game_and_the_kind(table):
    table.do(campaigns.change_rules, replace(table.state.rules, game="gurps"))
    assert table.person("Kiera").score == 55
    table.do(crew.edit, table.person("Kiera"), table.person("Kiera")._replace(kind="passenger"))
    assert table.person("Kiera").score is None
