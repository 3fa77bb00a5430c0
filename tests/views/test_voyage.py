"""A voyage shows the board as it stood at any hour, and nothing that its reader may not know."""

import html
import random
import re
from dataclasses import replace

import pytest

from campaigns.actions import bouts, clock, corrections, crew, jumps, outside_log
from campaigns.actions.crew import Newcomer
from campaigns.models import Event, Jump
from campaigns.state import state_of
from tests.support import board
from tests.support.replay import replay
from tests.support.seeds import seeds
from tests.support.tables import Table, bout, words
from tests.views.test_replay import random_game

HOUR = 3600


def voyage(client, table, number=1, front=None, **query):
    response = client.get(f"{front or table.url}voyage/{table.ship().uid}/{number}/", query)
    assert response.status_code == 200
    return response


def rows(response, table):
    names = {person.uid: person.name for person in table.state.people.values()}
    return {names[uid]: row for uid, row in board.rows(response.text).items()}


def hour(response):
    return re.search(r"<h2><strong data-announce>(.*?)<", response.text)[1]


def seconds_shown(response, rules):
    return rules.parse_duration(re.sub(r"Hour (\d+)", r"\1 h", hour(response)))


def link(response, element_id):
    found = re.search(rf'id="{element_id}"[^>]* href="([^"#]*)', response.text)
    return found and html.unescape(found[1])


def walk(client, response, element_id):
    """The hours that one of the two step buttons leads through."""
    hours = [hour(response)]
    while query := link(response, element_id):
        response = client.get(response.request["PATH_INFO"] + query)
        hours.append(hour(response))
    return hours


def lane_names(response):
    return re.findall(r"<h3><a [^>]*>(.*?)</a>", response.text)


@pytest.mark.slow
@seeds(8)
@pytest.mark.both_databases
def test_the_board_at_random_hours_equals_a_replay_of_the_log(owner, referee, seed):
    rng = random.Random(seed)
    compared = 0
    for table in random_game(owner, seed):
        state = table.state
        in_force = Jump.objects.filter(ship__campaign=table.campaign).as_of(state.head)
        legs = {(leg.ship_id, leg.number): leg for leg in in_force}
        for leg in rng.sample(list(legs.values()), min(len(legs), 2)):
            start = rng.choice([leg.start, leg.start, leg.end])
            wanted = start + rng.choice([0, int(10 ** rng.uniform(0, 5.8))])
            url = f"{table.url}voyage/{state.ships[leg.ship_id].uid}/{leg.number}/"
            page = referee.get(url, {"at": f"{wanted - leg.start}s", "open": "passengers"})
            moment = leg.start + seconds_shown(page, state.rules)
            assert moment == wanted or leg.end <= moment < wanted
            following = [
                each.start
                for each in legs.values()
                if each.ship_id == leg.ship_id and each.number > leg.number
            ]
            if moment == leg.end and moment in following:
                continue  # The replay would run on into the next entry.
            people, _ = replay(table.campaign, until=moment)
            placed = people
            if moment >= leg.end and not leg.under_way:  # Then it keeps those who arrived.
                steps = in_force.filter(ship=leg.ship_id, number=leg.number, under_way=False)
                placed, _ = replay(table.campaign, head=steps.first().event_id)
            together = {leg.ship_id} | {
                each.ship_id
                for each in legs.values()
                if leg.leader_id and (each.leader_id, each.start) == (leg.leader_id, leg.start)
            }
            aboard = {
                uid: replace(people[uid], exempt=each.exempt)
                for uid, each in placed.items()
                if each.ship_id in together
            }
            board.assert_equals_replay(page.text, aboard, rules_at(table, moment), moment)
            compared += 1
    assert compared


def rules_at(table, moment):
    events = Event.objects.filter(campaign=table.campaign, id__lte=table.campaign.head)
    return state_of(table.campaign, events.filter(time__lte=moment).latest("id").pk).rules


