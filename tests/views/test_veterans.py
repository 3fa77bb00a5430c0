"""Years in one action: how far a skip goes, whom it wears out, and their retirement."""

import re

import pytest

from campaigns.actions import campaigns, crew, retirement, scores, undo_redo
from campaigns.actions.context import NO_NOTE
from campaigns.actions.crew import Newcomer
from campaigns.actions.skip_ahead import skip_ahead
from rules.calendars import HOUR, MINUTE
from tests.support.forms import OpenForm
from tests.support.tables import Table, bout, words

SCORES = {"Ansa": 90, "Bel": 20, "Cato": 70, "Dov": 8, "Eli": 80, "Fen": 60, "Gus": 99}


def skip(table, jumps):
    """Returns the address of its table."""
    table.do(skip_ahead, table.ship(), jumps, 0)
    return f"{table.url}skip/{table.campaign.events.get(kind='skip').pk}/"


@pytest.fixture
def skipped(table):
    """The address of a skip's table, with two of the crew under 25."""
    table.add(*(Newcomer(name, 7, "crew", void_score=score) for name, score in SCORES.items()))
    return skip(table, 1)


def forecast(referee, table, typed, days=7):
    query = {"jumps": typed, "days": days, "ship": table.ship().uid}
    return words(referee.get(table.url + "skip/preview/", query)).strip()


@pytest.mark.parametrize("typed", ["3", "3 jumps", "5 weeks", "48 days", "040-1105"])
def test_a_skip_ends_when_its_forecast_said(table, referee, typed):
    assert forecast(referee, table, typed) == "3 jumps, ending on 036-1105 00:00."
    OpenForm(referee, table.url + "skip/").send(jumps=typed, days=7)
    table.campaign.refresh_from_db()
    assert table.ship().last.number == 3
    assert table.state.rules.date(table.state.clock) == "036-1105 00:00"


def test_a_forecast_counts_years_and_warns_of_another_ships_exit(table, referee):
    assert forecast(referee, table, "3 years") == "78 jumps, ending on 356-1107 00:00."
    table.do(campaigns.add_ship, "Little Tern")
    table.enter(ship=1, hours=500)
    assert "stop short, when Little Tern leaves jump" in forecast(referee, table, "3 years")


def test_a_forecast_of_rolled_lengths_claims_no_exact_time(owner, referee):
    table = Table.start(owner, rolled_length=True)
    assert forecast(referee, table, "2") == "2 jumps, ending about 022-1105."


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("0", "from 1 to 200"),
        ("2 days", "too short for a jump"),
        ("30 years", "That is 782 jumps"),
        ("a while", "such as 3 years"),
    ],
)
def test_a_skip_that_cannot_be_made_says_why(table, referee, typed, reason):
    assert reason in forecast(referee, table, typed)
    sent = OpenForm(referee, table.url + "skip/").send(jumps=typed)
    assert sent.status == 422
    assert reason in words(sent.page)


def test_the_clock_takes_a_date_and_hours_with_minutes(table, referee):
    for typed, clock in (("1h30", 90 * MINUTE), ("002-1105 06:00", 30 * HOUR)):
        table.post(referee, "clock/", duration=typed)
        assert table.state.clock == clock
    refused = table.post(referee, "clock/", duration="001-1105")
    assert "Type a date after 002-1105 06:00." in words(refused)
    assert table.state.clock == 30 * HOUR


def test_the_table_names_a_crowd_worst_first(table, referee, skipped):
    page = referee.get(skipped)
    names = re.findall(r'<th scope="row">\s*(\w+)', page.text)
    assert names[2:] == sorted(SCORES, key=SCORES.get)
    assert f"Crew (7) 2 under 25 · lowest score {table.person('Dov').score} " in words(page)


def test_a_large_crowd_shows_its_worst_off_and_one_click_lists_the_rest(table, referee):
    table.add(*(Newcomer(f"Hand{n}", 7, "crew", void_score=3 * n) for n in range(30, 0, -1)))
    first = referee.get(skip(table, 1))
    link = re.search(
        r'href="([^"]+)" data-dialog>\s*These are the worst off. List all 30', first.text
    )
    everyone = referee.get(link[1])
    shown, listed = (re.findall(r'"row">\s*(Hand\d+)', page.text) for page in (first, everyone))
    scores = [table.person(name).score for name in listed]
    assert (len(listed), scores) == (30, sorted(scores))
    assert shown == listed[:20]
    assert "List all" not in everyone.text
    assert re.findall(r'autofocus>\s*<th scope="row">\s*(\w+)', everyone.text) == [listed[20]]


def test_only_the_referees_log_leads_to_the_table(table, referee, client, skipped):
    for query in ("", "?first=1", "?rolls=on"):
        assert skipped not in client.get(f"{table.link}log/{query}").text
    for query in ("", "?rolls=on"):
        assert skipped in referee.get(f"{table.url}log/{query}").text


