"""An open request stays true to its check, whatever is held or secret meanwhile."""

import re
from dataclasses import replace

import pytest

from campaigns.actions import campaigns, crew, jumps, misjump, outside_log, roll_requests, undo_redo
from campaigns.actions.crew import Newcomer
from campaigns.actions.jumps import Course
from campaigns.actions.skip_ahead import skip_ahead
from campaigns.models import Check
from rules.calendars import HOUR
from tests.support import board
from tests.support.forms import OpenForm
from tests.support.phones import Phone, ask_phones
from tests.support.tables import words


@pytest.fixture
def squadron(table):
    """In jump, with Rusk on the second ship."""
    table.do(campaigns.add_ship, "Little Tern")
    table.add(Newcomer("Rusk", 7), ship=1)
    table.join(0, 1)
    table.enter()
    return table


def last_check(table, name):
    return Check.objects.filter(character=table.person(name).id, track="jump").latest("id")


def test_a_held_misjump_is_met_only_once_they_roll(table):
    table.enter()
    table.hold()
    ask_phones(table, "exit")
    table.do(misjump.replot, table.ship(), Course(seconds=200 * HOUR), easier=-4)
    oskar = Phone(table, "Oskar")
    assert "Roll 9 or less" in oskar.look()
    assert "failed by 3" in oskar.type(jump_check=8)
    table.do(jumps.exit_jump, table.ship())
    assert last_check(table, "Oskar").outcome == "failure"
    assert "failed by 3" in oskar.look()


def test_a_discard_reaches_the_phone_after_something_else_was_held(table):
    table.hold()
    ask_phones(table)
    oskar = Phone(table, "Oskar")
    oskar.type(jump_check=12, void_check=1, void_first=1)
    table.with_crew("passenger", Ansa=6)
    table.do(roll_requests.discard, table.person("Oskar"))
    assert "Roll 9 or less" in oskar.look()
    assert "4 against END 9" in oskar.type(jump_check=4, void_check=1, void_first=1)


def test_held_comings_and_goings_do_not_change_who_the_phones_ask(table, client):
    table.hold()
    ask_phones(table)
    oskar = Phone(table, "Oskar")
    before = (client.get(table.link).text, oskar.look())
    table.add(Newcomer("Yan", 7))
    table.do(crew.move, [table.person("Kiera")], None)
    assert (client.get(table.link).text, oskar.look()) == before
    table.reveal()
    assert "Yan" in oskar.look()
    assert "Kiera" not in oskar.look()


@pytest.mark.parametrize("astray", [0, 1])
def test_a_ship_sent_astray_is_still_asked_and_its_dice_wait(squadron, client, astray):
    ask_phones(squadron, "exit")
    rusk = Phone(squadron, "Rusk")
    rusk.type(jump_check=9)

    def on_phones():
        return (
            client.get(squadron.link).text,
            client.get(squadron.link + "screen/").text,
            rusk.look(),
        )

    before = on_phones()
    squadron.do(misjump.replot, squadron.ship(astray), Course(seconds=250 * HOUR), alone=True)
    assert on_phones() == before
    assert "Now it is over to the referee" in rusk.roll(second_tap="on")
    for ship in (1 - astray, astray):
        squadron.do(jumps.exit_jump, squadron.ship(ship))
    assert last_check(squadron, "Rusk").margin == 2


def test_a_ship_sent_astray_changes_no_word_of_the_check_before(squadron, referee):
    def told(ship):
        page = referee.get(squadron.url, {"ship": squadron.ship(ship).uid}).text
        return board.news(page)

    squadron.do(undo_redo.undo)
    squadron.enter(Kiera={"check": 12}, Rusk={"check": 12})
    before = told(0)
    assert "Kiera" in before[0]
    assert "Rusk" in before[0]
    squadron.do(misjump.replot, squadron.ship(1), Course(seconds=250 * HOUR), alone=True)
    assert told(0) == told(1) == before


def test_last_time_tells_of_the_whole_squadron(squadron, referee):
    squadron.leave(Rusk={"check": 12})
    squadron.do(lambda context: context.start_session("Next week"))
    recap = words(referee.get(squadron.url)).partition("Last time")[2]
    assert "One jump. Rusk had the worst of it." in recap
    assert "Rusk: Unconscious" in recap


def test_someone_who_boards_during_a_request_gets_a_dm_before_they_roll(table, referee):
    table.do(campaigns.change_rules, replace(table.state.rules, personal_dms=True))
    ask_phones(table)
    OpenForm(referee, table.url + "add/").send(name="Yan", stat=7)
    table.campaign.refresh_from_db()
    assert table.person("Yan").dm is not None
    assert "Yan · entering jump" in Phone(table, "Yan").look()
    table.do(undo_redo.undo)
    assert len(table.state.people) == 2