def test_who_was_awake_at_hour_10(table, referee, client):
    table.add(Newcomer("Sayle", 7, exempt="low berth"))
    table.enter(Kiera={"check": 12})
    table.do(clock.advance, 6 * HOUR)
    table.do(crew.move, [table.person("Oskar")], None, archived=True)
    table.do(clock.advance, 44 * HOUR)
    table.add(Newcomer("Ansa", 7))
    table.do(crew.set_exemption, [table.person("Sayle")], "")
    table.leave()
    for reader, front in ((referee, table.url), (client, table.link)):
        page = voyage(reader, table, front=front, at="10")
        assert rows(page, table).keys() == {"Kiera", "Sayle"}
        assert board.tally(page.text) == {"out of action": 1, "in a low berth": 1}
        later = voyage(reader, table, front=front, at="hour 120")
        assert rows(later, table).keys() == {"Kiera", "Sayle", "Ansa"}
        assert board.tally(later.text) == {"fit": 3}
    assert "Oskar" in rows(voyage(referee, table, at="5"), table)


def test_a_coma_from_the_exit_goes_on_in_port_and_into_the_next_jump(table, referee):
    table.enter()
    table.leave(Kiera=bout(6, 10))
    table.do(clock.advance, 3 * HOUR)
    table.enter()
    table.leave()
    in_port = voyage(referee, table, at="170")
    assert rows(in_port, table)["Kiera"].times_left == ["8 h"]
    assert "It is 2 h after the exit." in words(in_port)
    assert "Jump 2 has begun." in words(voyage(referee, table, at="175"))
    assert hour(voyage(referee, table, at="300")) == "Hour 178"
    assert "Jump 2 ›" in words(in_port)
    assert "‹ Jump 1" in words(voyage(referee, table, 2))


def test_the_exit_shows_even_if_the_next_entry_is_at_the_same_moment(table, referee):
    table.enter()
    table.leave(Kiera=bout(2, 10))
    table.enter(Kiera=bout(1, 1))
    page = voyage(referee, table, at="168")
    assert rows(page, table)["Kiera"].badges == ["2"]
    assert "Exit" in words(page)


def test_later_corrections_apply_and_later_treatments_do_not(table, referee):
    table.enter(Kiera=bout(2, 10), Oskar=bout(2, 9, check=11))
    score = table.person("Kiera").score
    table.do(clock.advance, 2 * HOUR)
    table.do(corrections.override, table.recorded("Kiera"), corrections.Ruling("jump", 4, 8 * HOUR))
    table.do(corrections.override, table.recorded("Kiera"), corrections.Ruling("void", 20, HOUR))
    table.do(bouts.treat, table.person("Oskar"), "jump", level=0)
    shown = rows(voyage(referee, table, at="30 min"), table)
    assert shown["Kiera"].badges == ["4", "V"]
    assert shown["Kiera"].score == score - 1
    assert shown["Oskar"].times_left == ["8 h 30 min"]


def test_the_control_steps_through_checks_and_recoveries(table, referee):
    table.enter(Kiera={"check": 8, "severity": 3, "duration": 4, "unit": 2})
    table.do(clock.advance, 6 * HOUR)
    table.adjust(Kiera=bout(2, 5))
    table.leave(Kiera=bout(2, 1))
    hours = ["Hour 0", "Hour 0, 20 s", "Hour 6", "Hour 11", "Hour 168", "Hour 169"]
    assert walk(referee, voyage(referee, table), "step-on") == hours
    assert walk(referee, voyage(referee, table, at="169"), "step-back") == hours[::-1]
    assert "Later › Kiera recovers" in words(voyage(referee, table))


def test_a_step_is_a_recovery_only_if_they_are_well_after_it(table, referee):
    table.enter(Kiera=bout(2, 1))
    table.do(bouts.impose, table.person("Kiera"), "void", 20, 5 * HOUR)
    table.do(clock.advance, 3 * HOUR)
    table.do(bouts.treat, table.person("Kiera"), "void", level=0)
    table.leave()
    assert "Later › Kiera’s symptoms change" in words(voyage(referee, table))
    assert "Later › Kiera recovers" in words(voyage(referee, table, at="1"))


