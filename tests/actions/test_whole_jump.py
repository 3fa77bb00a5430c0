"""What spans both checks of a jump: correcting a wrong number."""

from dataclasses import replace

import pytest

from campaigns.actions import bouts, campaigns, corrections, crew, undo_redo
from campaigns.actions.context import Refused
from campaigns.actions.corrections import Correction
from campaigns.actions.crew import Newcomer
from campaigns.actions.recorded_check import RecordedCheck
from campaigns.models import Bout
from campaigns.state import spans
from tests.support.forms import OpenForm
from tests.support.tables import Table, bout

HOUR = 3600


def recorded_at(table, kind, name="Kiera"):
    return RecordedCheck(table.state, table.campaign.events.get(kind=kind), table.person(name))


def levels(table):
    """Every bout that Kiera has had."""
    bouts = Bout.objects.filter(character=table.person("Kiera").id, track="jump")
    found = spans.read(bouts, table.state.head, 0)
    return [span.level for each in found.values() for span in each]


@pytest.fixture
def mistyped(owner):
    """END 1 typed for 12, and both checks failed."""
    table = Table.start(owner).with_crew(Kiera=1)
    table.enter(Kiera=bout(1, 5), void={"Kiera": {"check": 60}})
    table.leave(Kiera=bout(2, 3, check=6))
    return table


@pytest.mark.parametrize("asked_at", ["entry", "exit"])
def test_a_wrong_stat_is_corrected_for_the_whole_jump_in_one_step(mistyped, asked_at):
    table = mistyped
    table.do(corrections.correct, recorded_at(table, asked_at), Correction(stat=12))
    assert (levels(table), table.person("Kiera").score) == ([], 100)
    table.do(undo_redo.undo)
    assert (levels(table), table.person("Kiera").stat) == ([4, 4], 1)
    table.do(undo_redo.redo)
    assert (levels(table), table.person("Kiera").stat) == ([], 12)


def test_a_withdrawn_bout_does_not_close_the_check_before_it(mistyped):
    table = mistyped
    with pytest.raises(Refused):
        table.do(
            corrections.correct,
            recorded_at(table, "entry"),
            Correction(typed={"jump": {"check": 2}}),
        )
    for kind in ("exit", "entry"):
        table.do(
            corrections.correct, recorded_at(table, kind), Correction(typed={"jump": {"check": 2}})
        )
    assert levels(table) == []


def test_correcting_rolls_only_the_dice_that_are_newly_needed(table):
    table.enter(Kiera=bout(2, 10))
    table.adjust(Kiera={"check": 11, "duration": 5, "unit": 5})
    assert table.sickness("Kiera") == (3, 3 * HOUR)
    table.do(corrections.correct, table.recorded("Kiera"), Correction(stat=10))
    dice = table.recorded("Kiera").kept_dice("jump")
    assert (dice["check"].total, len(dice["severity"].faces)) == (11, 1)
    assert table.sickness("Kiera") == (dice["severity"].total, 3 * HOUR)


def test_a_treated_entry_stands_while_the_exit_is_corrected(table):
    table.enter(Kiera=bout(2, 10))
    table.do(bouts.treat, table.person("Kiera"), "jump", level=1)
    table.leave(Kiera=bout(3, 2))
    table.do(corrections.correct, table.recorded("Kiera"), Correction(stat=9))
    assert levels(table) == [2, 1]


def test_a_wound_in_mid_jump_is_not_taken_for_the_slip(table):
    table.enter(Kiera=bout(2, 10))
    table.do(crew.edit, table.person("Kiera"), table.person("Kiera")._replace(stat=4))
    table.leave(Kiera=bout(1, 2, check=5))
    table.do(corrections.correct, recorded_at(table, "entry"), Correction(stat=10))
    assert (levels(table), table.person("Kiera").stat) == ([1], 4)


def test_a_wrong_dm_is_corrected_too(table):
    table.do(campaigns.change_rules, replace(table.state.rules, personal_dms=True))
    table.do(crew.edit, table.person("Kiera"), table.person("Kiera")._replace(dm=0))
    table.enter(Kiera=bout(2, 10))
    table.leave(Kiera=bout(3, 2))
    table.do(corrections.correct, table.recorded("Kiera"), Correction(dm=-1))
    assert (levels(table), table.person("Kiera").dm) == ([], -1)


def test_a_wrong_dice_count_takes_new_dice(owner, referee):
    table = Table.start(owner, "t5").with_crew(Kiera=11)
    table.enter()
    table.leave()
    url = f"{table.url}crew/{table.person('Kiera').uid}/result/{table.campaign.head}/"
    assert OpenForm(referee, url).send(dice_count="4", jump_check="3").status == 422
    OpenForm(referee, url).send(dice_count="4", jump_check="20")
    table.campaign.refresh_from_db()
    assert len(recorded_at(table, "entry").kept_dice("jump")["check"].faces) == 4
    assert recorded_at(table, "exit").kept_dice("jump")["check"].total == 20
    assert table.person("Kiera").dice_count == 4


def test_someone_moved_to_a_ship_that_checked_later_is_offered_their_own_check(table, referee):
    table.do(campaigns.add_ship, "Little Tern")
    table.add(Newcomer("Yan", 7), ship=1)
    table.enter(Kiera={"check": 12})
    own = table.campaign.head
    table.enter(ship=1)
    table.do(crew.move, [table.person("Kiera")], table.ship(1))
    menu = referee.get(f"{table.url}crew/{table.person('Kiera').uid}/menu/").text
    assert (f"/result/{own}/" in menu, menu.count("/result/")) == (True, 1)