def test_the_panel_names_a_player_who_cannot_be_asked_without_a_dm(table, referee):
    table.do(campaigns.change_rules, replace(table.state.rules, personal_dms=True))
    table.do(outside_log.edit_identity, table.person("Kiera"), hidden=True)
    ask_phones(table)
    table.do(outside_log.edit_identity, table.person("Kiera"), hidden=False)
    page = words(referee.get(table.url))
    assert "Kiera will be asked once you roll personal DMs." in page
    table.post(referee, "dms/")
    assert "0 of 2 have rolled" in words(referee.get(table.url))


@pytest.mark.django_db(transaction=True)  # Keys are checked only at a commit.
def test_a_request_that_came_back_by_undo_can_be_cancelled_with_its_dice(table):
    ask_phones(table)
    kiera = Phone(table, "Kiera")
    kiera.roll()
    table.do(jumps.execute, table.ship())
    table.do(undo_redo.undo)
    table.do(roll_requests.cancel)
    assert kiera.dice == {}
    assert "The referee cancelled that roll." in words(kiera.client.get(table.link))


def test_it_is_too_late_to_roll_once_a_parted_ship_has_made_a_held_exit(squadron):
    ask_phones(squadron, "exit")
    squadron.hold()
    squadron.do(misjump.replot, squadron.ship(), Course(seconds=250 * HOUR), alone=True)
    squadron.do(jumps.exit_jump, squadron.ship(1))
    rusk = Phone(squadron, "Rusk")
    assert "too late to roll" in rusk.roll()
    assert rusk.dice == {}


def test_ships_that_came_out_apart_are_told_apart(squadron, referee):
    squadron.do(misjump.replot, squadron.ship(1), Course(None, "Deep", 100 * HOUR), alone=True)
    squadron.leave(ship=1, Rusk={"check": 12})
    squadron.leave()
    tern = f"ship={squadron.ship(1).uid}"
    assert "Out, at Deep" in words(referee.get(f"{squadron.url}?{tern}"))
    assert "Rusk" in words(referee.get(f"{squadron.url}log/chat/?check=last&{tern}"))
    squadron.do(lambda context: context.start_session("Next week"))
    assert "At Deep." in words(referee.get(f"{squadron.url}?{tern}"))


def test_another_ships_jumps_do_not_crowd_out_a_squadrons_news(squadron, referee):
    squadron.leave(Rusk={"check": 12})
    squadron.do(campaigns.add_ship, "Courier")
    squadron.do(skip_ahead, squadron.ship(2), 11, 0)
    leader = f"ship={squadron.ship().uid}"
    chat = words(referee.get(f"{squadron.url}log/chat/?check=last&{leader}"))
    assert "Rusk" in chat
    assert "Courier" not in chat
    squadron.do(lambda context: context.start_session("Next week"))
    assert "Last time One jump." in words(referee.get(f"{squadron.url}?{leader}"))


@pytest.mark.parametrize(
    ("route", "typed"),
    [
        ("crew/{}/edit/", {"stat": 4}),
        ("crew/{}/impose/jump/", {"level": 2}),
        ("crew/{}/score/", {"score": 3, "note": "Clinic"}),
        ("crew/{}/modifiers/", {"jump_way": "harder", "jump_by": 2, "public": "on"}),
        ("rules/", {"sicknesses": "jump"}),
    ],
)
def test_a_held_change_reaches_no_card_before_its_tap(table, referee, route, typed):
    table.enter()
    table.leave()
    table.hold()
    ask_phones(table)
    kiera = Phone(table, "Kiera")

    def on_phones():
        return kiera.look(), kiera.client.get(table.link).text

    before = on_phones()
    url = table.url + route.format(kiera.person.uid)
    assert OpenForm(referee, url).send(**typed).status == 302
    assert on_phones() == before
    verdict = re.search(r"8 .*?(passed|failed by \d+)", kiera.type(jump_check=8, void_check=50))
    table.do(jumps.execute, table.ship())
    assert verdict[1] == f"failed by {last_check(table, 'Kiera').margin}"


def test_the_post_of_what_to_roll_does_not_show_that_a_ship_has_parted(squadron, referee, client):
    route = f"log/chat/?check=next&ship={squadron.ship().uid}"
    before = referee.get(squadron.url + route).context["text"]
    assert "Rusk" in before
    squadron.do(misjump.replot, squadron.ship(1), Course(None, "Deep", 300 * HOUR), alone=True)
    assert referee.get(squadron.url + route).context["text"] == before
    assert "Roll, please" not in client.get(squadron.link + route).text