def test_players_are_not_told_a_wrong_length_for_a_bout_from_before_the_last_check(table, client):
    table.add(Newcomer("Ansa", 7, "crew"))
    table.enter(Ansa=bout(2, 10))
    table.do(clock.advance, 6 * HOUR)
    table.adjust(Ansa={"check": 6})
    table.leave()
    page = voyage(client, table, front=table.link, at="12")
    assert rows(page, table)["Ansa"].text.endswith("was dizzy for 10 h")
    assert "10 h from entry" in words(page)


def test_only_the_referee_sees_an_hour_that_has_not_come(table, referee, client):
    table.enter(Kiera=bout(2, 10))
    table.do(clock.advance, 3 * HOUR)
    ahead = voyage(referee, table, at="9")
    assert rows(ahead, table)["Kiera"].times_left == ["1 h"]
    assert "if nothing else happens" in words(ahead)
    held_back = voyage(client, table, front=table.link, at="9")
    assert "That hour has not come. This is how things stand now." in words(held_back)
    assert walk(client, held_back, "step-on") == ["Hour 3"]


@pytest.mark.parametrize("query", [{}, {"at": "0"}, {"at": "2"}, {"at": "5"}, {"at": "900"}])
def test_players_learn_nothing_of_hidden_times_or_held_results(owner, client, query):
    def seen(hours, hold):
        table = Table.start(owner).with_crew(Kiera=7)
        table.do(outside_log.set_show_time_left, False)
        table.enter(hours=20 * hours, Kiera=bout(2, hours))
        table.do(clock.advance, 3 * HOUR)
        if hold:
            table.hold()
            table.leave(Kiera=bout(6, 9))
            table.do(jumps.execute, table.ship())
        text = voyage(client, table, front=table.link, **query).text
        for each in (table.campaign.code, table.person("Kiera").uid, table.ship().uid):
            text = text.replace(each, "")
        return re.sub(r'data-seen="\w*"', "", text)

    assert "Dizziness" in seen(4, hold=False)
    assert seen(4, hold=False) == seen(9, hold=True)


def test_a_crowd_is_paged_and_searched_without_losing_the_hour(table, referee):
    table.add(*(Newcomer(f"Pilgrim {n}", 7, "passenger") for n in range(70)))
    table.add(Newcomer("Patron", 7, "passenger", plot="patron"))
    sick = {f"Pilgrim {n}": bout(1, 10) for n in range(40)}
    table.enter(Kiera=bout(1, 1), Patron=bout(1, 1), **sick, **{"Pilgrim 69": bout(6, 1)})
    table.leave()
    page = voyage(referee, table, at="5", open="passengers")
    assert lane_names(page)[:3] == ["Kiera", "Patron", "Pilgrim 69"]
    assert link(page, "fold-passengers") == f"{table.url}voyage/{table.ship().uid}/1/?at=5"
    assert link(page, "lanes-next") == "?at=5&open=passengers&lanes=2"
    assert page.text.count('<input type="hidden" name="at" value="5">') == 2
    assert len(lane_names(voyage(referee, table, lanes=2))) == 13
    found = voyage(referee, table, at="5", open="passengers", q="m 39", ill="m 38")
    assert rows(found, table)["Pilgrim 39"].times_left == ["5 h"]
    assert lane_names(found) == ["Pilgrim 38"]


def test_an_hour_that_cannot_be_read_is_explained_and_kept(table, referee):
    table.enter()
    page = voyage(referee, table, at="<noon>")
    assert "“<noon>” is not an hour of this jump. Write a length of time" in words(page)
    assert 'value="&lt;noon&gt;" aria-invalid="true"' in page.text
