"""What the screens say of routes, port calls, squadrons, skips and old hands."""

import re

import pytest

from campaigns import roster
from campaigns.actions import campaigns, crew, jumps, routes, scores, undo_redo
from campaigns.actions.context import NO_NOTE
from campaigns.actions.crew import Newcomer
from campaigns.actions.skip_ahead import skip_ahead
from campaigns.models import Bout, Campaign
from rules.calendars import HOUR
from tests.support import board, lines
from tests.support.forms import OpenForm
from tests.support.tables import words

WEEK = 168 * HOUR


def test_the_header_draws_the_route_and_players_see_a_port_once_it_is_jumped_for(
    table, referee, client
):
    table.do(routes.plan, table.ship(), ["Efate", "Alell", "Uakye", "Pixie", "Yres", "Menorb"])
    assert "In port Efate Alell Uakye Pixie 2 more" in words(referee.get(table.url))
    table.post(referee, "jump/")
    seen = words(client.get(table.link)) + words(client.get(table.link + "log/"))
    assert "Efate" in seen
    assert "Alell" not in seen


@pytest.mark.parametrize(
    ("typed", "error"), [("x" * 81, "Put commas between ports"), ("a," * 201, "at most 200 ports")]
)
def test_a_bad_route_is_refused_and_kept(table, referee, typed, error):
    form = OpenForm(referee, table.url + "route/").send(ports=typed)
    assert error in words(form.page)
    assert form.values["ports"] == typed


def test_a_port_call_names_those_who_matter_and_leaves_the_hidden_aboard(table, referee):
    table.add(
        Newcomer("Ashe", 7, "passenger", plot="patron"),
        Newcomer("Drax", 7, "passenger", starred=True),
        Newcomer("Wren", 7, "passenger", hidden=True),
        Newcomer("Sleeper", 7, "passenger", exempt="low berth"),
    )
    table.do(jumps.execute_and_arrive, table.ship())
    form = OpenForm(referee, table.url + "port/")
    assert "Keep Ashe aboard patron Keep Drax aboard starred" in words(form.page)
    assert (form.values["days"], form.values["awake"], form.values["asleep"]) == ("7", "", "")
    form.send(days=3, awake=0, asleep=0, cover=None, **{f"keep-{table.person('Drax').uid}": None})
    aboard = [person.name for person in table.state.aboard(table.ship())]
    assert aboard == ["Kiera", "Oskar", "Ashe", "Wren"]
    assert table.person("Sleeper").exempt == ""
    assert "Drax Passenger, starred Disembarked" in words(referee.get(table.url + "crew/?q=drax"))
    page = referee.get(table.url)
    assert "Undo port call" in words(page)
    assert "Two passengers disembark." in " ".join(board.news(page.text))
    assert "Disembarked from Far Horizon: Drax." in board.for_your_eyes(page.text)

    table.do(jumps.execute_and_arrive, table.ship())
    assert 'id="port-call"' in referee.get(table.url).text
    assert OpenForm(referee, table.url + "port/").values["days"] == "3"


def test_the_three_who_have_been_aboard_longest_travel_on_with_the_cast(table, referee):
    table.with_crew("passenger", Zeno=7, Ansa=7)
    table.add(Newcomer("Drax", 7, "passenger", public_name="Mr Pell"))
    table.with_crew("passenger", Cai=7, Dov=7)
    for ship in (None, table.ship()):
        table.do(crew.move, [table.person("Zeno")], ship)
    form = OpenForm(referee, table.url + "port/")
    assert "Keep Ansa, Cai and Dov aboard" in words(form.page)
    assert "Mr Pell will stand out" in words(form.page)
    form.send(awake=0)
    aboard = [person.name for person in table.state.aboard(table.ship())]
    assert aboard == ["Kiera", "Oskar", "Ansa", "Drax", "Cai", "Dov"]
    OpenForm(referee, table.url + "port/").send(
        awake=0, **{f"keep-{table.person('Drax').uid}": None}
    )
    assert len(table.state.aboard(table.ship())) == 2


def test_a_squadron_shares_one_board_until_it_parts(table, referee):
    table.do(campaigns.add_ship, "Little Tern")
    table.add(Newcomer("Ilse", 7), ship=1)
    table.join(0, 1)
    url = f"{table.url}?ship={table.ship().uid}"
    for_check = OpenForm(referee, url).values["for_check"]
    rolls = {"Ilse": 12, "Kiera": 3, "Oskar": 3}
    typed = {f"{table.person(name).uid}.jump.check": total for name, total in rolls.items()}
    table.post(referee, f"jump/?ship={table.ship().uid}", for_check=for_check, **typed)
    row = board.rows(referee.get(url).text)[table.person("Ilse").uid].text
    assert "Little Tern · Player character 6 Out of action" in row
    [told] = board.news(referee.get(url).text)
    assert re.search(lines.symptom(6, "Ilse"), told)

    for_check = OpenForm(referee, url).values["for_check"]
    table.post(referee, f"jump/?ship={table.ship().uid}", step="exit", for_check=for_check, **typed)
    assert [ship.under_way for ship in table.state.ships.values()] == [None, None]
    page = referee.get(url, {"ship": table.ship().uid, "row": table.person("Ilse").uid})
    assert "Exit 12 against END 7" in words(page)
    OpenForm(referee, table.url + "squadron/part/").send()
    alone = referee.get(url)
    assert (len(board.rows(page.text)), len(board.rows(alone.text))) == (3, 2)


