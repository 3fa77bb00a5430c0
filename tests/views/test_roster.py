"""The referee's roster, out of one campaign and through the preview into another."""

import csv
import io
import re
from html import unescape
from html.parser import HTMLParser

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.http import urlencode

from campaigns import limits
from campaigns.actions import campaigns, crew
from campaigns.actions.crew import Newcomer
from campaigns.choices import Plot
from campaigns.forms.roster_inputs import MOST_ROWS
from campaigns.models import Character, Event
from campaigns.roster.details import EXTRAS, PLOT_ROLES
from tests.support.tables import Table, words

NOTES = '- Owes "Doc" Cr5,000\n\nName,END\nOskar, 9'
VEX = Newcomer(
    "Vex Marrow",
    8,
    "passenger",
    "Assassin",
    dice_count=3,
    dm=-2,
    factor=6,
    jumps_before=4,
    void_score=55,
    plot="antagonist",
    notes=NOTES,
    public_name="Brother Anselm",
    public_role="Pilgrim",
    details_shown=True,
    starred=True,
)
CAST = [
    VEX,
    Newcomer("Stowaway", 5, "passenger", hidden=True),
    Newcomer("Tin", 9, "crew", exempt="robot"),
    Newcomer("Servo", 9, "crew", "Robot"),
]


class Inputs(HTMLParser):
    """What a browser would send from the preview."""

    def __init__(self, response):
        super().__init__()
        self.data = {}
        self.feed(response.text.partition('<form class="wide"')[2].partition("</form>")[0])

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "select":
            self.select = given["name"]
        elif tag == "option" and "selected" in given:
            self.data[self.select] = given["value"]
        elif tag == "input" and (given.get("type") != "checkbox" or "checked" in given):
            self.data[given["name"]] = given.get("value", "")


def download(table, referee):
    return referee.get(table.url + "roster/csv/").content


def preview(table, referee, content):
    return table.post(referee, "roster/", files=[SimpleUploadedFile("roster.csv", content)])


def save(table, referee, shown, **edits):
    body = urlencode(Inputs(shown).data | edits)
    response = referee.post(table.url + "roster/", body, "application/x-www-form-urlencoded")
    table.campaign.refresh_from_db()
    return response


def sheets(table):
    """Everything about each person that does not depend on which campaign they are in."""
    own = {"id": 0, "added": 0, "uid": "", "ship_id": 0}
    return [
        (person._replace(**own), Character.objects.get(pk=person.id).notes)
        for person in table.state.people.values()
    ]


def aboard(table):
    return [person.name for person in table.state.aboard(table.ship())]


@pytest.fixture
def cast(table):
    table.add(*CAST)
    return table


def test_the_roster_has_a_column_for_everything_that_a_newcomer_can_have():
    basics = {"name", "stat", "kind", "station", "dice_count", "dm"}
    assert set(Newcomer("Kiera", 7).fields) - basics == set(EXTRAS)
    assert set(PLOT_ROLES) == set(Plot.values)


def test_the_download_says_that_it_holds_secrets(cast, referee):
    response = referee.get(cast.url + "roster/csv/")
    assert "far-horizon-roster-with-secrets.csv" in response["Content-Disposition"]
    headings = next(csv.reader(io.StringIO(response.content.decode("utf-8-sig"))))
    assert headings[:7] == ["Name", "END", "Kind", "Station", "Dice", "Personal DM", "Void score"]
    assert headings[7] == "Holds secrets: not for players"


@pytest.mark.parametrize(
    ("game", "options"),
    [("mongoose", {"void_sickness": False}), ("t5", {"personal_dms": True})],
)
def test_everything_reads_back_whichever_options_are_on(owner, referee, game, options):
    old = Table.start(owner, game, **options)
    old.add(Newcomer("Kiera", 7), *CAST)
    new = Table.start(owner, game, **options)
    shown = preview(new, referee, download(old, referee))
    assert shown.context["problems"] == []
    assert Inputs(shown).data["secrets-1"] == "antagonist, as Brother Anselm"
    assert "public role: Pilgrim" in words(shown)
    assert save(new, referee, shown).status_code == 302
    assert sheets(new) == sheets(old)


def test_the_new_campaign_keeps_its_secrets_and_its_robots_do_not_roll(
    cast, owner, referee, client
):
    cast.enter()
    cast.leave()
    new = Table.start(owner)
    save(new, referee, preview(new, referee, download(cast, referee)))
    assert new.person("Vex Marrow").jumps_before == 4 + cast.person("Vex Marrow").void_checks > 4
    new.enter()
    new.leave()
    assert new.person("Tin").void_checks == 0
    assert new.person("Servo").void_checks > 0
    phone = words(client.get(new.link)) + words(client.get(new.link + "log/"))
    assert "Brother Anselm" in phone
    assert [secret for secret in ("Vex", "Stowaway", "Assassin", "Owes") if secret in phone] == []


