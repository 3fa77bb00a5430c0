import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.actions import clock, crew, jumps
from campaigns.actions.crew import Newcomer
from campaigns.models import Campaign, Check
from tests.support import routes
from tests.support.tables import Table, bout, words

HOUR = 3600


def test_a_form_sent_twice_rolls_once_and_says_so(table, referee):
    data = {"version": table.campaign.version, "step": "arrive"}
    first, second = (referee.post(table.url + "jump/", data) for _ in range(2))
    assert (first.status_code, second.status_code) == (302, 409)
    assert "nothing was done twice" in words(second)
    assert table.state.ships[table.ship().id].last.number == 1


def test_a_stale_dialog_keeps_what_was_typed(table, referee):
    stale = table.campaign.version
    table.do(clock.advance, 6)
    response = table.post(referee, "add/", version=stale, name="Yan", stat="7", kind="pc")
    assert (response.status_code, 'value="Yan"' in response.text) == (409, True)
    assert len(table.state.people) == 2


def test_undo_says_what_it_will_undo(table, referee):
    table.post(referee, "clock/", duration="90 min")
    assert "Undo +1 h 30 min" in words(referee.get(table.url))


@pytest.mark.parametrize(
    ("rules", "absent", "present"),
    [
        ({"game": "gurps", "void_sickness": False}, ["Void", "Dice", "Personal DM"], ["HT"]),
        ({"game": "t5", "personal_dms": True}, [], ["C3", "Dice", "Personal DM", "Void score"]),
        (
            {"game": "starfrontiers"},
            ["Jump sickness", "coma", "Personal DM"],
            ["STA", "Void score"],
        ),
    ],
)
def test_a_campaign_shows_only_what_its_rules_need(owner, referee, rules, absent, present):
    table = Table.start(owner, **rules).with_crew(Kiera=7)
    table.do(jumps.execute, table.ship())
    paths = ("", "add/", "?dice=table", f"crew/{table.person('Kiera').uid}/", "log/print/")
    pages = " ".join(words(referee.get(table.url + path)) for path in paths)
    form = words(referee.get(table.url + "add/"))
    assert [each for each in absent if each in (form if each == "Dice" else pages)] == []
    assert [each for each in present if each not in form] == []


def test_a_deleted_campaign_waits_in_the_bin_until_its_name_is_typed(table, referee, client):
    table.enter()
    bin_url = f"/bin/{table.campaign.pk}/"
    referee.post(table.url + "bin/")
    assert client.get(table.link).status_code == 404
    referee.post(bin_url + "restore/")
    assert client.get(table.link).status_code == 200
    referee.post(table.url + "bin/")
    assert referee.post(bin_url + "delete/", {"name": "Wrong"}).status_code == 422
    referee.post(bin_url + "delete/", {"name": "the long haul"})
    assert (Campaign.objects.count(), Check.objects.count()) == (0, 0)


def test_saving_the_rules_unchanged_logs_nothing_and_a_new_calendar_takes_its_own_date(
    table, referee
):
    form = referee.get(table.url + "rules/").context["form"]
    data = {field.name: field.value() for field in form if field.value() is not False}
    data = {name: value for name, value in data.items() if value is not None}
    head = table.campaign.head
    assert table.post(referee, "rules/", **data).status_code == 302
    assert table.campaign.head == head
    table.post(referee, "rules/", **{**data, "calendar_key": "galactic", "level_4": "Moulting"})
    assert (table.state.rules.date(0), table.state.rules.symptom(4)) == (
        "FY 61.001 00:00",
        "Moulting",
    )


@pytest.mark.slow
def test_queries_are_no_more_for_500_aboard_than_for_15(owner, referee):
    def counts(aboard):
        table = Table.start(owner).with_crew(Kiera=7)
        table.add(Newcomer("Frail", 1, "passenger"))
        table.do(crew.generate_passengers, table.ship(), aboard - 2)
        table.enter(Kiera=bout(2, 5))
        table.leave(Kiera=bout(2, 5))
        table.do(clock.advance, 200 * HOUR)
        table.enter(Kiera=bout(2, 5), void={"Kiera": {"check": 99}})
        found = {}
        for pattern in routes.under("/c/") + routes.under("/p/"):
            url = routes.filled(pattern, table) + "?first=2"
            table.forget_what_is_cached()
            with CaptureQueriesContext(connection) as queries:
                referee.get(url)
            found[pattern] = len(queries)
        boxes = {f"{table.person('Kiera').uid}.{track}.check": "12" for track in ["jump"]}
        for route, data in (
            ("jump/", {"step": "exit", **boxes}),
            ("clock/", {"by": "1 h"}),
            ("undo/", {}),
        ):
            with CaptureQueriesContext(connection) as queries:
                table.post(referee, route, **data)
            # A table's rows are stored in two calls: the full batches, and then the rest.
            batches = [each for each in queries if "%s), (%s" in each["sql"]]
            tables = {each["sql"].partition(" INTO ")[2].split()[0] for each in batches}
            assert len(batches) == len(tables)
            found[route] = len(queries) - len(batches)
        return found

    few = counts(15)
    assert [route for route, count in counts(500).items() if count > few[route]] == []
