"""Every screen tells the same past, and it is the true one."""

import re

import pytest

from campaigns.actions import bouts, campaigns, clock, crew, jumps, misjump, remedies
from campaigns.actions.context import Note
from campaigns.actions.crew import Newcomer
from campaigns.actions.skip_ahead import skip_ahead
from rules.calendars import HOUR
from tests.support import board, lines
from tests.support.tables import Table, bout, words

COMA = {"check": 12}
NO_TIME = {"check": 8, "duration": 2, "unit": 1}
VOID_SICK = {"check": 100, "first": 1, "severity": 10, "duration": 3}


def screens(table, client):
    """The board, the phones and the table screen."""
    return [words(client.get(url)) for url in (table.url, table.link, table.link + "screen/")]


def page_of(table, client, name):
    return client.get(f"{table.url}crew/{table.person(name).uid}/")


def test_a_halved_coma_lasted_fifty_hours(table, referee):
    table.enter(Kiera=COMA)
    table.do(remedies.give, remedies.Remedy.HALVE, [table.person("Kiera")])
    table.do(clock.to_next_recovery, table.ship())
    assert all("was unconscious for 50 h" in each for each in screens(table, referee))
    assert "for 50 h, with treatment (was to last 100 h)" in words(page_of(table, referee, "Kiera"))


def test_the_bout_that_replaced_another_is_the_one_that_is_named(table, referee):
    table.enter()
    table.leave(Kiera=bout(2, 5))
    table.enter(Kiera={"check": 8, "duration": 4, "unit": 5})
    table.do(clock.advance, 3 * HOUR)
    for each in screens(table, referee):
        assert "had a minor seizure for 2 h" in each
        assert "was dizzy" not in each


def test_a_jump_straight_after_an_exit_leaves_that_exit_as_it_was_told(table, client):
    table.with_crew("crew", **{f"Hand {n}": 7 for n in range(8)})
    ill = {f"Hand {n}": bout(2, 5) for n in range(3)}
    table.enter()
    table.leave(**ill)
    table.enter(**{name: {"check": 8, "duration": 4, "unit": 5} for name in list(ill)[:2]})
    log = words(client.get(table.link + "log/"))
    assert "3 of 8 crew fell ill" in log
    assert "2 of 8 crew fell ill" in log


def test_whoever_fails_only_the_void_check_is_not_said_to_be_no_worse(table, referee):
    table.enter()
    table.leave(Oskar=bout(2, 5, check=10))
    table.enter(void={"Kiera": VOID_SICK})
    assert "any worse" not in screens(table, referee)[0]


def test_someone_unconscious_who_rolls_no_time_comes_round(table, referee):
    table.enter(Kiera=COMA)
    table.adjust(Kiera=NO_TIME)
    assert re.search(lines.turn("comes_round", "Kiera"), screens(table, referee)[0])


def test_one_passengers_log_does_not_speak_for_the_others(table, client):
    table.with_crew("passenger", Ashe=7, Mo=7)
    table.enter(Mo=bout(2, 5))
    log = words(client.get(table.link + "log/", {"who": table.person("Ashe").uid}))
    assert "Ashe did not fall ill." in log
    assert "Nobody" not in log


def test_a_session_that_ended_in_a_secret_misjump_prints_one_destination(table, referee):
    table.do(jumps.execute, table.ship(), jumps.Course(destination="Harl"))
    table.do(misjump.replot, table.ship(), jumps.Course(destination="Imbe"))
    session = table.campaign.sessions.get().pk
    table.post(referee, "sessions/start/")
    table.leave()
    printed = words(referee.get(table.url + "log/print/", {"session": session}))
    assert "in jump to Imbe" in printed
    assert "Harl" not in printed


@pytest.mark.parametrize("told", [True, False])
def test_players_hear_of_a_longer_jump_only_if_they_are_told(table, referee, told):
    table.enter()
    table.do(misjump.replot, table.ship(), jumps.Course(seconds=300 * HOUR), told=told)
    for page in (*screens(table, referee), words(referee.get(table.link + "log/"))):
        assert ("The jump is not going as planned." in page) == told


@pytest.mark.parametrize("destination", ["", "Imbe"])
def test_a_change_of_course_does_not_call_the_jumps_start_now(table, referee, destination):
    table.enter()
    date = table.state.rules.date
    start = table.ship().last.start
    table.do(clock.advance, 30 * HOUR)
    table.do(
        misjump.replot, table.ship(), jumps.Course(destination=destination, seconds=300 * HOUR)
    )
    log = words(referee.get(table.url + "log/"))
    assert f"Entered jump {date(start)}, due out {date(start + 300 * HOUR)}." in log
    assert ("Now to Imbe." in log) == bool(destination)
    assert f"Now {date(start)}" not in log