def test_the_box_for_hiding_hides_only_the_new_people(table, referee):
    table.do(crew.move, [table.person("Oskar")], None)
    shown = preview(table, referee, b"Name,END,Hidden\nYan,6,no\nOskar,9,no")
    assert "Hide the new people" in words(shown)
    save(table, referee, shown, hidden="on")
    assert [person.hidden for person in table.state.aboard(table.ship())] == [False, False, True]


def test_secrets_survive_an_error_in_the_preview(cast, owner, referee):
    new = Table.start(owner)
    shown = preview(new, referee, download(cast, referee))
    refused = save(new, referee, shown, **{"stat-0": "many"})
    assert refused.status_code == 422
    save(new, referee, refused, **{"stat-0": "7"})
    assert sheets(new) == sheets(cast)


@pytest.mark.parametrize(
    "extras", ['{"hidden": "y', "[]", '{"hidden": 1}', '{"hidden": "eh"}', '{"notes": "\\ud800"}']
)
def test_damaged_secrets_add_nobody(table, referee, extras):
    shown = preview(table, referee, b"Name,END,Hidden\nVex,8,yes")
    assert save(table, referee, shown, **{"extras-0": extras}).status_code == 422
    assert aboard(table) == ["Kiera", "Oskar"]


@pytest.mark.slow
def test_a_full_ship_with_everything_fits_in_one_request(owner, referee):
    old = Table.start(owner, "t5", personal_dms=True)
    old.add(*[VEX] * limits.ABOARD)
    new = Table.start(owner, "t5", personal_dms=True)
    new.add(VEX)
    new.do(crew.move, [new.person("Vex Marrow")], None)
    shown = preview(new, referee, download(old, referee))
    ticks = {f"keep-{number}": "on" for number in range(limits.ABOARD)}
    assert save(new, referee, shown, **ticks).status_code == 302
    assert sheets(new) == sheets(old)


def test_people_ashore_come_back_as_they_were_in_one_event(cast, referee):
    content = download(cast, referee).replace(b"antagonist", b"patron") + b"Yan,6\r\n"
    before = sheets(cast)
    cast.do(crew.move, [cast.person("Vex Marrow"), cast.person("Stowaway")], None)
    events = Event.objects.count()
    shown = preview(cast, referee, content)
    assert "Already in the campaign, ashore. Bring Stowaway aboard" in words(shown)
    save(cast, referee, shown)
    assert sheets(cast)[:-1] == before
    assert aboard(cast) == ["Kiera", "Oskar", "Vex Marrow", "Stowaway", "Tin", "Servo", "Yan"]
    assert Event.objects.count() == events + 1


@pytest.mark.parametrize("row", ["VEX marrow,8,", "brother anselm,8,", "Monk,8,Brother Anselm"])
@pytest.mark.parametrize("place", ["archive", "another ship"])
def test_someone_elsewhere_is_offered_by_either_name(cast, referee, row, place):
    cast.do(campaigns.add_ship, "Little Tern")
    ship = {"archive": None, "another ship": cast.ship(1)}[place]
    vex = cast.person("Vex Marrow")
    cast.do(lambda context: crew.move(context, [vex], ship, archived=ship is None))
    shown = preview(cast, referee, f"Name,END,Public name\n{row}".encode())
    assert "Tick at least one row" in words(save(cast, referee, shown))
    save(cast, referee, shown, **{"keep-0": "on"})
    assert "Vex Marrow" in aboard(cast)
    assert len(cast.state.people) == 6
    assert referee.get(cast.url).status_code == 200


def test_a_second_person_of_a_name_is_added_when_asked_for(table, referee):
    table.do(crew.move, [table.person("Oskar")], None)
    shown = preview(table, referee, b"Kiera, 5\nOskar, 5")
    save(table, referee, shown, **{"keep-0": "on", "choice-1": "another"})
    assert aboard(table) == ["Kiera", "Kiera", "Oskar"]
    assert [each.stat for each in table.state.people.values() if not each.ship_id] == [9]


@pytest.mark.parametrize("row", ["Oskar,9,yes,", "Oskar,9,,The Cook"])
def test_a_row_more_secret_than_its_person_says_so_and_starts_unticked(table, referee, row):
    table.do(crew.move, [table.person("Oskar")], None)
    shown = preview(table, referee, f"Name,END,Hidden,Public name\n{row}".encode())
    assert "shows players who they are" in words(shown)
    assert "keep-0" not in Inputs(shown).data


