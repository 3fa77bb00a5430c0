"""What a correction, a ruling or a removal leaves on record, and when it is too late for one."""

import pytest

from campaigns.actions import bouts, clock, corrections, crew, jumps, scores, undo_redo
from campaigns.actions.change_result import change_result
from campaigns.actions.context import Note, Refused
from campaigns.actions.corrections import Correction, Ruling
from campaigns.actions.crew import Newcomer
from campaigns.actions.recorded_check import RecordedCheck
from campaigns.models import ScoreChange
from tests.support.phones import Phone, ask_phones
from tests.support.tables import Table, bout

HOUR = 3600
VOID_SICK = {"check": 90, "severity": 17, "duration": 4}


def correct(table, name="Kiera", **fix):
    table.do(corrections.correct, table.recorded(name), Correction(**fix))


def rule(table, *ruling, **options):
    table.do(corrections.override, table.recorded("Kiera"), Ruling(*ruling, **options))


def result(table, track="jump"):
    check = table.recorded("Kiera").checks[track]
    return check.outcome, check.margin, check.level, check.seconds


def earlier(table, event, name="Kiera"):
    return RecordedCheck(table.state, event, table.person(name))


def ledger(table, name="Kiera"):
    rows = ScoreChange.objects.filter(character=table.person(name).id).order_by("id")
    return list(rows.values_list("change", "score"))


@pytest.mark.parametrize(
    ("ruling", "stands"),
    [
        (Ruling("jump", 1, HOUR), ("failure", None, 1, HOUR)),
        (Ruling("jump", 1, 0), ("failure", None, 1, 0)),
        (Ruling("jump", 0), ("success", None, None, None)),
        (Ruling("jump", 0, cured=True), ("critical_success", None, None, None)),
    ],
)
def test_a_ruling_stands_whole_when_the_dice_are_judged_again(table, ruling, stands):
    table.enter(Kiera=bout(2, 5))
    rule(table, *ruling)
    assert result(table) == stands
    correct(table, stat=6)
    assert result(table) == stands
    with pytest.raises(Refused, match="Nothing was changed"):
        table.do(change_result, table.recorded("Kiera"), Correction(), {"jump": ruling})


def test_new_dice_cancel_a_ruling(table):
    table.enter()
    rule(table, "jump", 6, HOUR)
    correct(table, typed={"jump": bout(2, 5)})
    assert table.sickness("Kiera") == (2, 5 * HOUR)


def test_a_ruling_can_be_handed_back_to_the_dice_until_something_else_happens(table):
    table.enter(Kiera=bout(2, 5))
    rule(table, "jump", 6, HOUR)
    table.do(change_result, table.recorded("Kiera"), Correction(), {"jump": None})
    assert table.sickness("Kiera") == (2, 5 * HOUR)
    rule(table, "jump", 6, HOUR)
    table.do(bouts.treat, table.person("Kiera"), "jump", level=1)
    with pytest.raises(Refused, match="from today"):
        table.do(change_result, table.recorded("Kiera"), Correction(), {"jump": None})


def test_a_void_ruling_takes_or_spares_the_point_and_the_ledger_adds_up(table):
    table.enter()
    rule(table, "void", 15, HOUR)
    check = table.recorded("Kiera").checks["void"]
    assert (check.wording, check.score_after) == ("skills and abilities", 75)
    rule(table, "void", 0)
    check = table.recorded("Kiera").checks["void"]
    assert (check.wording, check.score_after) == ("", 76)
    assert ledger(table) == [(76, 76), (-1, 75), (1, 76)]


def test_a_void_pass_by_ruling_keeps_nothing_of_the_failure_on_the_dice(table):
    table.enter(void={"Kiera": VOID_SICK})
    rule(table, "void", 0)
    correct(table, easier={"void": -5})
    check = table.recorded("Kiera").checks["void"]
    assert (check.outcome, check.wording, check.score_after) == ("success", "", 76)


def test_a_new_first_jump_roll_starts_the_score_again_and_a_new_stat_keeps_the_roll(owner):
    table = Table.start(owner).with_crew("crew", Yan=7)
    table.enter(void={"Yan": {"first": 99, "check": 1}})
    correct(table, "Yan", typed={"void": {"first": 2}})
    assert table.person("Yan").score == 76
    correct(table, "Yan", stat=1)
    assert table.person("Yan").score == 28


def test_a_typed_score_does_not_follow_a_corrected_stat(owner):
    table = Table.start(owner)
    table.add(Newcomer("Kiera", 7, void_score=50))
    table.enter()
    correct(table, stat=9)
    assert (table.person("Kiera").stat, table.person("Kiera").score) == (9, 50)


@pytest.mark.parametrize("dice", [VOID_SICK, {"check": 1}])
def test_someone_taken_out_of_a_check_keeps_the_score_that_they_had(table, dice):
    table.enter(void={"Kiera": dice})
    table.do(corrections.remove, table.recorded("Kiera"))
    assert (table.person("Kiera").score, table.person("Kiera").void_checks) == (76, 0)
    assert table.recorded("Kiera").checks == {}
    with pytest.raises(Refused):
        table.do(corrections.remove, table.recorded("Kiera"))


def test_someone_taken_out_of_their_first_check_is_untested_again_though_they_passed(owner):
    table = Table.start(owner).with_crew("crew", Yan=7)
    table.enter()
    table.do(corrections.remove, table.recorded("Yan"))
    assert table.person("Yan").score is None


