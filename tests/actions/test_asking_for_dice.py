"""When the players can be asked to roll, and what a phone may then write."""

from dataclasses import replace
from functools import partial

import pytest

from campaigns.actions import (
    bouts,
    campaigns,
    clock,
    corrections,
    crew,
    jumps,
    outside_log,
    player_rolls,
    roll_requests,
    undo_redo,
)
from campaigns.actions.context import Refused
from campaigns.actions.crew import Newcomer
from campaigns.actions.perform import write_keeping_version
from campaigns.models import Check, PlayerRoll, RollRequest
from campaigns.state import rolls
from campaigns.state.roll_requests import players_dice
from tests.support.phones import Phone, ask_phones
from tests.support.tables import Table

HOUR = 3600


def ask_id(table, name="Kiera"):
    return RollRequest.objects.last().uid + table.person(name).uid


def dice_of(table, name="Kiera"):
    return Phone(table, name).dice


def tap(table, name="Kiera", phone="a phone", code=None, **options):
    options |= {"phone": phone, "ask": ask_id(table, name), "playing": table.person(name).uid}
    options |= {"code": code or table.campaign.code, "second_tap": False}
    write_keeping_version(table.campaign, partial(player_rolls.roll, **options))


def names_asked(table):
    return [roller.person.name for roller in players_dice(table.campaign).asked]


def test_only_player_characters_in_plain_sight_are_asked(table):
    table.add(Newcomer("Yan", 7, "crew"), Newcomer("Stowaway", 7, hidden=True))
    ask_phones(table)
    assert names_asked(table) == ["Kiera", "Oskar"]


def test_someone_who_comes_aboard_is_asked_too(table):
    ask_phones(table)
    table.add(Newcomer("Yan", 7))
    assert names_asked(table) == ["Kiera", "Oskar", "Yan"]


def test_the_players_cannot_be_asked_without_phones_or_a_link(table):
    with pytest.raises(Refused, match="Choose Phones"):
        table.do(roll_requests.ask, table.ship(), "entry")
    table.do(outside_log.edit_campaign, link_on=False)
    with pytest.raises(Refused, match="link is off"):
        ask_phones(table)


def test_the_players_can_be_asked_over_a_held_result_and_their_cards_do_not_show_it(table):
    table.hold()
    table.enter(void={"Kiera": {"check": 100}})
    table.leave()
    assert table.person("Kiera").score == 75
    ask_phones(table)
    assert "Roll 76 or less on d100" in Phone(table, "Kiera").look()


def test_the_players_cannot_be_asked_for_a_check_that_is_not_to_be_made(table):
    with pytest.raises(Refused, match="not this ship’s next check"):
        ask_phones(table, "exit")
    table.enter()
    table.do(campaigns.change_rules, replace(table.state.rules, checks_at="entry"))
    with pytest.raises(Refused, match="no check to ask for"):
        ask_phones(table, "exit")


def test_a_crew_with_no_player_character_cannot_be_asked(owner):
    with pytest.raises(Refused, match="no player character"):
        ask_phones(Table.start(owner).with_crew("crew", Yan=7))


def test_another_ships_earlier_exit_stops_a_request_for_the_exit_but_not_an_adjustment(table):
    table.do(campaigns.add_ship, "Little Tern")
    table.enter(ship=1, hours=10)
    table.enter()
    with pytest.raises(Refused, match="Little Tern leaves its jump first"):
        ask_phones(table, "exit")
    ask_phones(table, "adjustment")
    assert RollRequest.objects.get().step == "adjustment"


def test_a_request_for_another_step_or_ship_does_not_discard_the_open_one(table):
    table.do(campaigns.add_ship, "Little Tern")
    table.add(Newcomer("Yan", 7), ship=1)
    table.enter(ship=1)
    table.enter()
    ask_phones(table, "adjustment")
    for ship, step in ((0, "exit"), (1, "adjustment")):
        with pytest.raises(Refused, match="rolling for another check"):
            ask_phones(table, step, ship=ship)


def test_asking_again_keeps_the_dice_and_leaves_a_phones_open_page_good(table):
    ask_phones(table)
    tap(table)
    before = (ask_id(table), dice_of(table))
    table.modify(Kiera=1)
    ask_phones(table)
    assert (ask_id(table), dice_of(table)) == before


