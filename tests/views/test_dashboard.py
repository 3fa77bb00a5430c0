import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.actions import clock, crew, jumps
from campaigns.actions.context import campaign_transaction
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


def test_an_impossible_total_is_refused_beside_its_box_with_the_rest_kept(table, referee):
    kiera, oskar = (table.person(name).uid for name in ("Kiera", "Oskar"))
    typed = {f"{kiera}.jump.check": "13", f"{oskar}.jump.check": "9", "destination": "Efate"}
    page = table.post(referee, "jump/", **typed).text
    assert f'id="{kiera}.jump.check.why" class="error">2D rolls 2 to 12, not 13.' in page
    assert f'name="{oskar}.jump.check" value="9"' in page
    assert 'value="Efate"' in page
    assert not Check.objects.exists()


def test_dice_typed_for_someone_who_has_left_are_not_dropped_silently(table, referee):
    kiera = table.person("Kiera")
    table.do(crew.move, [kiera], None)
    response = table.post(referee, "jump/", **{f"{kiera.uid}.jump.check": "9"})
    assert "no longer applies" in words(response)
    assert not Check.objects.exists()


def test_modifiers_for_everyone_and_for_one_add_up(table, referee):
    kiera = table.person("Kiera").uid
    typed = {"jump.check": "3+4", "jump.easier": "1", "void.check": "00", "void.easier": "15"}
    boxes = {f"{kiera}.{name}": value for name, value in typed.items()}
    table.post(referee, "jump/", **boxes, **{"all.jump.harder": "2"})
    page = words(referee.get(table.url))
    assert "typed 7 (harder by 1) against END 7, failed by 1" in page
    assert "typed 100 (easier by 15) against 76, failed by 9. Score 76 → 75" in page


@pytest.mark.slow
def test_the_panel_takes_every_box_of_2000_people(table, referee):
    table.do(crew.generate_passengers, table.ship(), 1998)
    sheet = referee.get(table.url + "sheet/?all=1", headers={"HX-Target": "sheet"})
    boxes = {box.split('"')[0]: "" for box in sheet.text.split('name="')[1:]}
    last = list(table.state.people.values())[-1]
    assert len(boxes) > 23_000
    assert (
        table.post(referee, "jump/", **{**boxes, f"{last.uid}.jump.check": "12"}).status_code == 302
    )
    assert (table.state.bout(last).level, Check.objects.count()) == (6, 4000)


def test_results_come_worst_first_and_explain_themselves(table, referee):
    table.add(Newcomer("Ashe", 7, "passenger", plot="patron"), Newcomer("Yan", 7))
    table.enter(Kiera=bout(1, 9), Ashe={"check": 12}, Yan=bout(2, 9))
    table.adjust(Kiera=bout(1, 10), Ashe={"check": 9, "duration": 4, "unit": 2}, Yan={"check": 2})
    page = words(referee.get(table.url))
    expected = [
        "Adjustment: 2 of 4 sick, 1 out of action",
        "Ashe Unconscious for 20 s",
        "It replaces the 100 h that were left",
        "A decision that only they can make falls due.",
        "Was 1, now 2, new duration",
        "A critical success ends a bout at once",
        "1 passed",
        "20 s (4 rounds) left",
    ]
    assert sorted(expected, key=page.index) == expected


def test_the_clock_says_who_recovered_and_undo_says_what_it_will_undo(table, referee):
    table.enter(Kiera=bout(1, 1), Oskar=bout(1, 5, check=10))
    table.post(referee, "clock/", duration="90 min")
    page = words(referee.get(table.url))
    assert "Recovered: Kiera." in page
    assert "Undo +1 h 30 min" in page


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
    paths = ("", "add/", "sheet/", f"crew/{table.person('Kiera').uid}/", "log/print/")
    pages = " ".join(words(referee.get(table.url + path)) for path in paths)
    form = words(referee.get(table.url + "add/"))
    assert [each for each in absent if each in (form if each == "Dice" else pages)] == []
    assert [each for each in present if each not in form] == []


def test_a_crowd_leads_with_player_characters_and_the_sick_and_can_be_searched(table, referee):
    table.add(*(Newcomer(f"Pilgrim {n:02}", 7, "passenger") for n in range(70)))
    table.enter(**{"Pilgrim 69": bout(2, 5)})

    def listed(query=""):
        return [row.status.who.name for row in referee.get(table.url + query).context["board"].crew]

    assert listed()[:4] == ["Kiera", "Oskar", "Pilgrim 69", "Pilgrim 00"]
    assert (len(listed("?page=3")), listed("?q=grim 42")) == (12, ["Pilgrim 42"])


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
    data = {field.name: field.value() for field in form if field.value() not in (False, None)}
    head = table.campaign.head
    assert table.post(referee, "rules/", **data).status_code == 302
    assert table.campaign.head == head
    table.post(referee, "rules/", **{**data, "calendar_key": "galactic", "level_4": "Moulting"})
    assert (table.state.rules.date(0), table.state.rules.symptom(4)) == (
        "FY 61.001 00:00",
        "Moulting",
    )


@pytest.mark.slow
def test_queries_are_as_many_for_500_aboard_as_for_15(owner, referee):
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
            with campaign_transaction(table.campaign):
                pass  # Forgets what is cached.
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
            found[route] = len(queries)
        return found

    assert counts(500) == counts(15)


def test_rolled_dice_show_their_faces(owner, referee, monkeypatch):
    table = Table.start(owner, "t5", void_sickness=False)
    table.add(Newcomer("Hoolu", 11, dice_count=3))
    monkeypatch.setattr(table.rng, "randrange", lambda sides: 3)
    table.do(jumps.execute, table.ship())
    assert "4+4+4 = 12 against C3 11, failed by 1" in words(referee.get(table.url))