def test_a_hidden_ships_jumps_change_no_word_of_the_story(table, referee):
    table.do(campaigns.add_ship, "Black Widow", hidden=True)
    table.enter(Kiera=bout(2, 5))
    table.leave(Oskar=COMA)
    table.do(skip_ahead, table.ship(1), 70, 0)
    way_in = board.news(referee.get(table.url, {"ship": table.ship().uid}).text)[-1]
    assert re.search(lines.symptom(2, "Kiera"), way_in)
    assert "Everyone is well." in words(referee.get(table.link + "screen/"))


def test_a_void_effect_on_one_skill_is_not_added_to_every_task(owner, referee):
    table = Table.start(owner, void_model="custom", void_penalty="17", void_wording="piloting")
    table.with_crew(Kiera=7)
    table.enter(Kiera=bout(4, 5), void={"Kiera": {"check": 100, "first": 1}})
    assert all("DM −2, and −4 to piloting" in each for each in screens(table, referee))


def test_a_level_with_a_penalty_is_not_fit(owner, referee):
    table = Table.start(owner, task_modifiers=(-1, *[None] * 5)).with_crew(Kiera=7)
    table.enter(Kiera=bout(1, 5))
    assert "1 impaired" in screens(table, referee)[0]


def test_the_risk_is_the_next_jumps_and_a_lasting_modifier_is_in_the_forecast(table, referee):
    table.add(Newcomer("Yan", 7, void_score=60))
    before = words(page_of(table, referee, "Yan"))
    table.modify("void", "removed", Yan=30)
    after = words(page_of(table, referee, "Yan"))
    assert ("next jump 40%" in before, "next jump 10%" in after) == (True, True)
    assert ("about 56 in 10" in before, "about 59 in 10" in after) == (True, True)


def test_a_failure_at_the_floor_is_counted_and_changes_nothing(table, referee):
    table.add(Newcomer("Yan", 7, void_score=2))
    for _ in range(3):
        table.enter(void={"Yan": VOID_SICK})
        table.leave()
    page = words(page_of(table, referee, "Yan"))
    assert "−1 for 3 failed checks: 1 today" in page
    assert "0 →" not in page


def test_a_strangers_recovery_is_a_whole_sentence(table, client):
    table.with_crew("crew", Mo=7)
    table.enter(Mo=bout(2, 5))
    table.do(clock.advance, HOUR)
    table.adjust()
    table.do(clock.advance, 5 * HOUR)
    query = {"place": table.ship().uid, "open": "crew"}
    assert "was dizzy for 5 h" in words(client.get(table.link, query))


def test_an_imposed_bout_has_no_dice_beside_it(table, referee):
    table.enter()
    table.do(bouts.impose, table.person("Kiera"), "jump", 2, HOUR)
    board, _, screen = screens(table, referee)
    assert (board.count("3 v END"), screen.count("3 v END")) == (1, 1)


def test_time_ago_is_never_rounded_up(table, referee):
    table.enter(Kiera=COMA)
    table.do(clock.advance, 25 * HOUR + 6)
    assert "1 d 1 h ago" in screens(table, referee)[2]


def test_a_private_note_on_a_characters_page_has_its_lock(table, referee):
    table.enter()
    table.do(bouts.impose, table.person("Kiera"), "jump", 2, HOUR, note=Note("Poison"))
    assert 'class="note secret">Poison' in page_of(table, referee, "Kiera").text


def test_the_logs_copy_for_chat_is_of_what_was_chosen(table, referee):
    table.add(Newcomer("Lio", 5, hidden=True))
    table.do(jumps.execute_and_arrive, table.ship(), jumps.Course(destination="Harl"))
    table.do(crew.move, [table.person("Oskar")], None)
    table.post(referee, "sessions/start/")
    table.enter()
    link = re.search(r'href="([^"]*log/chat/[^"]*)"', referee.get(table.url + "log/").text)[1]
    copied = referee.get(link.replace("&amp;", "&")).context["text"]
    assert ("Harl" in copied, "Left Far Horizon: Oskar" in copied) == (True, True)
    hidden = referee.get(table.url + "log/", {"who": table.person("Lio").uid})
    assert "players do not know of Lio" in words(hidden)
    assert "log/chat/" not in hidden.text


def test_changing_a_strangers_time_left_twice_at_once_tells_players_nothing(table, client):
    table.add(Newcomer("Mo", 7, "crew"))
    table.enter(Mo=bout(2, 5))
    before = client.get(table.link + "log/").text
    for hours in (9, 3):
        table.do(bouts.treat, table.person("Mo"), "jump", seconds=hours * 3600)
    assert client.get(table.link + "log/").text == before
