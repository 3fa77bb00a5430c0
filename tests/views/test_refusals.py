"""A refusal is seen, loses nothing that was typed, and leaves an address that can be reloaded."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns import limits
from campaigns.actions import undo_redo
from tests.support import routes
from tests.support.forms import OpenForm
from tests.support.phones import Phone, ask_phones
from tests.support.tables import bout, words

HTMX = {"HX-Request": "true"}
RELOAD = {**HTMX, "HX-Target": "page"}  # As a page asks for itself again.
LONG_NOTE = "x" * (limits.NOTE + 12)


def focused(response):
    """The element that a browser focuses on loading this page, and the text that follows it."""
    return re.search(r"<[^<]* autofocus[^<]*", response.text)[0]


def test_the_first_invalid_field_takes_the_focus(table, referee):
    form = OpenForm(referee, table.url + "rules/")
    assert "autofocus" not in form.page.text
    assert 'name="start"' in focused(form.send(start="400-1105", round_seconds="0").page)
    assert 'name="modifier_2"' in focused(form.send(start="400-1105", modifier_2="99").page)


@pytest.mark.parametrize(
    ("route", "typed", "message"),
    [
        ("rules/", {"version": 0}, "The game has moved on"),
        ("clock/", {"duration": "soon"}, "Write a length of time"),
        ("crew/change/", {"change": "low-berth"}, "Select at least one person."),
        ("roster/", {"text": ""}, "Nobody could be read."),
    ],
)
def test_a_refusal_of_the_whole_form_takes_the_focus(table, referee, route, typed, message):
    assert message in focused(table.post(referee, route, **typed))


def test_a_refusal_on_a_players_page_takes_the_focus(table, client):
    table.enter()
    assert "Swap them" in focused(client.get(table.link + "log/?first=3&last=1"))
    voyage = f"{table.link}voyage/{table.ship().uid}/1/?at=soon"
    assert "is not an hour" in focused(client.get(voyage))


def test_no_box_cuts_what_is_pasted(table, referee):
    table.enter(Kiera=bout(2, 5))
    ask_phones(table, "exit")
    phone = Phone(table, "Kiera").client
    pages = {"roll": phone.get(f"{table.link}roll/?playing={table.person('Kiera').uid}")}
    assert "I rolled real dice" in pages["roll"].text
    for pattern in ["/", *routes.under("/c/")]:
        pages[pattern] = referee.get(routes.filled(pattern, table))
    assert [name for name, page in pages.items() if b"maxlength" in page.getvalue()] == []


@pytest.mark.parametrize(
    ("route", "typed"),
    [
        ("log/notes/add/", {"text": LONG_NOTE}),
        ("jump/", {"step": "execute", "note": LONG_NOTE}),
        ("crew/change/", {"change": "low-berth", "whole_page": "on", "note": LONG_NOTE}),
    ],
)
def test_a_note_that_is_too_long_is_refused_and_kept(table, referee, route, typed):
    version = table.campaign.version
    refused = table.post(referee, route, **typed)
    assert (refused.status_code, table.campaign.version) == (422, version)
    assert "Shorten this to at most 500 characters. It has 512." in words(refused)
    assert re.search(f'value="{LONG_NOTE}"[^>]* aria-invalid="true"', refused.text)


def test_a_session_name_that_is_too_long_is_refused(table, referee):
    before = list(table.campaign.sessions.values_list("name"))
    refused = table.post(referee, "sessions/start/", name="x" * (limits.NAME + 1))
    assert "at most 80 characters" in words(refused)
    assert list(table.campaign.sessions.values_list("name")) == before


def test_a_refused_restore_leaves_the_first_pages_address(referee):
    upload = SimpleUploadedFile("bad.json", b"{}")
    refused = referee.post("/restore/", {"file": upload}, headers=HTMX)
    assert "Nothing was restored." in words(refused)
    assert 'data-url="/"' in refused.text


@pytest.mark.parametrize(
    ("address", "page"),
    [
        ("/restore/", "/"),
        ("/device/done/", "/"),
        ("{campaign}jump/?dice=table", "{campaign}?dice=table"),
        ("{campaign}dice/cancel/", "{campaign}"),
        ("{campaign}crew/change/?sort=name", "{campaign}crew/?sort=name"),
        ("{campaign}players/link/", "{campaign}players/"),
    ],
)
def test_loading_a_post_only_address_leads_to_its_page(table, referee, address, page):
    version = table.campaign.version
    loaded = referee.get(address.format(campaign=table.url), follow=True)
    assert loaded.status_code == 200
    assert loaded.redirect_chain[-1][0] == page.format(campaign=table.url)
    table.campaign.refresh_from_db()
    assert table.campaign.version == version


def test_a_page_whose_subject_was_undone_leads_to_the_dashboard(table, referee):
    table.enter()
    pages = [f"voyage/{table.ship().uid}/1/", f"crew/{table.person('Kiera').uid}/"]
    for page in pages:
        assert "HX-Redirect" not in referee.get(table.url + page, headers=RELOAD)
        table.do(undo_redo.undo)
        assert referee.get(table.url + page, headers=RELOAD).get("HX-Redirect") == table.url
        assert referee.get(table.url + page).status_code == 404


def test_the_log_of_someone_who_was_undone_says_so_in_place(table, referee):
    address = f"{table.url}log/?who={table.person('Kiera').uid}"
    table.do(undo_redo.undo)
    log = referee.get(address, headers=RELOAD)
    assert (log.status_code, log["HX-Retarget"]) == (200, "#page")
    assert "That is not in this copy of the log." in words(log)


def test_a_time_that_is_too_long_is_refused_and_kept(table, referee):
    typed = "1 h" + " " * limits.NAME + "30 min"
    refused = table.post(referee, "clock/", duration=typed)
    assert "at most 80 characters" in words(refused)
    assert f'value="{typed}"' in refused.text
    assert table.state.clock == 0
