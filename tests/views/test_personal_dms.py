"""With personal DMs on, nobody makes a Jump sickness check without one."""

import pytest

from campaigns.actions import corrections, jumps, undo_redo
from campaigns.actions.crew import Newcomer
from campaigns.models import Check
from campaigns.state.rolls import signed
from tests.campaign_file import files
from tests.support import board
from tests.support.phones import ask_phones
from tests.support.tables import Table, words


@pytest.fixture
def table(owner):
    """No roll gives a DM of 0 against END 15, and Oskar has his DM already."""
    table = Table.start(owner, personal_dms=True)
    table.add(Newcomer("Kiera", 15), Newcomer("Oskar", 9, dm=0))
    return table


def dms_used(table, name):
    checks = Check.objects.filter(character=table.person(name).id, track="jump")
    return list(checks.order_by("id").values_list("dm", flat=True))


def test_a_missing_dm_is_rolled_once_at_the_first_check_and_told(table, referee, owner):
    table.do(jumps.execute_and_arrive, table.ship())
    dm = table.person("Kiera").dm
    assert dm
    assert dms_used(table, "Kiera") == [dm, dm]
    assert dms_used(table, "Oskar") == [0, 0]
    for url in (table.url, table.link + "log/"):
        assert words(referee.get(url)).count(f"Kiera: personal DM {signed(dm)} (") == 1
    files.assert_restores(owner, table)
    table.do(undo_redo.undo)
    assert table.person("Kiera").dm is None


def test_someone_added_to_a_check_gets_one_too(table):
    table.enter()
    table.add(Newcomer("Hale", 15))
    table.do(corrections.correct, table.recorded("Hale"), corrections.Correction())
    assert dms_used(table, "Hale") == [table.person("Hale").dm]
    assert table.person("Hale").dm


def test_it_is_rolled_before_a_phone_is_told_what_to_roll(table):
    ask_phones(table)
    assert table.person("Kiera").dm


def test_a_typed_roll_is_not_judged_without_it(table, referee):
    uid = table.person("Kiera").uid
    page = referee.get(table.url, {"dice": "table", f"{uid}.jump.check": 7})
    assert "judged once their personal DM is rolled" in board.rows(page.text)[uid].text
    assert "Roll personal DMs" in words(page)
