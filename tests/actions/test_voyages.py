"""Routes, port calls, squadrons, skipping ahead and old hands."""

import random
from dataclasses import replace
from statistics import mean

import pytest

from campaigns.actions import campaigns, clock, crew, jumps, misjump, routes, squadrons, undo_redo
from campaigns.actions.context import Refused
from campaigns.actions.crew import Newcomer
from campaigns.actions.port_call import may_leave, port_call
from campaigns.actions.skip_ahead import skip_ahead
from campaigns.campaign_file import restore_campaign
from campaigns.models import Bout, Check, Jump, ScoreChange
from campaigns.state import state_of
from rules import odds, void
from rules.calendars import HOUR
from tests.support.exports import export_campaign
from tests.support.tables import Table

DAY = 24 * HOUR
WEEK = 7 * DAY


def ahead(table, ship=0):
    return [port.name for port in table.state.ports_ahead(table.ship(ship))]


def whole_jump(table, destination=""):
    table.do(jumps.execute_and_arrive, table.ship(), jumps.Course(destination=destination))
    return table.ship().last.destination


def squadron(table, size=3):
    for number, name in enumerate(("Little Tern", "Auk"), 1):
        table.do(campaigns.add_ship, name, 10 * number)
        table.add(Newcomer(f"Pilot of {name}", 6, "crew"), ship=number)
    if size > 1:
        table.join(*range(size))


def test_each_jump_takes_the_next_port_and_undo_puts_it_back(table):
    table.do(routes.plan, table.ship(), ["Efate", "Alell", "Uakye"])
    assert whole_jump(table) == "Efate"
    table.do(routes.plan, table.ship(), ["Alell", "Boughene"])
    table.do(undo_redo.undo)
    assert ahead(table) == ["Efate", "Alell", "Boughene"]
    table.do(routes.plan, table.ship(), ["Efate", "Alell"])
    table.do(undo_redo.redo)
    assert ahead(table) == ["Alell"]
    table.do(undo_redo.undo)
    table.do(clock.advance, HOUR)
    table.do(clock.advance, HOUR)
    assert ahead(table) == ["Efate", "Alell"]


def test_a_detour_leaves_the_route_and_one_click_drops_the_ports_passed_over(table, owner):
    table.do(routes.plan, table.ship(), ["Efate", "Alell", "Uakye"])
    assert whole_jump(table, "Pixie") == "Pixie"
    assert ahead(table) == ["Efate", "Alell", "Uakye"]
    whole_jump(table, "alell")
    assert ahead(table) == ["Efate", "Uakye"]
    table.do(routes.drop_ports_passed_over, table.ship())
    restored = Table(restore_campaign(owner, export_campaign(table.campaign)), 1)
    assert ahead(table) == ahead(restored) == ["Uakye"]
    restored.do(undo_redo.undo)
    assert ahead(restored) == ["Efate", "Alell", "Uakye"]


def test_a_port_is_lost_on_arrival_and_a_change_of_course_keeps_it(table):
    table.do(routes.plan, table.ship(), ["Efate", "Alell"])
    table.enter()
    assert ahead(table) == ["Efate", "Alell"]
    table.do(misjump.replot, table.ship(), jumps.Course(destination="Alell"))
    table.leave()
    assert ahead(table) == ["Efate"]


def test_no_jump_is_offered_from_a_port_to_itself(table):
    whole_jump(table, "Efate")
    table.do(routes.plan, table.ship(), ["efate", "Alell"])
    assert whole_jump(table) == "Alell"
    assert ahead(table) == []


@pytest.mark.parametrize("game", ["mongoose", "starfrontiers"])
def test_ships_that_jump_together_arrive_together(owner, game):
    table = Table.start(owner, game).with_crew(Kiera=7)
    squadron(table)
    course = jumps.Course(destination="Efate", seconds=WEEK)
    table.do(jumps.execute_and_arrive, table.ship(2), course)
    for state in (table.state, state_of(restore_campaign(owner, export_campaign(table.campaign)))):
        legs = [ship.last for ship in state.ships.values()]
        assert [leg.number for leg in legs] == [1, 10, 20]
        assert {(leg.destination, leg.start, leg.end) for leg in legs} == {("Efate", 0, WEEK)}
        assert state.clock == WEEK
        assert {person.void_checks for person in state.people.values()} == {1}
    table.do(undo_redo.undo)
    assert [ship.last for ship in table.state.ships.values()] == [None] * 3