def test_a_skip_answers_with_a_table_and_is_one_entry_of_the_log(table, referee, client):
    table.do(crew.generate_passengers, table.ship(), 3)
    table.do(scores.adjust, table.person("Kiera"), 51, NO_NOTE)
    sent = OpenForm(referee, table.url + "skip/").send(jumps=30)
    table.campaign.refresh_from_db()
    kiera = table.person("Kiera")
    bouts = Bout.objects.filter(character=kiera.id, level__gt=0).count()
    answer = words(referee.get(sent.page["Location"]))
    assert f"Kiera 51 → {kiera.score} {bouts} " in answer
    assert "Passengers (3)" in answer

    page = referee.get(table.url).text
    assert "30 jumps go by." in board.news(page)[-1]
    assert "The Void score of Kiera is now under 50." in board.for_your_eyes(page)
    for log in (referee.get(table.url + "log/"), client.get(table.link + "log/")):
        assert f"worst of {bouts} bouts; score 51 → {kiera.score}" in words(log)
        assert "Jump 30" not in words(log)
        assert "first=1&amp;last=30" in log.text
    assert "Passengers (3)" not in words(client.get(table.link + "log/"))
    assert "Jump 30" in words(referee.get(table.url + "log/?first=1&last=30"))
    assert "30 jumps. " in words(referee.get(table.url + "log/print/"))
    assert "Jump 17 entry" in referee.get(table.url + "log/csv/").text
    table.do(undo_redo.undo)
    assert referee.get(sent.page["Location"]).status_code == 404


def test_a_skip_says_that_another_ship_stopped_it(table, referee):
    table.do(campaigns.add_ship, "Little Tern")
    table.enter(ship=1, hours=5 * 168 + 1)
    table.do(skip_ahead, table.ship(), 30, WEEK)
    page = referee.get(f"{table.url}?ship={table.ship().uid}").text
    assert "Three jumps go by." in " ".join(board.news(page))
    news = board.for_your_eyes(page)
    assert "It stopped short of 30, because Little Tern was due to leave jump." in news


@pytest.mark.parametrize(("score", "remark"), [(50, "under 50"), (25, "under 25"), (40, None)])
def test_a_score_that_passes_a_mark_is_remarked_on(table, referee, score, remark):
    table.add(*(Newcomer(name, 7, name, void_score=score) for name in ("crew", "passenger")))
    table.enter(void={"crew": {"check": 100}, "passenger": {"check": 100}})
    latest = board.for_your_eyes(referee.get(table.url).text)
    if remark:
        assert latest.endswith(f"The Void score of crew is now {remark}.")
    else:
        assert "Void score" not in latest


def test_someone_added_ashore_is_listed_with_their_odds(table, referee):
    form = OpenForm(referee, table.url + "add/")
    sent = form.send(name="Vet", stat=7, kind="crew", jumps_before=200, ashore="on")
    table.campaign.refresh_from_db()
    vet = table.person("Vet")
    listed = words(referee.get(sent.page["Location"]))
    assert f"Vet Crew Ashore ✓ Fit 42% at next check Void score {vet.score}" in listed
    career = words(referee.get(f"{table.url}crew/{vet.uid}/"))
    assert f"for earlier jumps: {vet.score} today." in career
    assert "in 200 jumps" in career


def test_a_campaign_needs_no_names(referee):
    page = referee.post("/", {"game": "mongoose", "sicknesses": "both"}, follow=True)
    assert Campaign.objects.get().name == "One-off game"
    assert "The ship" in words(page)


@pytest.mark.parametrize("typed", ["7 9 A 5 8", "7, 9, a, 5, 8\n", "7\r\n9\r\n10\r\n5\r\n8"])
def test_bare_stats_become_numbered_people(typed):
    reading = roster.read_text(typed, "END", {"Person 2"})
    assert [each.stat for each in reading.recruits] == [7, 9, 10, 5, 8]
    assert [each.name[-1] for each in reading.recruits] == list("13456")
    assert reading.problems == []


def test_a_port_call_warns_when_there_is_no_cover_on_the_same_ship(table, referee):
    table.with_crew("passenger", Ansa=6)
    table.do(campaigns.add_ship, "Little Tern")
    table.add(Newcomer("Drax", 8, "passenger", public_name="Mr Pell"), ship=1)
    table.join(0, 1)
    form = OpenForm(referee, table.url + "port/")
    assert "If they travel on, Mr Pell will stand out" in words(form.page)
    assert "cover" not in form.values


def test_a_port_call_offers_only_the_days_before_another_ships_exit(table, referee):
    table.do(campaigns.add_ship, "Little Tern")
    table.enter(ship=1, hours=80)
    form = OpenForm(referee, f"{table.url}port/?ship={table.ship().uid}")
    assert form.values["days"] == "3"
    assert form.send().status == 302
