"""The Crew page: who is listed, in what order, and changing several at once."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.actions import crew, scores, undo_redo
from campaigns.actions.context import NO_NOTE
from campaigns.actions.crew import Newcomer
from campaigns.screens.crew import PAGE_SIZE
from campaigns.state import visibility
from tests.support.forms import OpenForm
from tests.support.tables import Table, bout, words

CHANGES = ["move", "archive", "low-berth", "wake"]

# Sorting and searching.


@pytest.fixture
def cast(owner):
    """Ada is dizzy, Bo is out of action, Cy is ashore, and Di is an archived robot."""
    table = Table.start(owner)
    table.add(
        Newcomer("Bo", 7, void_score=60),
        Newcomer("Ada", 7, station="Pilot", void_score=80),
        Newcomer("Cy", 4, "passenger", void_score=40, hidden=True),
        Newcomer("Di", 9, "crew", exempt="robot"),
    )
    table.do(crew.move, [table.person("Cy")], None)
    table.do(crew.move, [table.person("Di")], None, archived=True)
    table.enter(Ada=bout(2, 5), Bo=bout(3, 2))
    table.do(scores.adjust, table.person("Ada"), 70, NO_NOTE)
    table.do(scores.adjust, table.person("Bo"), 63, NO_NOTE)
    return table


def listed(referee, table, **query):
    page = referee.get(table.url + "crew/", query)
    return re.findall(r'Actions for ([^"]+)"', page.text)


def ticked(page):
    return set(re.findall(r'name="who" value="([^"]+)"\s+checked', page.text))


def exempt(table):
    return {person.name for person in table.state.people.values() if person.exempt}


def test_everyone_is_listed_with_their_condition(referee, cast):
    text = words(referee.get(cast.url + "crew/"))
    assert "Everyone 4 Far Horizon 2 Ashore 1 Archived 1" in text
    assert "Dizziness 5 h left" in text
    assert "10 from 80" in text
    assert "gained 3" in text
    assert "Passenger, hidden" in text


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ({"place": "ashore"}, "Cy"),
        ({"place": "archived"}, "Di"),
        ({"q": "PILOT"}, "Ada"),
        ({"q": "hidden cy"}, "Cy"),
        ({"q": "pilot", "place": "ashore"}, ""),
        ({"place": "Narnia", "sort": "-", "page": "99"}, "Ada Bo Cy Di"),
        ({"sort": "-name"}, "Di Cy Bo Ada"),
        ({"sort": "-ship"}, "Di Cy Ada Bo"),
        ({"sort": "fitness"}, "Bo Ada Cy Di"),
        ({"sort": "-fitness"}, "Di Cy Ada Bo"),
        ({"sort": "score"}, "Cy Bo Ada Di"),
        ({"sort": "-score"}, "Ada Bo Cy Di"),
        ({"sort": "lost"}, "Ada Cy Bo Di"),
        ({"sort": "-lost"}, "Bo Cy Ada Di"),
    ],
)
def test_filters_and_orders(referee, cast, query, names):
    assert listed(referee, cast, **query) == names.split()


def test_the_frailest_are_at_most_risk(referee, table):
    table.with_crew(Pell=3)
    assert listed(referee, table, sort="jump-risk") == ["Pell", "Kiera", "Oskar"]
    assert listed(referee, table, sort="-jump-risk") == ["Oskar", "Kiera", "Pell"]


@pytest.mark.parametrize(
    ("off", "kept", "dropped"),
    [("void_sickness", "Jump risk", "Points lost"), ("jump_sickness", "Points lost", "Jump risk")],
)
def test_columns_follow_the_sicknesses(referee, owner, off, kept, dropped):
    table = Table.start(owner, **{off: False}).with_crew(Kiera=7)
    text = words(referee.get(table.url + "crew/"))
    assert kept in text
    assert dropped not in text


@pytest.mark.parametrize("sort", ["", "fitness", "lost"])
def test_a_crowd_takes_no_more_queries(referee, table, sort):
    counts = []
    for more in (1, 3 * PAGE_SIZE):
        table.do(crew.generate_passengers, table.ship(), more)
        table.forget_what_is_cached()
        with CaptureQueriesContext(connection) as queries:
            listed(referee, table, sort=sort)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_selecting_a_page_or_all_that_match(referee, table):
    table.do(crew.generate_passengers, table.ship(), PAGE_SIZE + 5)
    second_page = listed(referee, table, q="passenger", page=2)
    address = "crew/change/?q=passenger&page=2"
    response = table.post(referee, address, whole_page="on", change="low-berth")
    assert response.url.endswith("q=passenger&page=2")
    assert len(second_page) == 5
    assert exempt(table) == set(second_page)
    table.post(referee, address, all_matching="on", change="archive")
    assert [person.name for person in table.state.aboard(table.ship())] == ["Kiera", "Oskar"]


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.both_databases
def test_each_change_is_one_entry_and_one_undo(referee, cast, change):
    cast.add(Newcomer("Ed", 7, exempt="low berth"), Newcomer("Flo", 7, exempt="away"))
    before = cast.state.people
    cast.post(referee, "crew/change/", whole_page="on", change=change, to="ashore", note="Orders")
    assert cast.state.people != before
    assert cast.entries()[-1].note == "Orders"
    cast.do(undo_redo.undo)
    assert cast.state.people == before


@pytest.mark.parametrize("change", CHANGES)
def test_players_learn_nothing_of_someone_hidden(referee, table, change):
    reason = {"wake": "low berth"}.get(change, "")
    table.add(Newcomer("Wren", 7, "passenger", hidden=True, exempt=reason))
    before = table.entries(visibility.for_players)
    typed = {"change": change, "to": "ashore", "note": "Hush", "note_public": "on"}
    response = table.post(referee, "crew/change/", who=table.person("Wren").uid, **typed)
    assert response.status_code == 302
    assert table.entries(visibility.for_players) == before


def test_a_stale_change_is_refused_and_keeps_the_selection(referee, cast):
    # Cy is ashore, so is not among those listed.
    chosen = {cast.person("Ada").uid, cast.person("Cy").uid}
    address = f"crew/change/?place={cast.ship().uid}"
    page = cast.post(
        referee, address, version=0, who=list(chosen), change="low-berth", note="Leave"
    )
    assert page.status_code == 409
    assert ticked(page) == chosen
    assert 'value="Leave"' in page.text
    assert exempt(cast) == {"Di"}


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ({"change": "low-berth"}, "Select at least one person."),
        ({"change": "low-berth", "who": "nobody"}, "is not in this campaign"),
        ({"change": "move", "whole_page": "on"}, "Choose where to move them."),
        ({"change": "wake", "whole_page": "on"}, "Nobody selected is marked “low berth”."),
    ],
)
@pytest.mark.both_databases
def test_a_slip_is_named(referee, table, typed, problem):
    head = table.campaign.head
    page = table.post(referee, "crew/change/", **typed)
    assert page.status_code == 422
    assert problem in words(page)
    assert table.campaign.head == head


@pytest.mark.parametrize(
    ("stop", "start", "reason", "other"),
    [("low-berth", "wake", "low berth", "away")],
)
def test_a_change_to_everyone_leaves_other_reasons_alone(
    referee, table, stop, start, reason, other
):
    table.add(
        Newcomer("Unit Nine", 12, exempt="robot"),
        Newcomer("Pell", 7, exempt=other),
        Newcomer("Sayle", 7, exempt=reason.capitalize()),
    )

    def reasons_after(change):
        table.post(referee, "crew/change/", whole_page="on", change=change)
        return [person.exempt for person in table.state.people.values()]

    assert reasons_after(stop) == [reason, reason, "robot", other, reason.capitalize()]
    assert reasons_after(start) == ["", "", "robot", other, ""]


def test_everyone_is_in_one_of_the_rosters_on_the_page(referee, cast):
    cast.add(Newcomer("Ed", 7, "passenger"))
    cast.leave()
    assert OpenForm(referee, cast.url + "port/").send().status == 302
    links = re.findall(r'href="([^"]*/roster/csv/[^"]*)"', referee.get(cast.url + "crew/").text)
    rosters = {}
    for response in map(referee.get, links):
        place = re.search(r'"(.+)-roster-with-secrets', response["Content-Disposition"])[1]
        rosters[place] = {line.partition(",")[0] for line in response.text.splitlines()[1:]}
    assert rosters == {
        "far-horizon": {person.name for person in cast.state.aboard(cast.ship())},
        "ashore": {"Cy"},
        "disembarked": {"Ed"},
        "archived": {"Di"},
    }


def test_a_search_needs_no_accents(referee, table):
    table.with_crew(Émile=7)
    assert listed(referee, table, q="emile") == listed(referee, table, q="ÉMI") == ["Émile"]


def test_a_search_and_the_order_take_letters_and_quotes_as_people_type_them(referee, table):
    table.with_crew(**{"O’Hara": 7, "Ørjan": 7, "Łucja": 7, "Zed": 7})
    assert listed(referee, table, q="o'hara") == ["O’Hara"]
    assert listed(referee, table, sort="name") == [
        "Kiera",
        "Łucja",
        "O’Hara",
        "Ørjan",
        "Oskar",
        "Zed",
    ]


@pytest.mark.parametrize(
    ("change", "notice"),
    [
        ("low-berth", "as not checking already: Unit Nine."),
        ("end", "as not ill: Oskar and Unit Nine."),
    ],
)
def test_a_change_to_several_says_whom_it_passed_over(referee, table, change, notice):
    table.add(Newcomer("Unit Nine", 12, exempt="robot"))
    table.enter(Kiera={"check": 12})
    page = table.post(referee, "crew/change/", whole_page="on", change=change)
    assert f"Done. Passed over, {notice}" in words(page)


@pytest.mark.parametrize("how", ["whole_page", "all_matching"])
def test_selecting_all_that_a_search_found_leaves_the_disembarked(referee, table, how):
    table.with_crew("passenger", **{"Pilgrim One": 7})
    table.enter()
    table.leave()
    OpenForm(referee, table.url + "port/").send(awake=0)
    table.with_crew("passenger", **{"Pilgrim Two": 7})
    assert listed(referee, table, q="pilgrim") == ["Pilgrim Two", "Pilgrim One"]
    table.post(referee, "crew/change/?q=pilgrim", change="low-berth", **{how: "on"})
    assert exempt(table) == {"Pilgrim Two"}
