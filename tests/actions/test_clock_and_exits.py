"""The clock never passes an exit, and a jump's steps come in order on every ship."""

from dataclasses import replace

import pytest

from campaigns.actions import bouts, campaigns, clock, crew, jumps, misjump, undo_redo
from campaigns.actions.context import Note, Refused
from campaigns.actions.crew_input import TableInput
from campaigns.actions.port_call import port_call
from campaigns.actions.skip_ahead import skip_ahead
from tests.support.tables import Table

HOUR = 3600


@pytest.fixture
def two_ships(table):
    """An hour into two jumps: Little Tern's of 10 hours, and Far Horizon's of 20."""
    table.do(campaigns.add_ship, "Little Tern")
    table.enter(ship=1, hours=10)
    table.enter(hours=20)
    table.do(clock.advance, HOUR)
    return table


@pytest.mark.parametrize("seconds", [0, -1])
def test_the_clock_only_moves_forward(table, seconds):
    with pytest.raises(Refused, match="only moves forward"):
        table.do(clock.advance, seconds)


def test_the_clock_stops_at_an_exit_from_part_way_through_a_jump(two_ships):
    two_ships.do(clock.advance, 50 * HOUR)
    assert two_ships.state.clock == 10 * HOUR
    with pytest.raises(Refused, match="Little Tern is due to leave jump now"):
        two_ships.do(clock.to_next_exit)


def test_next_recovery_stops_at_the_end_of_each_sickness_in_turn(table):
    table.do(bouts.impose, table.person("Kiera"), "jump", 2, 5 * HOUR)
    table.do(bouts.impose, table.person("Kiera"), "void", 10, 2 * HOUR)
    for hours in (2, 5):
        table.do(clock.to_next_recovery, table.ship())
        assert table.state.clock == hours * HOUR
    with pytest.raises(Refused, match="Nobody aboard is waiting"):
        table.do(clock.to_next_recovery, table.ship())


def test_the_later_exit_goes_only_as_far_as_the_earlier(two_ships):
    two_ships.do(jumps.exit_jump, two_ships.ship())
    assert two_ships.state.clock == 10 * HOUR
    assert two_ships.ship().under_way.end == 20 * HOUR


@pytest.mark.parametrize("part", ["typed", "note"])
def test_what_was_typed_for_the_later_exit_is_not_silently_dropped(two_ships, part):
    key = two_ships.person("Kiera").id, "jump"
    values = {
        "typed": {key: {"check": 5}},
        "note": Note("Alarms"),
    }
    with pytest.raises(Refused, match="Little Tern leaves its jump first"):
        two_ships.do(jumps.exit_jump, two_ships.ship(), TableInput(**{part: values[part]}))


def test_a_jump_cannot_be_closed_past_another_ships_exit(two_ships):
    with pytest.raises(Refused, match="Little Tern leaves its jump first"):
        two_ships.do(jumps.close, two_ships.ship(), now=False)


def test_ships_due_at_different_times_cannot_join(two_ships):
    with pytest.raises(Refused, match="Little Tern is not with Far Horizon"):
        two_ships.join(0, 1)


def test_a_void_transit_cannot_pass_another_ships_exit(table):
    table.do(campaigns.add_ship, "Little Tern")
    table.enter(ship=1, hours=10)
    table.do(campaigns.change_rules, replace(table.state.rules, jump_sickness=False))
    with pytest.raises(Refused, match="Little Tern is due to leave its jump first"):
        table.enter(hours=20)


def test_a_ship_in_jump_can_neither_jump_nor_skip_nor_call_at_a_port(table):
    table.enter()
    with pytest.raises(Refused, match="in jump already"):
        table.enter()
    with pytest.raises(Refused, match="Exit that jump first"):
        table.do(skip_ahead, table.ship(), 2, 0)
    with pytest.raises(Refused, match="Exit that jump first"):
        table.do(port_call, table.ship(), HOUR, [])


def test_a_jump_can_be_cut_to_the_time_already_gone_and_no_less(table):
    table.do(clock.advance, HOUR)
    table.enter()
    table.do(clock.advance, 5 * HOUR)
    with pytest.raises(Refused, match="in jump for 5 h already"):
        table.do(misjump.replot, table.ship(), jumps.Course(seconds=5 * HOUR - 1))
    table.do(misjump.replot, table.ship(), jumps.Course(seconds=5 * HOUR))
    assert table.ship().last.end == 6 * HOUR