def test_namesakes_ashore_each_come_back_once(table, referee):
    table.add(Newcomer("Guard", 7), Newcomer("Guard", 8))
    table.do(crew.move, table.state.aboard(table.ship()), None)
    save(table, referee, preview(table, referee, b"Guard, 7\nGuard, 8\nGuard, 9"))
    assert aboard(table) == ["Guard", "Guard"]
    assert len(table.state.people) == 4


def test_sending_the_preview_again_doubles_nobody(table, referee):
    table.do(crew.move, [table.person("Oskar")], None)
    shown = preview(table, referee, b"Yan, 6\nOskar, 9")
    save(table, referee, shown)
    again = save(table, referee, shown)
    assert "Tick at least one row" in words(save(table, referee, again))
    assert aboard(table) == ["Kiera", "Oskar", "Yan"]


def test_a_name_edited_into_or_out_of_a_match_is_asked_about(table, referee):
    table.do(crew.move, [table.person("Oskar")], None)
    shown = preview(table, referee, b"Yan, 6\nOskar, 9")
    asked = save(table, referee, shown, **{"name-0": "kiera", "name-1": "Oskar Two"})
    assert "Already aboard." in words(asked)
    assert aboard(table) == ["Kiera"]
    save(table, referee, asked)
    assert aboard(table) == ["Kiera", "Oskar Two"]


def test_a_name_repeated_within_the_roster_is_warned_of(table, referee):
    shown = preview(table, referee, b"Name,END,Public name\nYan,6\nYAN,7\nTam,8\nMo,5\nVex,8,mo")
    warned = ["Another row" in row.remark for row in shown.context["preview"].rows]
    assert warned == [True, True, False, True, True]


def ticks(shown):
    return [row.keep for row in shown.context["preview"].rows]


def test_unlikely_repeated_and_doubtful_rows_start_unticked(table, referee):
    shown = preview(table, referee, b"Yan, 6\nYan, 7\nTam, 34\nMo, 99\nUnit 734521, 9")
    assert ticks(shown) == [True, False, False, False, False]
    assert "END 34 is unlikely" in words(shown)
    save(table, referee, shown, **{"keep-2": "on"})
    assert aboard(table) == ["Kiera", "Oskar", "Yan", "Tam"]


def test_a_line_that_was_not_read_can_be_put_right_and_is_not_dropped_unticked(table, referee):
    shown = preview(table, referee, b"Yan, 6\nWenna Tarrow")
    asked = save(table, referee, shown, **{"stat-1": "A"})
    assert "You edited this row" in words(asked)
    save(table, referee, asked)
    assert table.person("Wenna Tarrow").stat == 10


def test_one_control_sets_the_kind_of_the_ticked_rows(table, referee):
    shown = preview(table, referee, b"Yan, 6\nTam, 7\nKiera, 7")
    shown = save(table, referee, shown, tick="none")
    shown = save(table, referee, shown, kind="passenger", set_kind="on", **{"keep-1": "on"})
    shown = save(table, referee, shown, tick="all")
    assert aboard(table) == ["Kiera", "Oskar"]
    save(table, referee, shown)
    assert aboard(table) == ["Kiera", "Oskar", "Yan", "Tam"]
    assert [table.person(name).kind for name in ("Yan", "Tam")] == ["pc", "passenger"]


def test_an_error_loses_nothing_that_was_pasted_listed_or_edited(table, referee):
    upload = SimpleUploadedFile("crew.pdf", b"%PDF")
    shown = table.post(referee, "roster/", text="Yan, 6\nwho is this", files=[upload])
    refused = save(table, referee, shown, **{"stat-0": "many", "station-0": "Cook"})
    assert Inputs(refused).data["station-0"] == "Cook"
    assert "Yan, 6\nwho is this</textarea>" in refused.text
    assert "A PDF can" in words(refused)
    assert "No stat was found" in words(refused)


def test_a_page_of_problems_is_capped(table, referee):
    shown = preview(table, referee, b"Call me Oskar, if you must.\n" * 5_000)
    assert "4,900 more could not be read" in words(shown)
    assert len(shown.content) < 500_000


def test_a_personal_dm_is_kept_while_its_option_is_off(table, referee):
    save(table, referee, preview(table, referee, b"Yan END 9 DM-2\nTam END 9 DM+1"))
    assert [table.person(name).dm for name in ("Yan", "Tam")] == [-2, None]