def test_a_ship_that_misjumps_parts_from_its_squadron(table):
    squadron(table)
    table.enter()
    table.do(misjump.replot, table.ship(1), jumps.Course(seconds=3 * WEEK), alone=True)
    assert table.state.squadron(table.ship()) == [table.ship(), table.ship(2)]
    table.do(undo_redo.undo)
    table.leave()
    assert [ship.under_way for ship in table.state.ships.values()] == [None] * 3


def test_joining_deletes_no_route_and_a_ship_that_parts_takes_a_copy(table):
    squadron(table, size=1)
    table.do(routes.plan, table.ship(), ["Efate", "Alell"])
    table.do(routes.plan, table.ship(1), ["Pixie"])
    table.join(0, 1)
    assert ahead(table, 1) == ["Efate", "Alell"]
    table.do(undo_redo.undo)
    assert ahead(table, 1) == ["Pixie"]
    table.do(undo_redo.redo)
    whole_jump(table)
    table.do(squadrons.part, table.ship())
    table.do(routes.plan, table.ship(), ["Uakye"])
    assert (ahead(table), ahead(table, 1)) == (["Uakye"], ["Alell"])


def test_undoing_a_parting_and_a_joining_gives_each_ship_its_own_route_back(table):
    squadron(table, size=1)
    table.do(routes.plan, table.ship(), ["Efate", "Alell"])
    table.do(routes.plan, table.ship(1), ["Pixie"])
    table.join(0, 1)
    table.do(squadrons.part, table.ship(1))
    for _ in range(2):
        table.do(undo_redo.undo)
    assert (ahead(table), ahead(table, 1)) == (["Efate", "Alell"], ["Pixie"])


def test_a_route_that_a_follower_brought_is_not_flown_twice(table):
    squadron(table, size=1)
    table.do(routes.plan, table.ship(1), ["Pixie"])
    table.join(0, 1)
    assert whole_jump(table) == "Pixie"
    table.do(squadrons.part, table.ship(1))
    assert ahead(table, 1) == []


@pytest.mark.parametrize("astray", [0, 1])
def test_a_ship_found_to_have_arrived_elsewhere_has_the_port_ahead_until_that_is_undone(
    table, astray
):
    squadron(table, size=2)
    table.do(routes.plan, table.ship(), ["Efate", "Alell"])
    whole_jump(table)
    table.do(misjump.replot, table.ship(astray), jumps.Course(destination="Pixie"), alone=True)
    assert (ahead(table, astray), ahead(table, 1 - astray)) == (["Efate", "Alell"], ["Alell"])
    table.do(undo_redo.undo)
    assert ahead(table) == ["Alell"]


def test_a_squadron_and_a_hold_survive_a_campaign_file(table, owner):
    squadron(table)
    table.hold()
    restored = Table(restore_campaign(owner, export_campaign(table.campaign)), 1)
    before = restored.campaign.head
    restored.enter()
    assert all(ship.under_way for ship in restored.state.ships.values())
    assert restored.campaign.players_head == before


def test_a_squadron_makes_one_port_call_and_as_many_board_as_leave(table):
    squadron(table)
    table.do(crew.generate_passengers, table.ship(2), 3)
    table.do(port_call, table.ship(1), WEEK, may_leave(table.state, table.ship())[:2])
    assert table.state.clock == WEEK
    assert [len(table.state.aboard(table.ship(n))) for n in range(3)] == [2, 1, 4]
    table.do(port_call, table.ship(1), WEEK, [])
    assert len(table.state.aboard(table.ship(2))) == 4


def test_a_port_call_that_an_exit_would_cut_short_is_refused(table):
    squadron(table, size=1)
    table.enter(ship=1, hours=48)
    with pytest.raises(Refused, match="Little Tern leaves jump in 2 d"):
        table.do(port_call, table.ship(), WEEK, [], awake=3)