def test_a_new_destination_keeps_the_length_and_a_finished_jump_always_does(table):
    table.enter(hours=10)
    table.do(misjump.replot, table.ship(), jumps.Course(destination="Efate"))
    table.leave()
    table.do(misjump.replot, table.ship(), jumps.Course(destination="Alell", seconds=50 * HOUR))
    assert (table.ship().last.destination, table.ship().last.end) == ("Alell", 10 * HOUR)


def test_an_odd_length_is_not_remembered_for_the_next_traveller_jump(table):
    table.enter(hours=10)
    table.leave()
    table.enter()
    assert table.ship().last.end == 178 * HOUR


def test_a_rolled_length_takes_the_place_of_the_tables_figure(owner):
    table = Table.start(owner, rolled_length=True, jump_seconds=HOUR)
    table.enter()
    assert 154 * HOUR <= table.ship().last.end <= 184 * HOUR


def test_each_ship_remembers_its_own_void_leg_since_the_rule_changed(owner):
    table = Table.start(owner, "starfrontiers")
    table.do(campaigns.add_ship, "Little Tern")
    table.enter(hours=1)
    table.do(campaigns.change_rules, replace(table.state.rules, jump_seconds=50 * HOUR))
    table.enter(ship=1, hours=2)
    table.enter(ship=1)
    assert table.state.clock == 5 * HOUR
    table.enter()
    assert table.state.clock == 55 * HOUR


def test_a_skip_with_no_stay_in_port_runs_jump_after_jump_unheld(table):
    table.do(skip_ahead, table.ship(), 3, 0)
    assert (table.ship().last.number, table.state.clock) == (3, 504 * HOUR)
    assert not table.campaign.held


def test_a_skip_can_be_held_from_the_phones(table):
    before = table.campaign.head
    table.hold()
    table.do(skip_ahead, table.ship(), 1, 0)
    assert table.campaign.players_head == before


def test_ships_that_skip_together_all_make_every_jump(table):
    table.do(campaigns.add_ship, "Little Tern")
    table.join(0, 1)
    table.do(skip_ahead, table.ship(), 2, HOUR)
    tern = table.ship(1).last
    assert (tern.number, tern.end, tern.under_way) == (2, 337 * HOUR, False)


def test_a_skip_that_meets_another_ships_exit_is_left_in_jump(table):
    table.do(campaigns.add_ship, "Little Tern")
    table.enter(ship=1, hours=10)
    table.do(skip_ahead, table.ship(), 2, 0)
    assert (table.state.clock, table.ship().under_way.end) == (10 * HOUR, 168 * HOUR)


def test_the_game_is_fixed_by_the_first_jump(table):
    table.enter()
    with pytest.raises(Refused, match="game cannot change"):
        table.do(campaigns.change_rules, replace(table.state.rules, game="classic"))


def test_a_jump_number_is_never_used_twice(table):
    table.enter()
    table.leave()
    with pytest.raises(Refused, match="has made jump 1"):
        table.do(campaigns.edit_ship, table.ship(), "Far Horizon", 1)
    table.do(campaigns.edit_ship, table.ship(), "Far Horizon", 3)
    assert table.ship().next_number == 3


def test_renaming_a_ship_leaves_nothing_to_undo(owner):
    table = Table.start(owner)
    table.do(campaigns.edit_ship, table.ship(), "Auk", 1)
    assert table.ship().name == "Auk"
    with pytest.raises(Refused, match="nothing to undo"):
        table.do(undo_redo.undo)


def test_next_recovery_passes_over_the_archive_and_finds_those_after_it(table):
    table.do(bouts.impose, table.person("Kiera"), "jump", 2, HOUR)
    table.do(bouts.impose, table.person("Oskar"), "jump", 2, 5 * HOUR)
    table.do(crew.move, [table.person("Kiera")], None, archived=True)
    table.do(clock.to_next_recovery, table.ship())
    assert table.state.clock == 5 * HOUR


def test_a_whole_jump_begun_as_another_ship_is_due_out_waits_in_jump(table):
    table.do(campaigns.add_ship, "Little Tern")
    table.enter(ship=1, hours=10)
    table.do(clock.to_next_exit)
    table.do(jumps.execute_and_arrive, table.ship())
    assert (table.state.clock, table.ship().under_way.end) == (10 * HOUR, 178 * HOUR)
