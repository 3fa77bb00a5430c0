import re

import pytest
from django import forms
from django.apps import apps
from django.db import OperationalError, connection
from django.test import Client

from campaigns.actions import bouts, campaigns, corrections, jumps, outside_log, scores
from campaigns.actions.context import Note
from campaigns.actions.crew import Newcomer
from campaigns.actions.skip_ahead import skip_ahead
from campaigns.forms import fields
from campaigns.models import Campaign
from tests.support import moves, routes
from tests.support.seeds import seeds
from tests.support.tables import Table, bout, words

MARKUP = "<img src=x>\"'</title><!--"
# The two databases differ in the lengths, numbers and characters that they will store.
HARD_TO_STORE = ["9" * 5000, "9" * 19, "Núñez 船 ²٣", "a\0b"]
HARD_TO_READ = ["", "-1", "1e9", "nan", "seven", "\r\n", MARKUP]
NASTY = HARD_TO_STORE if connection.vendor == "postgresql" else HARD_TO_STORE + HARD_TO_READ
QUERIES = "ship open row dice q page back jump at rolls session who first last address seen sesame"
SENSIBLE = {
    **{"name": "Yan", "ship": "Tern", "game": "t5", "stat": "7", "kind": "pc", "count": "2"},
    **{"level": "2", "seconds": "200", "score": "+1", "note": "Why", "to": "ashore", "when": "now"},
    **{"who": "everyone", "next_jump": "9", "duration": "1", "text": "Yan, 7", "jump_check": "9"},
    **{"checks_at": "both", "void_model": "custom", "void_penalty": "2d6", "void_hours": "1"},
    **{"void_wording": "skills", "void_floor": "1", "void_loss": "1", "calendar_key": "plain"},
    **{"jump_seconds": "168", "step": "adjust", "change": "on"},
}
# These take any text or any tick, so they are tried together.
FREE_TEXT = (fields.Line, fields.Paragraphs, forms.BooleanField)
UNDRAWN = {  # Fields of the routes that do not draw a form of their own.
    "/c/<pk>/jump/": [
        "step",
        "origin",
        "seconds",
        "note",
        "all.jump_by",
        "modify",
        "for_check",
        "x.jump.check",
    ],
    "/c/<pk>/jump/typed/": ["destination", "seconds", "note_public", "for_check", "x.jump.check"],
    "/c/<pk>/clock/": ["duration", "by"],
    "/c/<pk>/roster/": ["text"],
    "/c/<pk>/sessions/start/": ["name"],
    "/c/<pk>/players/link/": ["change"],
}


def rows():
    """Each table's count, in one query, because this is asked around every POST."""
    tables = [model._meta.db_table for model in apps.get_app_config("campaigns").get_models()]
    tables.remove("campaigns_typedvalue")  # What was typed is kept, even if it is refused.
    with connection.cursor() as cursor:
        cursor.execute("SELECT " + ", ".join(f"(SELECT count(*) FROM {name})" for name in tables))
        return cursor.fetchone()


def assert_get_survives(referee, url, value):
    for names in (QUERIES.split(), ["q", "at", "first"]):
        response = referee.get(url, dict.fromkeys(names, value))
        assert response.status_code < 500
        assert "<img" not in response.text


def post(table, referee, url, names, value):
    """Send sensible values, but for these fields."""
    table.campaign.refresh_from_db()
    before = rows()
    data = {**SENSIBLE, "version": table.campaign.version, **dict.fromkeys(names, value)}
    response = referee.post(url, data)
    assert response.status_code < 500
    assert "<img" not in response.text
    assert response.status_code < 400 or rows() == before, (names, value)
    return response


def assert_post_survives(table, referee, url, names, value):
    """The fields that refuse a value can share one request. Any other goes on to the action."""
    context = post(table, referee, url, names, value).context
    form = context and context.get("form")
    if not form:
        for name in names:
            post(table, referee, url, [name], value)
        return
    # The form's own checks run only if its fields have passed theirs.
    taken = [name for name in names if name not in form.errors]
    free_text = [name for name in taken if type(form.fields.get(name)) in FREE_TEXT]
    for some in [free_text, *([name] for name in taken if name not in free_text)]:
        if some:
            post(table, referee, url, some, value)