def test_a_request_is_cancelled_once(table):
    table.do(roll_requests.set_phones_roll, False)
    with pytest.raises(Refused, match="No request is open"):
        table.do(roll_requests.cancel)
    ask_phones(table)
    table.do(roll_requests.cancel)
    with pytest.raises(Refused, match="No request is open"):
        table.do(roll_requests.cancel)


def test_a_first_tap_sent_twice_does_not_roll_the_bout(table):
    ask_phones(table)
    tap(table, typed={("jump", "check"): [9], ("void", "check"): [1]})
    tap(table)
    assert dice_of(table)["jump"] == '{"check":[9,[]]}'


def test_a_roll_belongs_to_the_first_phone_for_that_request_only(table):
    ask_phones(table)
    tap(table)
    with pytest.raises(Refused, match="Another phone has rolled"):
        tap(table, phone="another")
    table.do(roll_requests.cancel)
    ask_phones(table)
    tap(table, phone="another")
    assert PlayerRoll.objects.get(ended_by=None).phone == "another"


@pytest.mark.parametrize("change", ["stat", "bout", "clock"])
def test_a_phone_can_still_roll_after_the_game_has_changed(table, change):
    ask_phones(table)
    kiera = table.person("Kiera")
    changes = {
        "stat": lambda context: crew.edit(context, kiera, kiera._replace(stat=5)),
        "bout": lambda context: bouts.impose(context, kiera, "jump", 2, HOUR),
        "clock": lambda context: clock.advance(context, HOUR),
    }
    table.do(changes[change])
    tap(table)
    assert dice_of(table).keys() == {"jump", "void"}


def test_a_phone_cannot_roll_for_someone_who_has_been_hidden(table):
    ask_phones(table)
    table.do(outside_log.edit_identity, table.person("Kiera"), hidden=True)
    with pytest.raises(Refused, match="no longer wanted"):
        tap(table)


def test_undoing_a_discard_brings_the_dice_back(table):
    ask_phones(table)
    tap(table)
    table.do(roll_requests.discard, table.person("Kiera"))
    assert not players_dice(table.campaign).rolled
    table.do(undo_redo.undo)
    assert players_dice(table.campaign).rolled.keys() == {table.person("Kiera").id}


@pytest.mark.parametrize(
    "action", [outside_log.replace_link, partial(outside_log.edit_campaign, link_on=False)]
)
def test_a_tap_on_its_way_is_refused_if_the_link_is_withdrawn_first(table, action):
    ask_phones(table)
    code = table.campaign.code
    table.do(action)
    with pytest.raises(Refused, match="replaced or turned off"):
        tap(table, code=code)


def test_a_cancelled_request_makes_way_for_another_check(table):
    table.enter()
    ask_phones(table, "adjustment")
    table.do(roll_requests.cancel)
    ask_phones(table, "exit")
    assert players_dice(table.campaign).request.step == "exit"


def rolled_totals(table):
    checks = Check.objects.filter(character=table.person("Kiera").id, track="jump")
    return [rolls.used(check.dice)["check"].total for check in checks.as_of(table.campaign.head)]


def roll_and_check(table, step, total):
    ask_phones(table, step)
    Phone(table, "Kiera").type(jump_check=total, void_check=1)
    table.do(jumps.execute if step == "entry" else jumps.exit_jump, table.ship())


@pytest.mark.parametrize("phones_stay_on", [True, False])
def test_an_undone_check_uses_the_same_dice_again(table, phones_stay_on):
    roll_and_check(table, "entry", 12)
    table.do(roll_requests.set_phones_roll, phones_stay_on)
    table.do(undo_redo.undo)
    table.do(jumps.execute_and_arrive, table.ship())
    assert rolled_totals(table)[0] == 12
    table.do(roll_requests.set_phones_roll, True)
    assert players_dice(table.campaign).request is None


def test_the_dice_stay_with_the_phones_while_a_players_own_roll_is_held(table):
    table.hold()
    roll_and_check(table, "entry", 12)
    with pytest.raises(Refused, match="Press Reveal"):
        table.do(roll_requests.set_phones_roll, False)


def test_nobody_is_added_to_a_check_while_their_dice_for_it_are_waiting(table):
    ask_phones(table)
    tap(table)
    table.do(crew.move, [table.person("Kiera")], None)
    table.do(jumps.execute, table.ship())
    table.do(crew.move, [table.person("Kiera")], table.ship())
    with pytest.raises(Refused, match="Kiera has dice waiting"):
        table.do(corrections.correct, table.recorded("Kiera"), corrections.Correction())