def test_the_table_retires_those_ticked_in_one_undo(table, referee, skipped):
    assert "2 have a Void score under 25" in words(referee.get(skipped))
    form = OpenForm(referee, skipped + "retire/")
    assert form.send(who=table.person("Ansa").uid).status == 422
    form.send(who=[table.person(name).uid for name in ("Bel", "Dov")])
    table.campaign.refresh_from_db()
    assert "Retire them" not in words(referee.get(skipped))
    assert words(referee.get(skipped)).count("Archived") == 2
    table.do(undo_redo.undo)
    OpenForm(referee, skipped + "retire/").send(who=table.person("Dov").uid)
    table.campaign.refresh_from_db()
    assert [table.person(name).archived for name in ("Bel", "Dov")] == [False, True]


def test_a_career_is_told_in_the_log_and_on_their_page(table, referee, client):
    table.enter(Kiera=bout(2, 5))
    table.leave(Kiera=bout(1, 1))
    table.enter()
    table.do(scores.adjust, table.person("Kiera"), 12, NO_NOTE)
    for name in ("Oskar", "Kiera"):
        table.do(retirement.retire, [table.person(name)])
    for reader, base in ((referee, table.url), (client, table.link)):
        for page in ("log/", f"crew/{table.person('Kiera').uid}/"):
            text = words(reader.get(base + page))
            assert "Retired" in text
            assert "2 jumps, 2 bouts, Void score 76 → 12" in text


def test_passengers_careers_are_told_only_where_they_are_named(table, referee):
    table.add(*(Newcomer(name, 7, "passenger", void_score=9) for name in ("Ansa", "Bel")))
    table.do(retirement.retire, [table.person("Ansa"), table.person("Bel")])
    assert "0 bouts" not in words(referee.get(table.url + "log/"))
    assert "Ansa and Bel: 0 jumps, 0 bouts" in words(referee.get(table.url + "log/?rolls=on"))


def test_a_career_without_void_sickness_counts_its_jumps(owner):
    table = Table.start(owner, void_sickness=False).with_crew(Kiera=7)
    table.enter(Kiera=bout(2, 5))
    kiera = table.person("Kiera")
    assert retirement.careers(table.state, [kiera]) == {kiera.id: "1 jump, 1 bout"}


def test_a_strangers_career_never_reaches_the_players(table, referee, client):
    table.add(Newcomer("Dov", 7, "crew", void_score=13))
    table.do(retirement.retire, [table.person("Dov")])
    person = f"crew/{table.person('Dov').uid}/"
    for page in ("log/", "log/print/", "log/csv/", "log/markdown/", person, person + "print/"):
        line = "0 bouts, Void score 13"
        assert line in referee.get(f"{table.url}{page}?copy=referee").text
        theirs = client.get(table.link + page).text
        assert "Retired" in theirs
        assert line not in theirs


def test_the_table_of_a_crowd_takes_no_query_for_each_name(
    table, referee, django_assert_max_num_queries
):
    table.do(crew.generate_passengers, table.ship(), 500)
    url = skip(table, 2)
    table.do(crew.move, table.state.aboard(table.ship())[2:], None, archived=True)
    with django_assert_max_num_queries(60):
        page = referee.get(url + "?all")
    assert page.text.count('<th scope="row">') == 502


def test_a_player_character_heads_the_veterans_and_is_not_ticked(table, referee):
    table.add(Newcomer("Dov", 7, "crew", void_score=5), Newcomer("Yan", 7, void_score=20))
    form = OpenForm(referee, skip(table, 1) + "retire/")
    assert re.findall(r"(\w+) \([\w ]+\), Void score", words(form.page)) == ["Yan", "Dov"]
    form.send()
    table.campaign.refresh_from_db()
    assert [table.person(name).archived for name in ("Yan", "Dov")] == [False, True]


def test_retire_offers_the_crew_ticked_the_cast_unticked_and_no_passenger(table, referee):
    table.add(
        Newcomer("Mo", 7, "crew", void_score=9),
        Newcomer("Drax", 7, "crew", plot="antagonist", void_score=9),
        Newcomer("Wren", 7, "passenger", hidden=True, void_score=9),
        Newcomer("Pilgrim", 7, "passenger", void_score=9),
    )
    assert "passengers stay aboard" in words(referee.get(table.url + "skip/"))
    page = referee.get(skip(table, 1) + "retire/")
    offered = {box.data["value"]: box.data["selected"] for box in page.context["form"]["who"]}
    wanted = {"Mo": True, "Drax": False, "Wren": False}
    assert offered == {table.person(name).uid: ticked for name, ticked in wanted.items()}
