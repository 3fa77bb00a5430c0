"""Players rolling on their phones: what counts, what is refused, and what stays secret."""

from dataclasses import replace

import pytest
from django.test import Client

from campaigns.access import throttle
from campaigns.actions import (
    bouts,
    campaigns,
    clock,
    corrections,
    crew,
    jumps,
    misjump,
    outside_log,
    roll_requests,
    skip_ahead,
    undo_redo,
)
from campaigns.actions.context import Refused
from campaigns.actions.crew import Newcomer
from campaigns.campaign_file import restore_campaign
from campaigns.models import Check, PlayerRoll
from campaigns.screens.phone import pushed_page
from campaigns.state import rolls
from campaigns.state.roll_requests import players_dice
from rules.calendars import HOUR
from tests.support import board
from tests.support.exports import export_campaign
from tests.support.forms import OpenForm
from tests.support.phones import Phone, ask_phones
from tests.support.tables import Table, bout, words

FAILS = {"jump_check": 9, "void_check": 1}
BOUT = {"second_tap": "on", "jump_severity": 1, "jump_duration": 7, "jump_unit": 5}


@pytest.fixture
def kiera(table):
    ask_phones(table)
    return Phone(table, "Kiera")


def check_of(table, name, track="jump"):
    checks = Check.objects.filter(character=table.person(name).id, track=track)
    return checks.as_of(table.campaign.head).last()


def panel(table, referee, **changes):
    """Press a button of the panel as it stands."""
    drawn = OpenForm(referee, table.url).values
    kept = {name: value for name, value in drawn.items() if name != "version"}
    return table.post(referee, "jump/", **kept | changes)


def test_the_link_is_read_only_until_the_referee_asks(table, client):
    assert client.post(table.link + "roll/").status_code == 404
    table.do(roll_requests.set_phones_roll, True)
    assert "no longer wanted" in Phone(table, "Kiera").roll()
    assert not PlayerRoll.objects.exists()
    assert "rolls" not in client.get(table.link).text


@pytest.mark.parametrize(
    ("game", "stat", "asks"),
    [
        ("mongoose", 6, "Roll 6 or less on 2D END 6: 42% to pass"),
        ("gurps", 17, "Roll 16 or less on 3D HT 17: 98% to pass"),
        ("t20", 20, "Roll 16 or less on 3D CON 20: 98% to pass"),
        ("gurps", 10, "Roll 10 or less on 3D HT 10: 50% to pass"),
        ("starfrontiers", 45, "Roll 65 or less on d100 Void score 65: 65% to pass"),
    ],
)
def test_a_phone_asks_in_the_games_terms(owner, game, stat, asks):
    table = Table.start(owner, game).with_crew(Yan=stat)
    ask_phones(table)
    assert asks in Phone(table, "Yan").look()


@pytest.mark.parametrize("stat", [2, 3, 4, 5, 15])
@pytest.mark.parametrize("high", [True, False])
def test_two_taps_at_most_give_the_very_dice_of_the_check(owner, referee, stat, high):
    table = Table.start(owner, pcs_start_high=high).with_crew(Kiera=stat, Oskar=9)
    ask_phones(table)
    kiera = Phone(table, "Kiera")
    kiera.roll()
    first = kiera.dice
    kiera.roll()
    assert kiera.dice == first
    assert "over to the referee" in kiera.roll(second_tap="on")
    thrown = kiera.dice
    kiera.roll(second_tap="on")
    assert panel(table, referee).status_code == 302
    for track in ("jump", "void"):
        check = check_of(table, "Kiera", track)
        assert rolls.used(check.dice) == rolls.used(thrown[track])
        assert set(check.by_player.split()) == rolls.used(check.dice).keys()
    assert check_of(table, "Oskar").by_player == ""
    assert players_dice(table.campaign).request is None


