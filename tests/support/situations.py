"""The situations in which every action is tried. Each is laid over the same small game."""

from dataclasses import replace

from campaigns.actions import (
    bouts,
    campaigns,
    clock,
    crew,
    jumps,
    misjump,
    roll_requests,
    routes,
    undo_redo,
)
from campaigns.actions.crew import Newcomer
from rules.calendars import HOUR
from tests.support.phones import Phone, ask_phones
from tests.support.tables import Table

SITUATIONS = []
PLAYERS_DIE = 11


def situation(arrange):
    SITUATIONS.append(arrange)
    return arrange


def small_game(owner, *, in_jump):
    """Two ships, each a jump old. Kiera is ill, Wren is hidden, and Drax is masked."""
    table = Table.start(owner).with_crew(Kiera=7, Oskar=9).with_crew("passenger", Ansa=6)
    table.add(
        Newcomer("Wren", 7, "passenger", hidden=True),
        Newcomer("Drax", 8, "passenger", public_name="Mr Pell"),
    )
    table.do(campaigns.add_ship, "Little Tern")
    table.add(Newcomer("Rusk", 7), ship=1)
    for number in (1, 0):
        table.do(jumps.execute_and_arrive, table.ship(number), jumps.Course("Mora", "Roup"))
    table.do(bouts.impose, table.person("Kiera"), "jump", 2, 5 * HOUR)
    table.note()
    if in_jump:
        for number in (1, 0):
            table.do(jumps.execute, table.ship(number), jumps.Course(destination="Efate"))
    return table


@situation
def a_hold(table):
    table.hold()
    table.do(clock.advance, HOUR)


@situation
def a_request_with_dice_in_it(table):
    ask_phones(table, "exit" if table.ship().under_way else "entry")
    Phone(table, "Oskar").type(jump_check=PLAYERS_DIE, void_check=1)
    assert table.campaign.player_rolls.exists()


@situation
def a_request_under_a_hold(table):
    a_hold(table)
    a_request_with_dice_in_it(table)


@situation
def a_squadron(table):
    table.join(0, 1)


@situation
def a_route(table):
    table.do(routes.plan, table.ship(), ["Efate", "Alell", "Uakye"])


@situation
def a_port_passed_over(table):
    if not table.ship().under_way:
        table.do(routes.plan, table.ship(), ["Boughene", "Pixie", "Efate"])
        table.do(jumps.execute_and_arrive, table.ship(), jumps.Course(destination="Pixie"))


@situation
def another_ship_due_out(table):
    table.do(campaigns.add_ship, "Great Auk")
    table.do(jumps.execute, table.ship(2), jumps.Course(seconds=48 * HOUR))


@situation
def a_hidden_ship_and_a_misjump(table):
    table.do(campaigns.add_ship, "Black Widow", hidden=True)
    table.do(crew.move, [table.person("Drax")], table.ship(2))
    table.do(jumps.execute, table.ship(2), jumps.Course(seconds=999 * HOUR))
    table.modify(everyone=-1)
    if table.ship().under_way:
        table.do(misjump.replot, table.ship(), jumps.Course(destination="Deep space"), easier=-2)


@situation
def sleepers(table):
    ansa = table.person("Ansa")
    table.do(crew.edit, ansa, ansa._replace(exempt="low berth"))


@situation
def a_new_game_session(table):
    table.do(lambda context: context.start_session("The heist"))


@situation
def something_undone(table):
    table.do(jumps.exit_jump if table.ship().under_way else jumps.execute, table.ship())
    table.do(undo_redo.undo)


@situation
def all_at_once(table):
    table.do(roll_requests.set_phones_roll, True)
    table.do(campaigns.change_rules, replace(table.state.rules, personal_dms=True))
    for arrange in (a_squadron, a_route, sleepers, a_new_game_session, a_hold):
        arrange(table)
    table.do(clock.advance, HOUR)
    table.do(undo_redo.undo)