@pytest.mark.parametrize("pattern", [pattern for pattern, _ in routes.patterns()])
@pytest.mark.extended
@pytest.mark.both_databases
def test_no_route_fails_or_half_writes_whatever_it_is_sent(pattern, table, referee):
    table.do(skip_ahead, table.ship(), 1, 0)
    table.enter(Kiera=bout(2, 5))
    Campaign.objects.update(in_bin=pattern.startswith("/bin/"))
    url = routes.filled(pattern, table)
    page = referee.get(url)
    drawn = re.findall(r'<(?:input|select|textarea)[^>]* name="(\w+)"', page.text)
    names = {*(drawn if referee.post(url).status_code != 405 else ()), *UNDRAWN.get(pattern, ())}
    names = sorted(names - {"csrfmiddlewaretoken", "version"})
    # Every dialog reads its address in the same way, so one of them stands for all.
    is_dialog = "forms/page.html" in [template.origin.template_name for template in page.templates]
    for value in NASTY:
        if pattern.endswith("/rename/") or not is_dialog:
            assert_get_survives(referee, url, value)
        if names:
            assert_post_survives(table, referee, url, names, value)
    if names:
        post(table, referee, url, ["version"], MARKUP)
    if "<" in pattern:
        for value in ("9" * 30, "0", "%00", "é"):
            last = re.findall(r"<(\w+)>", pattern.replace("<track>", ""))[-1]
            odd = routes.filled(pattern, table, **{last: value})
            table.campaign.refresh_from_db()
            posted = referee.post(odd, {"version": table.campaign.version})
            # An address that takes only one of the methods redirects a GET, or refuses a POST.
            assert ({referee.get(odd).status_code} - {302}) | ({posted.status_code} - {405}) == {
                404
            }


def test_markup_stays_text_on_every_page_charts_included(owner, referee):
    table = Table.start(owner, void_model="custom", void_wording=MARKUP, symptoms=(MARKUP,) * 6)
    note = Note(MARKUP, public=True)
    table.do(outside_log.edit_campaign, name=MARKUP)
    table.do(lambda context: context.start_session(MARKUP))
    table.do(campaigns.edit_ship, table.ship(), MARKUP, 1)
    table.add(
        Newcomer(MARKUP, 7, station=MARKUP, notes=MARKUP, public_role=MARKUP),
        Newcomer("Unit", 7, exempt=MARKUP, public_name=MARKUP),
    )
    sheet = table.sheet(void={MARKUP: {"check": 99}}, **{MARKUP: bout(2, 5)})
    table.do(jumps.execute, table.ship(), jumps.Course(MARKUP, MARKUP), sheet)
    table.do(corrections.correct, table.recorded(MARKUP), corrections.Correction(6), note)
    table.do(bouts.treat, table.person(MARKUP), "jump", wording=MARKUP, note=note)
    table.do(scores.adjust, table.person(MARKUP), 5, note)
    shown = 0
    for pattern, _ in routes.patterns():
        for query in ("", "?copy=referee&charts=1&at=1"):
            page = referee.get(routes.filled(pattern, table) + query)
            if "html" in page["Content-Type"]:
                assert "<img" not in page.text, pattern
                assert "default-src 'self'" in page["Content-Security-Policy"]
                shown += "&lt;img" in page.text
    assert shown > 50
    assert not re.search(r"(?<!\\)<", referee.get(table.url + "log/markdown/").text)


@seeds(3)
@pytest.mark.slow
@pytest.mark.both_databases
def test_every_page_of_a_generated_campaign_can_be_shown(seed, owner, referee):
    table = moves.generated(owner, seed)
    for pattern in routes.under("/c/") + routes.under("/p/"):
        people = list(table.state.people.values())[: 3 if "<uid>" in pattern else 1]
        for person in people:
            for query in ("", f"?copy=referee&rolls=on&back=1&at=2&who={person.uid}"):
                assert referee.get(routes.filled(pattern, table, person) + query).status_code < 500


def test_the_roster_preview_checks_what_was_edited(table, referee):
    row = {"save": "", "keep-0": "on", "name-0": MARKUP, "stat-0": "99", "kind-0": "pc"}
    response = table.post(referee, "roster/", **row)
    assert "END is at most 48" in words(response)
    assert "&lt;img" in response.text
    assert len(table.state.people) == 2


def test_error_pages_say_what_to_do_next(table, referee, owner, monkeypatch):
    strict = Client(enforce_csrf_checks=True, raise_request_exception=False)
    strict.force_login(owner)
    assert "reload the page" in words(strict.post(table.url + "jump/"))
    assert "Go back" in words(strict.get("/c/999999/"))
    assert "Send less" in words(referee.post("/", {"name": "x" * 20_000_000}))
    for error, advice in ((KeyError, "Reload to see"), (OperationalError, "not answering")):

        def fail(*_, error=error):
            raise error

        monkeypatch.setattr("campaigns.views.dashboard_page.board", fail)
        assert advice in words(strict.get(table.url))