def test_typed_dice_are_marked_and_only_the_needed_ones_are_asked_for(
    table, referee, kiera, client
):
    assert "Severity" not in kiera.look()
    assert "2D rolls 2 to 12, not 13" in kiera.type(jump_check=13, void_check=1)
    assert "2D cannot show 3+4+5" in kiera.type(jump_check="3+4+5", void_check=1)
    assert "Type a total in every box" in kiera.type(jump_check=9)
    assert kiera.dice == {}
    page = kiera.type(**FAILS)
    assert "Jump sickness, typed 9 against END 7: failed by 2" in page
    assert "Severity Length Unit of length Send" in page
    assert "typed 9, failed" in words(client.get(table.link))
    assert "Dizziness for 5 h" in kiera.type(**BOUT)
    row = board.rows(referee.get(table.url).text)[kiera.person.uid].text
    assert "9 typed failed by 2" in row
    panel(table, referee)
    assert table.sickness("Kiera") == (2, 5 * HOUR)
    assert "9 against END 7; typed by the player" in words(client.get(table.link + "log/"))


def test_the_log_says_who_threw_each_die_through_undo_a_correction_and_a_file(
    table, referee, kiera, owner
):
    kiera.type(**FAILS)
    panel(table, referee, **{f"{kiera.person.uid}.jump.severity": 3})
    table.do(undo_redo.undo)
    table.do(undo_redo.redo)
    table.do(corrections.correct, table.recorded("Kiera"), corrections.Correction(6))
    restored = restore_campaign(owner, export_campaign(table.campaign))
    told = (
        "The player typed the check. The referee typed the severity. "
        "Jumpsick rolled the length and the unit."
    )
    assert told in referee.get(f"/c/{restored.pk}/log/csv/").text
    assert restored.phones_roll
    fix = corrections.Correction(typed={"jump": {"check": 3}})
    table.do(corrections.correct, table.recorded("Kiera"), fix)
    assert check_of(table, "Kiera").by_player == ""
    assert check_of(table, "Kiera", "void").by_player == "check"


def test_the_referee_can_turn_typing_off(table, kiera):
    table.do(outside_log.edit_campaign, players_may_type=False)
    assert "real dice" not in kiera.look()
    assert "turned typed dice off" in kiera.type(**FAILS)


def test_to_type_over_a_roll_the_referee_discards_it_and_the_log_says_so(
    table, referee, kiera, client
):
    kiera.type(**FAILS)
    typed = {f"{kiera.person.uid}.jump.check": 2}
    assert panel(table, referee, **typed).status_code == 422
    table.post(referee, f"dice/discard/{kiera.person.uid}/")
    panel(table, referee, **typed)
    assert check_of(table, "Kiera").dice == '{"check":[2,[]]}'
    assert "the referee discarded their roll of 9 and 1" in words(client.get(table.link + "log/"))


def test_a_tap_leaves_the_referees_forms_good(table, referee, kiera):
    form = OpenForm(referee, table.url + "passengers/")
    kiera.roll()
    assert form.send().status == 302


@pytest.mark.parametrize("changes_character", [False, True])
def test_every_page_says_who_rolled_for_whom(table, referee, kiera, client, changes_character):
    table.add(Newcomer("Yan", 7))
    assert "Roll for an absent friend Oskar" in kiera.look()
    oskar = kiera.for_friend("Oskar")
    if changes_character:
        kiera.roll()
        oskar = Phone(table, "Oskar", kiera.client)
    oskar.type(jump_check=12, void_check=1)
    assert "Another phone has rolled for Oskar" in Phone(table, "Oskar").look()
    assert "rolled by Kiera’s player" in words(referee.get(table.url))
    panel(table, referee)
    rows = board.rows(referee.get(table.url).text)
    assert "typed by Kiera’s player" in rows[oskar.person.uid].text
    assert "player" not in rows[kiera.person.uid].text.replace("Player character", "")
    assert "rolled by Jumpsick" in rows[table.person("Yan").uid].text
    log = words(client.get(table.link + "log/"))
    assert "Kiera’s player rolled for Oskar." in log
    assert "Jumpsick rolled for" in log
    for page in ("", "log/csv/", f"crew/{oskar.person.uid}/"):
        assert "Kiera’s player typed the check." in words(client.get(table.link + page)), page


