"""The one-click treatments, and who gave them."""

import re

import pytest

from campaigns.actions import bouts, campaigns, undo_redo
from campaigns.actions.crew import Newcomer
from campaigns.campaign_file import BadFile
from tests.campaign_file import files
from tests.support import board
from tests.support.forms import OpenForm
from tests.support.tables import words

HOUR = 3600


def sicken(table, name, level=3, seconds=4 * HOUR, track="jump"):
    table.do(bouts.impose, table.person(name), track, level, seconds)


def treat_form(table, referee, track="jump"):
    return OpenForm(referee, f"{table.url}crew/{table.person('Kiera').uid}/treat/{track}/")


def treated_by(table, referee, name, **secret):
    table.add(Newcomer(name, 7, "crew", **secret))
    sicken(table, "Kiera")
    form = treat_form(table, referee)
    assert form.send(remedy="ease", medic=table.person(name).uid).status == 302


@pytest.mark.parametrize(
    ("track", "before", "remedy", "after"),
    [
        ("jump", (3, 4 * HOUR), "ease", (2, 4 * HOUR)),
        ("jump", (4, 4 * HOUR), "ease", (2, 4 * HOUR)),
        ("jump", (1, 4 * HOUR), "ease", None),
        ("jump", (3, 4 * HOUR), "halve", (3, 2 * HOUR)),
        ("jump", (3, 1), "halve", (3, 1)),
        ("jump", (3, 4 * HOUR), "end", None),
        ("void", (17, 4 * HOUR), "ease", (7, 4 * HOUR)),
        ("void", (7, 4 * HOUR), "ease", None),
        ("void", (17, 4 * HOUR), "halve", (17, 2 * HOUR)),
        ("void", (17, 4 * HOUR), "end", None),
    ],
)
def test_a_remedy_takes_one_click_and_one_undo(table, referee, track, before, remedy, after):
    sicken(table, "Kiera", *before, track)
    table.post(referee, f"crew/{table.person('Kiera').uid}/treat/{track}/", remedy=remedy)
    assert table.sickness("Kiera", track) == after
    table.do(undo_redo.undo)
    assert table.sickness("Kiera", track) == before


def test_a_remedy_ignores_the_full_form_behind_it(table, referee):
    sicken(table, "Kiera")
    treat_form(table, referee).send(remedy="halve", level=1, seconds="soon")
    assert table.sickness("Kiera") == (3, 2 * HOUR)


def test_with_two_sicknesses_the_opened_row_says_which_each_remedy_treats(table, referee):
    def remedies():
        page = referee.get(table.url, {"row": table.person("Kiera").uid}).text
        found = re.findall(
            r'<form class="actions"[^>]*/treat/(\w+)/[^>]*>(.*?)</form>', page, re.DOTALL
        )
        return {track: board.text_of(buttons) for track, buttons in found}

    assert remedies() == {}
    sicken(table, "Kiera", level=1)
    assert remedies() == {"jump": "Ease a level Halve the time End it"}
    sicken(table, "Kiera", 17, track="void")
    assert remedies() == {
        "jump": "Headache: Ease a level Halve the time End it",
        "void": "Void sickness: Ease by 10% Halve the time End it",
    }


def test_crew_treats_everyone_ticked_as_one_undo(table, referee):
    table.with_crew(Yan=7, Ilse=7)
    sicken(table, "Kiera")
    sicken(table, "Kiera", 17, 6 * HOUR, "void")
    sicken(table, "Oskar", 2, HOUR)
    sicken(table, "Ilse", 4, HOUR)

    def sicknesses():
        return [table.sickness("Kiera", "void"), *map(table.sickness, ("Kiera", "Oskar", "Ilse"))]

    before = sicknesses()
    ticked = [table.person(name).uid for name in ("Kiera", "Oskar", "Yan")]
    table.post(referee, "crew/change/", who=ticked, change="halve", note="Triage")
    assert sicknesses() == [(17, 3 * HOUR), (3, 2 * HOUR), (2, HOUR // 2), (4, HOUR)]
    assert words(referee.get(table.url + "log/")).count("Triage") == 1
    table.do(undo_redo.undo)
    assert sicknesses() == before


def test_treating_only_the_well_is_refused(table, referee):
    head = table.campaign.head
    page = table.post(referee, "crew/change/", who=table.person("Kiera").uid, change="end")
    assert "There is nothing to treat." in words(page)
    assert table.campaign.head == head


def test_the_medic_is_one_of_the_party_or_the_crew_aboard(table, referee):
    table.do(campaigns.add_ship, "Dirk")
    table.add(Newcomer("Yan", 7, "crew", "Medic"), Newcomer("Ida", 7, "passenger"))
    table.add(Newcomer("Jo", 7, "crew", "Medic"), ship=1)
    sicken(table, "Kiera")
    form = treat_form(table, referee)
    assert (
        "Treated by Nobody in particular Kiera (Player character) Oskar (Player character) "
        "Yan (Medic) Or set it yourself"
    ) in words(form.page)
    for changes in ({"level": 1}, {"remedy": "end"}):
        form.send(medic=table.person("Jo").uid, **changes)
        assert table.sickness("Kiera") == (3, 4 * HOUR)
    form.send(medic=table.person("Yan").uid, level=1)
    assert table.sickness("Kiera") == (1, 4 * HOUR)
    page = referee.get(table.url, {"ship": table.ship().uid})
    assert "Treated by Yan." in board.news(page.text)[0]


@pytest.mark.parametrize(
    ("secret", "told"),
    [({}, ["Drax"]), ({"public_name": "Mr Pell"}, ["Mr Pell"]), ({"hidden": True}, [])],
)
def test_players_know_the_medic_only_as_they_know_the_person(table, referee, client, secret, told):
    treated_by(table, referee, "Drax", **secret)
    assert "Treated by Drax." in words(referee.get(table.url + "log/"))
    aloud = " ".join(board.news(referee.get(table.url).text))
    for text in (aloud, words(client.get(table.link + "log/"))):
        assert re.findall(r"Treated by (.*?)\.", text) == told
    if secret:
        for path in ("", "log/", "log/chat/", f"crew/{table.person('Kiera').uid}/"):
            assert "Drax" not in client.get(table.link + path).text


def test_the_medic_survives_a_campaign_file(table, referee, owner):
    treated_by(table, referee, "Yan")
    copy = files.restored(owner, files.downloaded(table))
    assert copy.campaign.events.latest("id").medic_id == copy.person("Yan").id
    assert "Treated by Yan." in words(referee.get(copy.url + "log/"))


@pytest.mark.parametrize(("event", "medic"), [(-1, 99), (-2, 1)])
def test_a_file_is_refused_if_its_medic_is_nobody_or_treats_nothing(
    table, referee, owner, event, medic
):
    treated_by(table, referee, "Yan")
    file = files.downloaded(table)
    files.edit(file, "events", event, medic_id=medic)
    with pytest.raises(BadFile):
        files.restored(owner, file)


def test_halving_the_time_halves_each_void_effect(table, referee):
    sicken(table, "Kiera", 10, 6 * HOUR, "void")
    sicken(table, "Kiera", 25, HOUR, "void")
    treat_form(table, referee, "void").send(remedy="halve")
    assert "30 min left, then −10% for 2 h 30 min" in words(referee.get(table.url + "log/print/"))
