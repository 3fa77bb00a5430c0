"""How long a modifier lasts, and whom it reaches."""

import pytest

from campaigns import limits
from campaigns.actions import campaigns, crew, jumps, misjump, undo_redo
from campaigns.actions.crew import Newcomer
from campaigns.actions.skip_ahead import skip_ahead
from campaigns.models import Check
from tests.support.phones import Phone, ask_phones
from tests.support.tables import Table, words


def used(table, name="Kiera", track="jump"):
    """The modifier of each check that they have made."""
    checks = Check.objects.filter(character=table.person(name).id, track=track)
    return [check.easier for check in checks.as_of(table.campaign.head)]


@pytest.mark.parametrize(
    ("lasts", "expected"),
    [("check", [2, 0, 0, 0]), ("jump", [2, 2, 2, 0]), ("removed", [2, 2, 2, 2])],
)
@pytest.mark.parametrize("owner_name", ["Kiera", "everyone"])
def test_it_lasts_as_long_as_was_chosen(table, lasts, expected, owner_name):
    table.modify(lasts=lasts, **{owner_name: 2})
    for step in (table.enter, table.adjust, table.leave, table.enter):
        step()
    assert used(table) == expected
    assert used(table, track="void") == [0, 0]


def test_the_next_check_covers_a_whole_jump_in_one_click_and_a_skips_first_jump(table):
    table.modify(Kiera=-3)
    table.modify("void", Kiera=10)
    table.do(skip_ahead, table.ship(), 2, 0)
    assert (used(table), used(table, track="void")) == ([-3, -3, 0, 0], [10, 0])
    assert used(table, "Oskar") == [0] * 4


def test_it_waits_for_an_exit_that_another_ship_puts_off(table):
    table.do(campaigns.add_ship, "Little Tern")
    table.enter(ship=1, hours=10)
    table.modify(Kiera=-3)
    table.do(jumps.execute_and_arrive, table.ship())
    table.leave(ship=1)
    table.leave()
    assert used(table) == [-3, -3]


def test_it_waits_while_there_is_no_check_to_use_it(owner):
    table = Table.start(owner, checks_at="exit").with_crew(Kiera=7)
    table.modify(Kiera=2)
    table.do(crew.set_exemption, [table.person("Kiera")], "away")
    table.do(jumps.execute_and_arrive, table.ship())
    table.do(crew.set_exemption, [table.person("Kiera")], "")
    table.enter()
    table.leave()
    assert used(table) == [2]


def test_undoing_the_check_brings_it_back(table):
    table.modify(Kiera=2)
    table.enter()
    table.do(undo_redo.undo)
    table.enter()
    assert used(table) == [2]


def test_a_persons_and_a_ships_add_up_to_the_files_limit(table):
    table.modify(everyone=-2, Kiera=1)
    table.enter()
    assert (used(table), used(table, "Oskar")) == ([-1], [-2])
    for _ in range(3):
        table.modify(Kiera=limits.DM)
    table.adjust()
    assert used(table)[-1] == 2 * limits.DM


def test_a_ships_stays_with_the_ship(table):
    table.do(campaigns.add_ship, "Little Tern")
    table.add(Newcomer("Yan", 7), ship=1)
    table.modify(lasts="removed", everyone=-2)
    table.join(0, 1)
    table.enter()
    assert (used(table), used(table, "Yan")) == ([-2], [0])


def test_players_meet_a_misjumps_modifier_only_once_they_have_rolled_for_the_exit(table, client):
    table.enter()
    table.do(misjump.replot, table.ship(), jumps.Course(), easier=-2)
    table.adjust()
    pages = ("", "log/", f"crew/{table.person('Kiera').uid}/")
    seen = " ".join(words(client.get(table.link + page)) for page in pages)
    assert "harder" not in seen
    assert "42%" in seen  # Her odds are as they were.
    ask_phones(table, "exit")
    kiera = Phone(table, "Kiera")
    assert "Roll 7 or less" in kiera.look()
    card = kiera.type(jump_check=6)
    assert "6 (harder by 2) against END 7: failed by 1" in card
    assert "Misjump" not in card
    table.do(jumps.exit_jump, table.ship())
    assert used(table) == [0, 0, -2]


@pytest.mark.parametrize("public", [True, False])
def test_a_label_is_private_unless_ticked(table, referee, client, public):
    table.modify(label="Anti-nausea patch", public=public, Kiera=2)
    assert "Anti-nausea patch: easier by 2" in words(referee.get(table.url))
    in_the_log = "Kiera: Jump sickness easier by 2 for the next check (Anti-nausea patch)."
    assert in_the_log in words(referee.get(table.url + "log/"))
    assert ("Anti-nausea patch: easier by 2" in words(client.get(table.link))) == public
    assert (in_the_log in words(client.get(table.link + "log/"))) == public