def test_a_friend_who_is_later_hidden_is_not_named(table, kiera, client):
    kiera.for_friend("Oskar").type(jump_check=12, void_check=1)
    table.do(jumps.execute, table.ship())
    table.do(outside_log.edit_identity, kiera.person, hidden=True)
    log = words(client.get(table.link + "log/?rolls=on"))
    assert "The dice for Oskar came from a shared phone." in log
    assert "Kiera" not in log


def test_view_as_player_cannot_roll(table, referee, kiera):
    tab = Phone(table, "Kiera", referee)
    assert "this page cannot roll" in tab.look()
    tab.roll()
    assert kiera.dice == {}


def test_one_phone_cannot_use_up_the_tables_taps(table, kiera, monkeypatch):
    monkeypatch.setattr(throttle, "MOST_TAPS_A_MINUTE_BY_PHONE", 2)
    monkeypatch.setattr(throttle, "MOST_TAPS_A_MINUTE", 3)
    data = {"do": "roll", "ask": kiera.ask}
    statuses = [kiera.client.post(kiera.url, data).status_code for _ in range(5)]
    assert statuses == [200, 200, 429, 429, 429]
    oskar = Phone(table, "Oskar")
    oskar.roll()
    assert oskar.dice


def test_a_tap_needs_its_token_and_its_origin_and_is_limited(table, kiera, monkeypatch):
    strict = Client(enforce_csrf_checks=True)
    token = OpenForm(strict, kiera.url).values["csrfmiddlewaretoken"]
    data = {"do": "roll", "ask": kiera.ask}
    assert strict.post(kiera.url, data).status_code == 403
    data["csrfmiddlewaretoken"] = token
    assert strict.post(kiera.url, data, headers={"Origin": "null"}).status_code == 403
    assert strict.post(kiera.url, data, headers={"Origin": "http://testserver"}).status_code == 200
    monkeypatch.setattr(throttle, "MOST_TAPS_A_MINUTE", 3)
    assert [strict.post(kiera.url, data).status_code for _ in range(3)] == [200, 200, 429]


def to_another_ship(table):
    table.do(campaigns.add_ship, "Little Tern")
    table.do(crew.move, [table.person("Kiera")], table.ship(1))
    table.do(jumps.execute, table.ship(1))


def with_a_squadron(table):
    table.do(campaigns.add_ship, "Little Tern")
    table.join(1, 0)
    table.do(jumps.execute, table.ship(1))


def after_the_clock_and_the_rules(table):
    table.do(clock.advance, 60)
    table.do(campaigns.change_rules, replace(table.state.rules, void_floor=9))
    table.do(jumps.execute, table.ship())


def by_a_skip(table):
    table.do(skip_ahead.skip_ahead, table.ship(), 2, 0)


@pytest.mark.parametrize(
    "play", [to_another_ship, with_a_squadron, after_the_clock_and_the_rules, by_a_skip]
)
def test_whatever_makes_the_check_uses_the_players_die_once(table, kiera, play):
    kiera.type(jump_check=12, void_check=1)
    play(table)
    first, *later = Check.objects.filter(character=kiera.person.id, track="jump").order_by("id")
    assert (rolls.used(first.dice)["check"].total, first.by_player) == (12, "check")
    assert [check.by_player for check in later if check.by_player] == []


def test_a_die_that_no_longer_fits_stops_the_check(owner):
    table = Table.start(owner, "t5")
    table.add(Newcomer("Kiera", 13, dice_count=3))
    ask_phones(table)
    kiera = Phone(table, "Kiera")
    kiera.type(jump_check=17, void_check=1)
    table.do(crew.edit, kiera.person, kiera.person._replace(dice_count=2))
    with pytest.raises(Refused, match="the dice that Kiera rolled no longer fit"):
        table.do(jumps.execute, table.ship())