def record(table):
    """Every row that a jump writes, with names in the place of ids."""
    of_campaign = {"event__campaign": table.campaign}
    columns = {
        Jump: ("ship__name", "number", "origin", "destination", "start", "end", "under_way"),
        Check: ("character__name", "track", "time", "target", "level_before", "dice", "level"),
        Bout: ("character__name", "track", "cause", "level", "start", "end", "horizon"),
        ScoreChange: ("character__name", "reason", "change", "score", "void_checks"),
    }
    return [
        list(model.objects.filter(**of_campaign).order_by("id").values_list(*names))
        for model, names in columns.items()
    ]


@pytest.mark.parametrize("rules", [{}, {"rolled_length": True}, {"jump_sickness": False}])
@pytest.mark.parametrize(("seed", "stay", "ships"), [(1, 0, 1), (2, HOUR, 3), (3, WEEK, 2)])
def test_a_skip_equals_single_jumps_with_the_same_dice(owner, rules, seed, stay, ships):
    skipped, by_hand = (Table.start(owner, seed=seed, **rules) for _ in range(2))
    for table in (skipped, by_hand):
        table.with_crew(Kiera=4, Oskar=7).do(crew.generate_passengers, table.ship(), 3)
        squadron(table, ships)
        table.do(routes.plan, table.ship(), ["Efate", "Alell"])
    skipped.do(skip_ahead, skipped.ship(), 12, stay)
    for made in range(12):
        if made and stay:
            by_hand.do(clock.advance, stay)
        by_hand.do(jumps.execute_and_arrive, by_hand.ship())
    assert record(skipped) == record(by_hand)
    assert skipped.state.clock == by_hand.state.clock > 0
    skipped.do(undo_redo.undo)
    assert skipped.state.clock == 0
    assert ahead(skipped) == ["Efate", "Alell"]


@pytest.mark.parametrize("void_only", [False, True])
@pytest.mark.parametrize("due", [3 * DAY, 10 * DAY, 2 * WEEK, 3 * WEEK])
def test_a_skip_stops_at_another_ships_exit(table, due, void_only):
    table.do(campaigns.add_ship, "Little Tern")
    table.do(jumps.execute, table.ship(1), jumps.Course(seconds=due))
    table.do(campaigns.change_rules, replace(table.state.rules, jump_sickness=not void_only))
    table.do(skip_ahead, table.ship(), 30, WEEK)
    assert table.state.clock == due
    with pytest.raises(Refused, match=r"is in jump|Little Tern is due"):
        table.do(skip_ahead, table.ship(), 30, WEEK)


def test_too_long_a_skip_for_a_crowd_is_refused_at_once(table):
    table.do(crew.generate_passengers, table.ship(), 398)
    with pytest.raises(Refused, match="With 400 people checking, skip at most 100 jumps"):
        table.do(skip_ahead, table.ship(), 101, WEEK)


def test_ageing_agrees_with_the_exact_forecast():
    rng = random.Random(1)
    exact = odds.void_forecast(score=70, jumps=50)[-1]
    rolled = mean(void.aged(score=70, jumps=50, rng=rng) for _ in range(600))
    assert rolled == pytest.approx(sum(score * p for score, p in exact.items()), abs=0.6)
    assert void.aged(score=70, jumps=10**6, decay=void.Decay(floor=30), rng=rng) == 30


def ledger(table, name):
    rows = ScoreChange.objects.filter(character=table.person(name).id).order_by("id")
    return list(rows.values_list("reason", flat=True))


def test_an_old_hands_jumps_age_their_score_unless_it_was_typed(table):
    table.add(Newcomer("Vet", 7, jumps_before=200), Newcomer("Typed", 7, void_score=70))
    assert ledger(table, "Vet") == ["given", "aged"]
    assert table.person("Vet").score < 30
    for name in ("Vet", "Typed", "Kiera"):
        table.do(crew.edit, table.person(name), table.person(name)._replace(jumps_before=2))
    assert 74 <= table.person("Vet").score <= 76
    assert ledger(table, "Typed") == ["typed"]
    assert ledger(table, "Kiera") == ["given", "given", "aged"]


def test_a_change_of_rules_does_not_make_an_old_hand_young(table):
    table.add(Newcomer("Vet", 7, jumps_before=200))
    score = table.person("Vet").score
    table.do(campaigns.change_rules, replace(table.state.rules, pcs_start_high=False))
    assert table.person("Vet").score == score
