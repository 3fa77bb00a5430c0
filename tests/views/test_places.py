"""A ship has a place from the start, and a jump takes only the port that it set out for."""

import pytest

from campaigns.actions import campaigns, jumps, misjump, routes, undo_redo
from campaigns.actions.jumps import Course
from campaigns.state.routes import names_ahead
from rules.calendars import HOUR
from tests.support.forms import OpenForm
from tests.support.tables import words


def dialog(table, referee, route, ship=0):
    return OpenForm(referee, f"{table.url}{route}?ship={table.ship(ship).uid}")


def plan(table, referee, ports, ship=0, **more):
    assert dialog(table, referee, "route/", ship).send(ports=ports, **more).status == 302
    table.campaign.refresh_from_db()


def ahead(table):
    return names_ahead(table.state, table.ship())


def test_a_ship_with_no_place_starts_at_the_first_port(table, referee, client):
    preview = referee.get(table.url + "route/preview/", {"ports": "Regina → Efate → Alell"})
    assert "The ship starts at Regina. Efate 008-1105" in words(preview)
    plan(table, referee, "Regina → Efate → Alell")
    assert "At Regina" in words(client.get(table.link))
    table.enter()
    assert table.ship().last.route == "Regina → Efate"


def test_the_dialog_can_say_where_the_ship_starts_and_put_it_right(table, referee):
    plan(table, referee, "Efate, Alell", start="Regnia")
    plan(table, referee, "Efate, Alell", start="Regina")
    table.do(undo_redo.undo)
    assert (table.ship().port, ahead(table)) == ("Regina", ["Efate", "Alell"])


def test_undoing_the_first_jump_puts_the_ship_back_where_it_started(table, referee):
    plan(table, referee, "Regina, Efate")
    table.do(jumps.execute_and_arrive, table.ship())
    assert table.ship().port == "Efate"
    assert "start" not in dialog(table, referee, "route/").values
    table.do(undo_redo.undo)
    assert (table.ship().port, ahead(table)) == ("Regina", ["Efate"])


@pytest.mark.parametrize("route_before", [[], ["Regina", "Roup"]])
def test_a_route_planned_in_jump_keeps_its_way_back(table, referee, route_before):
    table.do(routes.plan, table.ship(), route_before)
    table.do(jumps.execute, table.ship(), Course(destination="Regina"))
    assert "Regina" not in dialog(table, referee, "route/").values["ports"]
    plan(table, referee, "Efate, Alell, Regina")
    table.leave()
    assert ahead(table) == ["Efate", "Alell", "Regina"]


@pytest.mark.parametrize("has_arrived", [False, True])
@pytest.mark.parametrize(
    ("destination", "left"),
    [("Lunion", ["Efate"]), ("Deep space", ["Lunoin", "Efate"]), ("Efate", ["Lunoin"])],
)
def test_a_new_spelling_is_the_same_port_and_a_new_place_is_not(
    table, has_arrived, destination, left
):
    table.do(routes.plan, table.ship(), ["Lunoin", "Efate"])
    table.enter()
    if has_arrived:
        table.leave()
    table.do(misjump.replot, table.ship(), Course(destination=destination))
    if not has_arrived:
        table.leave()
    assert (table.ship().port, ahead(table)) == (destination, left)


@pytest.fixture
def apart(table, referee):
    table.do(campaigns.add_ship, "Shrike")
    plan(table, referee, "Regina")
    return table


def test_a_ship_at_another_port_starts_unticked_and_moves_if_it_joins(apart, referee):
    apart.do(jumps.execute_and_arrive, apart.ship(1), Course(destination="Efate"))
    form = dialog(apart, referee, "squadron/join/")
    box = f"ship-{apart.ship(1).uid}"
    assert "Shrike is at Efate. Joining puts it at Regina." in words(form.page)
    assert box not in form.values
    form.send(**{box: "on"})
    assert apart.state.ships[apart.ship(1).id].port == "Regina"
    apart.do(undo_redo.undo)
    assert apart.ship(1).port == "Efate"


@pytest.mark.parametrize("leader", [0, 1])
def test_a_ship_with_no_place_takes_the_squadrons(apart, referee, leader):
    assert dialog(apart, referee, "squadron/join/", leader).send().status == 302
    assert [ship.port for ship in apart.state.ships.values()] == ["Regina", "Regina"]


def test_a_skip_says_that_it_outlasts_the_route(table, referee):
    table.do(routes.plan, table.ship(), ["Efate", "Alell"])

    def forecast(count):
        return words(referee.get(table.url + "skip/preview/", {"jumps": count, "days": 7}))

    assert "The route ends at Alell, with 3 jumps to go." in forecast(5)
    assert "route" not in forecast(2)


def test_a_stay_that_another_ship_cut_short_is_not_the_usual_one(apart, referee):
    dialog(apart, referee, "port/").send(days=5)
    apart.campaign.refresh_from_db()
    apart.do(jumps.execute, apart.ship(1), Course(seconds=50 * HOUR))
    short = dialog(apart, referee, "port/")
    assert short.values["days"] == "2"
    short.send()
    apart.campaign.refresh_from_db()
    apart.do(jumps.exit_jump, apart.ship(1))
    assert dialog(apart, referee, "port/").values["days"] == "5"