def test_a_new_stat_or_modifier_judges_the_same_dice_again(table, referee, kiera):
    oskar = Phone(table, "Oskar")
    for each in (kiera, oskar):
        each.type(**FAILS)
    table.do(crew.edit, kiera.person, kiera.person._replace(stat=9))
    assert "9 against END 9: passed" in kiera.look()

    table.modify(Oskar=-2)
    panel(table, referee, step="ask-execute", destination="Efate")
    assert "failed by 2" in oskar.look()
    table.post(referee, "jump/")  # From a page that never had the destination typed.
    assert check_of(table, "Oskar").easier == -2
    assert table.ship().last.destination == "Efate"


def test_a_secret_change_leaves_the_request_alone(table, referee):
    table.add(Newcomer("Wren", 5, hidden=True), Newcomer("Pell", 5, "passenger"))
    table.enter(Kiera=bout(2, 5))
    ask_phones(table, "exit")
    kiera = Phone(table, "Kiera")
    kiera.type(jump_check=9)
    card = kiera.type(**BOUT)
    table.campaign.refresh_from_db()
    digest = pushed_page.front(table.campaign).digest
    assert "Wren" not in card
    table.do(misjump.replot, table.ship(), jumps.Course(seconds=HOUR))
    table.do(bouts.impose, table.person("Wren"), "jump", 5)
    table.do(crew.edit, table.person("Pell"), table.person("Pell")._replace(stat=9))
    table.do(undo_redo.undo)
    assert kiera.look() == card
    assert pushed_page.front(table.campaign).digest == digest
    panel(table, referee, step="exit")
    assert table.sickness("Kiera") == (3, 5 * HOUR)


def test_a_hidden_length_is_rolled_unseen(table, referee, kiera, client):
    table.do(outside_log.edit_campaign, show_time_left=False)
    page = kiera.type(jump_check=9, void_check=99)
    assert "Severity Void penalty Send" in page
    page = kiera.type(**BOUT, void_severity=9, void_duration=3)
    assert "Dizziness Void sickness" in page
    assert "duration" not in str(kiera.dice)
    panel(table, referee)
    assert "length" not in client.get(table.link + "log/csv/").text


def test_under_a_hold_a_player_sees_only_their_own_dice(table, referee, client):
    table.hold()
    ask_phones(table)
    kiera = Phone(table, "Kiera")
    assert "failed by 2" in kiera.type(**FAILS)
    table.campaign.refresh_from_db()
    front = pushed_page.front(table.campaign)
    assert "Kiera Player character has rolled" in words(client.get(table.link))
    assert "failed by 2" not in Phone(table, "Oskar").look()
    kiera.type(**BOUT)
    table.campaign.refresh_from_db()
    assert pushed_page.front(table.campaign) == front
    table.post(referee, "jump/")
    assert "Oskar Player character did not roll" in words(client.get(table.link))
    assert "Over to the referee." in words(client.get(table.link + "screen/"))
    assert "Roll 9 or less" not in Phone(table, "Oskar").look()
    assert "Dizziness for 5 h" in kiera.look()
    table.reveal()
    assert "Dizziness" not in kiera.look()


def test_a_cancelled_request_says_so_until_the_game_goes_on(table, referee, kiera, client):
    kiera.type(**FAILS)
    with pytest.raises(Refused, match="Cancel that request first"):
        table.do(roll_requests.set_phones_roll, False)
    table.post(referee, "dice/cancel/")
    assert "The referee cancelled that roll." in words(client.get(table.link))
    table.post(referee, "jump/")
    assert check_of(table, "Kiera").by_player == ""
    assert "cancelled" not in words(client.get(table.link))


def test_dice_for_a_check_in_mid_jump_are_not_used_for_the_exit(table, referee):
    table.enter()
    ask_phones(table, "adjustment")
    Phone(table, "Kiera").type(jump_check=9)
    assert "Kiera has rolled for a mid-jump check" in words(panel(table, referee, step="exit"))
    panel(table, referee, step="adjust")
    assert check_of(table, "Kiera").by_player == "check"
