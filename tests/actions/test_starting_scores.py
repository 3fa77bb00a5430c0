"""A Void score before the first jump: how it starts, ages and follows an edit."""

from dataclasses import replace

import pytest

from campaigns.actions import campaigns, crew, scores, undo_redo
from campaigns.actions.context import Note, Refused
from campaigns.actions.crew import Newcomer
from campaigns.models import ScoreChange
from tests.support.tables import Table


@pytest.fixture
def ageless(owner):
    """With no decay, an old hand's score is their starting score."""
    return Table.start(owner, void_loss=0)


def edit(table, start="", **changes):
    yan = table.person("Yan")
    table.do(crew.edit, yan, yan._replace(**changes), start)
    return table.person("Yan").score


def ledger():
    return list(ScoreChange.objects.order_by("id").values_list("reason", "change", "score"))


@pytest.mark.parametrize(
    ("kind", "start", "possible"),
    [
        ("pc", "", {76}),
        ("pc", "failed", {36}),
        ("crew", "", {None}),
        ("crew", "passed", {76}),
        ("crew", "tested", {36, 76}),
    ],
)
def test_a_newcomer_starts_as_the_referee_chose(table, kind, start, possible):
    table.add(Newcomer("Yan", 7, kind, void_start=start))
    assert table.person("Yan").score in possible


def test_an_edit_settles_the_first_jump_check_only_before_the_first_jump(table):
    table.add(Newcomer("Yan", 7, "crew"))
    assert edit(table, "failed") == 36
    table.enter()
    assert edit(table, "passed") == 36


def test_an_edit_leaves_the_untested_untested_until_they_become_a_player_character(table):
    table.add(Newcomer("Yan", 7, "crew"))
    assert edit(table, stat=8) is None
    assert edit(table, kind="pc") == 84


def test_an_edit_that_leaves_the_base_alone_adds_nothing_to_the_ledger(ageless):
    ageless.add(Newcomer("Yan", 8, jumps_before=0))
    edit(ageless, stat=4, factor=16)
    assert ledger() == [("given", 84, 84)]


def test_a_player_character_who_failed_still_has_after_a_change_of_stat(table):
    table.add(Newcomer("Yan", 7, void_start="failed"))
    assert edit(table, stat=8) == 44


@pytest.mark.parametrize("jumps_before", [0, 10])
def test_a_first_jump_roll_is_kept_through_every_change_of_stat(ageless, jumps_before):
    ageless.add(Newcomer("Yan", 7, "crew", void_start="tested", jumps_before=jumps_before))
    for stat in (6, 5, 8):
        edit(ageless, stat=stat)
    rolls = list(ScoreChange.objects.filter(reason="tested").values_list("dice", flat=True))
    assert rolls[0].startswith('{"first":')
    assert rolls == [rolls[0]] * 4


def test_an_undone_adjustment_does_not_fix_the_score(table):
    table.add(Newcomer("Yan", 7))
    table.do(scores.adjust, table.person("Yan"), 50, Note())
    table.do(undo_redo.undo)
    assert edit(table, stat=8) == 84


def test_an_old_hand_ages_by_the_tables_decay_in_one_line(owner):
    table = Table.start(owner, void_loss=10, void_floor=30)
    table.add(Newcomer("Yan", 7, jumps_before=500))
    assert ledger() == [("given", 76, 76), ("aged", -46, 30)]


def test_an_old_hand_keeps_their_first_jump_result_unless_given_another(ageless):
    ageless.add(Newcomer("Yan", 7, void_start="failed", jumps_before=10))
    assert edit(ageless, stat=8) == 44
    assert edit(ageless, "passed") == 84
    assert [reason for reason, _, _ in ledger()[-2:]] == ["passed", "aged"]


def test_an_old_hand_is_not_aged_again_by_an_edit_to_something_else(ageless):
    ageless.add(Newcomer("Yan", 7, jumps_before=10))
    edit(ageless, dm=1)
    assert ledger() == [("given", 76, 76), ("aged", 0, 76)]


def test_earlier_jumps_can_be_given_to_the_untested_and_taken_back(owner):
    table = Table.start(owner, void_floor=30).with_crew("crew", Yan=12)
    assert edit(table, jumps_before=5000) == 30
    assert [reason for reason, _, _ in ledger()] == ["tested", "aged"]
    assert edit(table, "passed", jumps_before=0) == 100
    assert ledger()[-1] == ("passed", 70, 100)


def test_an_old_hand_whose_earlier_jumps_are_taken_away_is_young_again(owner):
    table = Table.start(owner)
    table.add(Newcomer("Yan", 7, jumps_before=500))
    assert edit(table, jumps_before=0) == 76


def test_a_score_that_a_jump_has_used_is_not_aged(table):
    table.add(Newcomer("Yan", 7))
    table.enter()
    assert edit(table, jumps_before=500) == 76


def test_a_score_set_by_hand_is_typed_at_first_and_adjusted_afterwards(ageless):
    ageless.add(Newcomer("Yan", 7, "crew"))
    for score in (50, 60):
        ageless.do(scores.adjust, ageless.person("Yan"), score, Note())
    assert ledger() == [("typed", 50, 50), ("adjustment", 10, 60)]
    with pytest.raises(Refused, match="60 already"):
        ageless.do(scores.adjust, ageless.person("Yan"), 60, Note())


@pytest.mark.parametrize(
    ("next_jump", "score", "behind"), [(2, 50, 1), (30, 50, 29), (30, None, 0)]
)
def test_only_a_typed_score_has_the_ships_paper_jumps_behind_it(table, next_jump, score, behind):
    table.do(campaigns.edit_ship, table.ship(), "Far Horizon", next_jump)
    table.add(Newcomer("Yan", 7, void_score=score))
    assert table.person("Yan").jumps_before == behind


def test_jumps_played_here_are_not_taken_for_paper_jumps(table):
    table.add(Newcomer("Yan", 7, void_score=50))
    table.enter()
    table.leave()
    table.add(Newcomer("Zed", 7, void_score=50))
    assert table.person("Zed").jumps_before == 0
    table.do(campaigns.edit_ship, table.ship(), "Far Horizon", 30)
    assert (table.person("Yan").jumps_before, table.person("Yan").void_checks) == (0, 1)


def test_a_characters_own_factor_takes_the_place_of_the_games(table):
    table.add(Newcomer("Yan", 7, factor=5))
    assert table.person("Yan").score == 55


def test_a_player_character_gets_a_score_when_void_sickness_is_turned_on(owner):
    table = Table.start(owner, void_sickness=False).with_crew(Yan=7)
    table.do(campaigns.change_rules, replace(table.state.rules, void_sickness=True))
    assert ledger() == [("given", 76, 76)]