def test_a_wrong_dice_count_rolls_the_check_again_and_keeps_the_other_dice(owner):
    table = Table.start(owner, "t5").with_crew(Kiera=7)
    table.enter(Kiera=bout(6, 5), void={"Kiera": VOID_SICK})
    correct(table, dice_count=8)
    recorded = table.recorded("Kiera")
    assert len(recorded.kept_dice("jump")["check"].faces) == 8
    assert table.sickness("Kiera") == (6, 5 * HOUR)
    assert recorded.kept_dice("void")["check"].total == 90


def test_a_corrected_roll_uses_the_dm_and_dice_count_of_then(owner):
    table = Table.start(owner, "t5", personal_dms=True)
    table.add(Newcomer("Kiera", 10, dice_count=3, dm=2))
    table.enter(Kiera={"check": 5})
    kiera = table.person("Kiera")
    table.do(crew.edit, kiera, kiera._replace(dice_count=1, dm=-2))
    correct(table, typed={"jump": bout(1, 5, check=11)})
    assert result(table) == ("failure", 3, 2, 5 * HOUR)


def test_a_dm_can_be_corrected_to_zero(owner):
    table = Table.start(owner, personal_dms=True)
    table.add(Newcomer("Kiera", 7, dm=2))
    table.enter(Kiera=bout(1, 5, check=7))
    correct(table, dm=0)
    assert (table.person("Kiera").dm, table.sickness("Kiera")) == (0, None)


def test_a_corrected_die_is_no_longer_the_players_and_the_others_still_are(table):
    ask_phones(table)
    phone = Phone(table, "Kiera")
    phone.type(jump_check=8, void_check=1)
    phone.type("on", jump_severity=2, jump_duration=7, jump_unit=5)
    table.do(jumps.execute, table.ship())
    correct(table, typed={"jump": {"severity": 4}})
    assert table.recorded("Kiera").checks["jump"].by_player == "check duration unit"


def test_new_dice_that_come_with_a_new_stat_are_for_that_check_alone(table):
    table.enter(Kiera={"check": 4})
    entry = table.recorded("Kiera").event
    table.leave(Kiera={"check": 5})
    correct(table, stat=8, typed={"jump": bout(2, 5, check=9)})
    assert earlier(table, entry).checks["jump"].outcome == "success"
    assert table.sickness("Kiera") == (2, 5 * HOUR)


def test_a_correct_of_the_whole_jump_writes_its_note_once(table):
    table.enter()
    table.leave()
    table.do(corrections.correct, table.recorded("Kiera"), Correction(stat=8), Note("A slip"))
    assert [entry.note for entry in table.entries() if entry.note] == ["A slip"]


@pytest.mark.parametrize("fix", [{}, {"stat": 7}, {"easier": {"jump": 0}}])
def test_a_correction_that_changes_nothing_is_refused(table, fix):
    table.enter()
    with pytest.raises(Refused, match="Nothing was changed"):
        correct(table, **fix)


def test_a_corrected_roll_keeps_its_own_modifier(table):
    table.modify(Kiera=-2)
    table.enter()
    correct(table, typed={"jump": bout(1, 5, check=6)})
    assert result(table) == ("failure", 1, 1, 5 * HOUR)


@pytest.mark.parametrize(
    ("action", "arguments"),
    [(corrections.remove, ()), (corrections.override, (Ruling("jump", 0),))],
)
def test_a_treated_bout_can_be_neither_removed_nor_overruled(table, action, arguments):
    table.enter(Kiera=bout(2, 5))
    table.do(bouts.treat, table.person("Kiera"), "jump", level=1)
    with pytest.raises(Refused, match="from today"):
        table.do(action, table.recorded("Kiera"), *arguments)


def test_what_happened_to_someone_else_or_was_undone_does_not_close_a_check(table):
    table.enter(Kiera=bout(2, 5))
    table.do(bouts.impose, table.person("Oskar"), "jump", 3, HOUR)
    table.do(scores.adjust, table.person("Oskar"), 50, Note())
    table.do(scores.adjust, table.person("Kiera"), 50, Note())
    table.adjust(Kiera={"check": 2})
    table.do(undo_redo.undo)
    table.do(undo_redo.undo)
    assert table.recorded("Kiera").open_tracks == ["jump", "void"]


@pytest.mark.parametrize(
    ("seconds", "tracks"), [(100 * HOUR - 1, ["void"]), (100 * HOUR, ["jump", "void"])]
)
def test_a_critical_success_closes_a_check_whose_bout_it_could_have_cured(table, seconds, tracks):
    table.enter()
    entry = table.recorded("Kiera").event
    table.do(clock.advance, seconds)
    table.adjust(Kiera={"check": 2})
    assert earlier(table, entry).open_tracks == tracks


def test_a_later_void_check_closes_the_one_before_unless_they_are_taken_out_of_it(table):
    table.enter()
    entry = table.recorded("Kiera").event
    table.leave()
    table.enter()
    assert earlier(table, entry).open_tracks == ["jump"]
    table.do(corrections.remove, table.recorded("Kiera"))
    assert earlier(table, entry).open_tracks == ["jump", "void"]


def test_dice_typed_for_a_check_that_passed_are_there_if_a_correction_fails_it(table):
    table.enter(Kiera=bout(4, 7, check=7))
    correct(table, stat=6)
    assert table.sickness("Kiera") == (4, 7 * HOUR)


def test_the_ledger_starts_again_for_a_new_stat_but_not_for_a_new_roll(table):
    table.enter()
    correct(table, typed={"void": {"check": 2}})
    correct(table, stat=8)
    rows = ScoreChange.objects.filter(character=table.person("Kiera").id).order_by("id")
    assert list(rows.values_list("reason", "score")) == [("given", 76), ("given", 84)]
