"""What a phone is told before the check is made agrees with the check."""

import pytest

from campaigns.actions import bouts, clock, jumps, outside_log
from campaigns.actions.crew import Newcomer
from tests.support.phones import Phone, ask_phones
from tests.support.tables import Table, bout, words

HOUR = 3600


def kieras_phone(table, step="entry", **easier):
    for track, amount in easier.items():
        table.modify(track, public=True, Kiera=amount)
    ask_phones(table, step)
    return Phone(table, "Kiera")


def test_the_target_allows_for_the_modifier_and_the_editions_minus_one(owner):
    table = Table.start(owner, "tne").with_crew(Kiera=5)
    assert "Roll 8 or less on 2D" in kieras_phone(table, jump=2).look()


def test_a_t5_phone_is_judged_on_the_characters_own_dice(owner):
    table = Table.start(owner, "t5")
    table.add(Newcomer("Kiera", 13, dice_count=3))
    assert "typed 12 against C3 13: passed" in kieras_phone(table).type(jump_check=12, void_check=1)


def test_a_critical_success_is_called_one(table):
    assert "critical success" in kieras_phone(table).type(jump_check=2, void_check=1)


def test_a_void_roll_is_judged_with_the_modifier_the_score_and_the_tables_effect(owner):
    table = Table.start(owner, void_model="margin")
    table.add(Newcomer("Kiera", 7, void_score=50))
    page = kieras_phone(table, void=-10).type(jump_check=5, void_check=65)
    assert "failed by 25" in page
    assert "−15%" in page


def test_someone_untested_rolls_a_first_jump_check_that_sets_their_target(owner):
    table = Table.start(owner, pcs_start_high=False).with_crew(Kiera=7)
    phone = kieras_phone(table)
    assert "every box" in phone.type(jump_check=5, void_check=40)
    assert "against 36: failed by 4" in phone.type(jump_check=5, void_first=57, void_check=40)


def test_someone_with_a_score_rolls_no_first_jump_check(owner):
    table = Table.start(owner, pcs_start_high=False)
    table.add(Newcomer("Kiera", 7, void_score=50))
    assert "against 50: passed" in kieras_phone(table).type(jump_check=5, void_check=40)


def test_a_failure_while_sick_is_a_level_up_and_by_house_rule_no_shorter(owner):
    table = Table.start(owner, never_shorter=True).with_crew(Kiera=7)
    table.enter(Kiera=bout(2, 10))
    table.do(clock.advance, 2 * HOUR)
    phone = kieras_phone(table, "adjustment")
    assert "Minor seizure for" not in phone.type(jump_check=9)
    assert "Minor seizure for 8 h" in phone.type("on", jump_duration=3, jump_unit=5)


def test_at_the_exit_someone_still_ill_rolls_only_a_length_and_is_told_to_wait(table):
    table.enter(Kiera=bout(2, 10))
    phone = kieras_phone(table, "exit")
    page = phone.type(jump_check=8)
    assert "How long?" in page
    assert "Severity" not in page
    page = phone.type("on", jump_duration=9, jump_unit=5)
    assert "You will learn how bad it is when the ship leaves jump." in page
    assert [told for told in ("Headache", "Minor seizure", "7 h") if told in page] == []
    table.do(jumps.exit_jump, table.ship())
    assert table.sickness("Kiera")[1] == 7 * HOUR


def test_no_symptom_or_length_is_told_before_its_dice_are_thrown(table):
    table.do(outside_log.edit_campaign, show_time_left=False)
    phone = kieras_phone(table)
    page = phone.type(jump_check=9, void_check=90)
    assert "failed by 14" in page
    assert "−" not in page


def test_a_roll_is_judged_by_the_bout_as_it_now_stands(table):
    table.do(bouts.impose, table.person("Kiera"), "jump", 2, HOUR)
    phone = kieras_phone(table)
    phone.type(jump_check=8, void_check=1)
    table.do(bouts.treat, table.person("Kiera"), "jump", level=1)
    assert "Dizziness for 1 h" in phone.type("on", jump_duration=3, jump_unit=5)


def test_each_campaign_has_its_own_request(owner, table):
    ask_phones(table)
    other = Table.start(owner).with_crew(Kiera=5)
    assert "Roll 5 or less on 2D" in kieras_phone(other).look()
    assert "Roll 7 or less on 2D" in Phone(table, "Kiera").look()


def test_a_request_outlasts_a_change_to_the_time_left_which_may_be_a_secret(table):
    table.do(bouts.impose, table.person("Kiera"), "jump", 2, HOUR)
    phone = kieras_phone(table)
    table.do(bouts.treat, table.person("Kiera"), "jump", seconds=5 * HOUR)
    assert "typed 5 against END 7: passed" in phone.type(jump_check=5, void_check=1)


@pytest.mark.parametrize("total", [2, 5])
def test_the_other_players_see_a_pass_as_a_pass(table, client, total):
    kieras_phone(table).type(jump_check=total, void_check=1)
    page = words(client.get(table.link))
    assert f"typed {total}, passed" in page
    assert "failed" not in page
