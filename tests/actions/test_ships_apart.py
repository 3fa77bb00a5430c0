"""Each ship keeps its own checks and route, whatever the others do."""

import pytest

from campaigns.actions import campaigns, clock, corrections, crew, jumps, misjump, routes, undo_redo
from campaigns.actions.corrections import Correction
from campaigns.actions.crew import Newcomer
from tests.campaign_file import files
from tests.support.tables import Table, bout

HOUR = 3600


@pytest.fixture
def fleet(table):
    table.do(campaigns.add_ship, "Little Tern")
    return table


def whole_jump(table, ship=0, **options):
    table.do(jumps.execute_and_arrive, table.ship(ship), **options)
    return table.ship(ship).last.destination


def test_each_ship_follows_its_own_route_and_undo_gives_a_port_back(fleet):
    fleet.do(routes.plan, fleet.ship(), ["Efate", "Alell"])
    fleet.do(routes.plan, fleet.ship(1), ["Pixie"])
    assert whole_jump(fleet, 1) == "Pixie"
    assert whole_jump(fleet) == "Efate"
    fleet.do(undo_redo.undo)
    assert [whole_jump(fleet) for _ in range(3)] == ["Efate", "Alell", ""]


@pytest.mark.parametrize(("ship", "exit_hour"), [(0, 200), (1, 210)])
def test_ships_that_entered_apart_and_then_joined_misjump_together(owner, fleet, ship, exit_hour):
    fleet.enter(hours=100)
    fleet.do(clock.advance, 10 * HOUR)
    fleet.enter(ship=1, hours=90)
    fleet.join(0, 1)
    fleet.do(misjump.replot, fleet.ship(ship), jumps.Course(seconds=200 * HOUR))
    assert [fleet.ship(each).under_way.end for each in (0, 1)] == [exit_hour * HOUR] * 2
    files.assert_restores(owner, fleet)


def test_redone_jumps_take_their_ports_again_after_the_route_was_extended(table):
    table.do(routes.plan, table.ship(), ["Efate", "Alell"])
    for _ in range(2):
        whole_jump(table)
    for _ in range(2):
        table.do(undo_redo.undo)
    table.do(routes.plan, table.ship(), ["Efate", "Alell", "Uakye"])
    for _ in range(2):
        table.do(undo_redo.redo)
    assert whole_jump(table) == "Uakye"


def test_the_ship_in_play_is_the_last_that_acted_and_a_squadrons_is_its_leader(owner, fleet):
    whole_jump(fleet, 1)
    Table.start(owner).enter()
    fleet.do(clock.advance, HOUR)
    assert fleet.state.ship_in_play.name == "Little Tern"
    fleet.join(0, 1)
    fleet.add(Newcomer("Yan", 7), ship=1)
    assert fleet.state.ship_in_play.name == "Far Horizon"
    for _ in range(2):
        fleet.do(undo_redo.undo)
    assert fleet.state.ship_in_play.name == "Little Tern"


def test_ships_that_happen_to_jump_alike_are_no_squadron(fleet):
    fleet.enter()
    fleet.enter(ship=1)
    assert fleet.state.squadron(fleet.ship()) == [fleet.ship()]


def test_a_corrected_stat_leaves_earlier_jumps_and_those_on_other_ships(fleet):
    fleet.do(campaigns.edit_ship, fleet.ship(1), "Little Tern", 2)
    for _ in range(2):
        fleet.enter()
        fleet.leave()
    fleet.do(crew.move, [fleet.person("Kiera")], fleet.ship(1))
    for jump in range(2):
        fleet.enter(ship=1, Kiera=bout(1, 1))
        fleet.do(corrections.correct, fleet.recorded("Kiera"), Correction(stat=8 + jump))
        fleet.leave(ship=1)
    corrected = fleet.campaign.events.filter(corrects__isnull=False).order_by("id")
    tern = fleet.ship(1).id
    assert list(corrected.values_list("ship_id", "jump_number")) == [(tern, 2), (tern, 3)]


def test_a_ships_checks_are_those_of_its_own_latest_jump(fleet):
    for ship in (0, 1, 0, 1):
        whole_jump(fleet, ship)
    checks = fleet.state.crew_checks(fleet.ship())
    assert [check.time for check in checks] == [336 * HOUR, 504 * HOUR]


def test_a_voyage_links_only_to_its_own_ships_jumps(fleet, referee):
    fleet.do(campaigns.edit_ship, fleet.ship(), "Far Horizon", 2)
    whole_jump(fleet)
    for _ in range(3):
        whole_jump(fleet, 1)
    voyages = f"{fleet.url}voyage/{fleet.ship().uid}/"
    page = referee.get(f"{voyages}2/").text
    assert [number for number in (1, 2, 3) if f"{voyages}{number}/" in page] == [2]


@pytest.mark.parametrize(
    ("origin", "destination", "route"),
    [("Efate", "Alell", "Efate → Alell"), ("Efate", "", "from Efate"), ("", "Alell", "to Alell")],
)
def test_a_jump_is_named_by_whichever_ends_are_known(table, origin, destination, route):
    whole_jump(table, course=jumps.Course(origin, destination))
    assert table.ship().last.route == route