@pytest.mark.parametrize("heading", [b"Hidden", b"Public name", b"Public role"])
def test_a_misspelt_column_of_secrets_lets_nobody_in_visible(cast, owner, referee, heading):
    new = Table.start(owner)
    shown = preview(new, referee, download(cast, referee).replace(heading, b"Hiden", 1))
    assert not any(ticks(shown))
    assert f"no column headed “{heading.decode()}”" in words(shown)
    save(new, referee, save(new, referee, shown, tick="all"))
    assert [person.hidden for person in new.state.people.values()] == [True] * 6


def test_a_row_whose_secret_cannot_be_read_comes_in_hidden(table, referee):
    shown = preview(table, referee, b"Name,END,Hidden,Plot role\nVex,8,until Regina,patron")
    save(table, referee, shown, **{"keep-0": "on"})
    assert (table.person("Vex").hidden, table.person("Vex").plot) == (True, "patron")


PASTE = "Passengers:\nwho is this\nWenna Tarrow\nUPP 68A975\nSteward\nYan 776A77\nCrew:"


def pasted(shown):
    return [unescape(text) for text in re.findall(r'<td class="pasted">([^<]*)', shown.text)]


def test_every_line_is_shown_in_order_and_outlasts_an_edit(table, referee):
    shown = table.post(referee, "roster/", text=PASTE)
    assert pasted(shown) == PASTE.splitlines()
    assert "1 needs a look. 2 of 3 ticked." in words(shown)
    assert pasted(save(table, referee, shown, tick="none")) == PASTE.splitlines()


def test_a_paste_for_a_hidden_ship_is_its_crew(table, referee):
    table.do(campaigns.add_ship, "Raider", hidden=True)
    raider = table.ship(1)
    shown = table.post(referee, f"roster/?ship={raider.uid}", text="Vex, 8")
    assert Inputs(shown).data["kind-0"] == "crew"


@pytest.mark.parametrize(("text", "listed"), [("6 passengers", 0), ("Yan, 6\n6 passengers", 1)])
def test_passengers_who_are_only_counted_are_generated(table, referee, text, listed):
    shown = table.post(referee, "roster/", text=text)
    assert "Generate 6 passengers" in words(shown)
    assert "A heading" not in words(shown)
    save(table, referee, shown, hidden="on")
    new = table.state.aboard(table.ship())[2 + listed :]
    assert [(each.kind, each.hidden) for each in new] == [("passenger", True)] * 6


def test_passengers_who_are_listed_are_not_generated_too(table, referee):
    shown = table.post(referee, "roster/", text="2 passengers:\nAshe, 5\nMo, 6")
    assert "generate" not in Inputs(shown).data


def test_secrets_are_set_and_cleared_in_the_preview(table, referee):
    shown = preview(table, referee, b"Vex, 8\nTam, 6, hidden")
    slip = save(table, referee, shown, **{"secrets-0": "hiden"})
    assert (slip.status_code, aboard(table)) == (422, ["Kiera", "Oskar"])
    save(table, referee, slip, **{"secrets-0": "Hidden patron, as Pell, Esq.", "secrets-1": ""})
    vex = table.person("Vex")
    assert (vex.hidden, vex.plot, vex.public_name) == (True, "patron", "Pell, Esq.")
    assert not table.person("Tam").hidden


def test_an_edited_row_may_be_unticked_again_where_the_script_ticked_it(table, referee):
    shown = preview(table, referee, b"Yan, 6\nWenna Tarrow")
    save(table, referee, shown, scripted="yes", **{"stat-1": "A"})
    assert aboard(table) == ["Kiera", "Oskar", "Yan"]


def test_ignored_columns_are_listed(table, referee):
    shown = preview(table, referee, b"Name,END,Age,Real job\nYan,6,30,spy")
    assert "These columns are ignored: Age, Real job." in words(shown)
    assert "1 needs a look" in words(shown)


def test_the_most_rows_have_fewer_inputs_than_a_request_may(owner, referee, settings):
    table = Table.start(owner, "t5", personal_dms=True)
    table.add(VEX)
    shown = preview(table, referee, download(table, referee))
    each = sum(name.endswith("-0") for name in Inputs(shown).data | {"keep-0": "on"})
    assert each * MOST_ROWS + 100 < settings.DATA_UPLOAD_MAX_NUMBER_FIELDS


def test_a_download_with_fewer_columns_than_todays_is_still_the_referees_own(owner, referee):
    old = Table.start(owner).with_crew(Giant=30)
    rows = list(csv.reader(io.StringIO(download(old, referee).decode("utf-8-sig"))))
    at = rows[0].index("Starred")
    content = "\n".join(",".join(row[:at] + row[at + 1 :]) for row in rows).encode()
    new = Table.start(owner)
    assert "keep-0" in Inputs(preview(new, referee, content)).data
    assert "keep-0" not in Inputs(preview(new, referee, b"Name,END\nGiant,30")).data
