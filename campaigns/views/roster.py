"""Rosters in and out."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods, require_safe

from campaigns import limits, roster
from campaigns.access.viewer import Viewer
from campaigns.actions import crew, jumps, passengers
from campaigns.actions.context import ActionContext, Stale
from campaigns.choices import Kind
from campaigns.forms import stale
from campaigns.forms.roster import Preview
from campaigns.forms.roster_inputs import read
from campaigns.models import Character
from campaigns.roster.people import MOST_TEXT
from campaigns.screens.crew import OFF_SHIP, CrewList, CrewQuery
from campaigns.state import CharacterState
from campaigns.views import downloads, generic, pages


@require_http_methods(["GET", "HEAD", "POST"])
def import_roster(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    state = viewer.state
    text = request.POST.get("text", "").replace("\0", "")
    context: dict[str, Any] = {
        "text": text,
        "ship": viewer.ship,
        "kinds": Kind.choices,
        "roster_limit": limits.ROSTER_FILE,
        "rules": state.rules,
        "is_first_crew": not state.people and not viewer.ship.last,
        # The preview sends the text back beside its rows, if a request has room for both.
        "carries_text": len(text.encode(errors="replace")) <= MOST_TEXT,
    }
    if "save" in request.POST:
        preview = Preview.posted(request.POST, state, viewer.ship)
        context["preview"] = preview
        context["problems"] = preview.problems
        only_edits = any(button in request.POST for button in ("tick", "set_kind"))
        if not only_edits:
            context["error"] = _save(request, viewer, preview)
            if not context["error"]:
                return generic.done(request, viewer)
    elif request.method == "POST":
        reading = read(text, request.FILES.getlist("files"), state)
        context["preview"] = Preview.of(reading, state, viewer.ship)
        context["problems"] = context["preview"].problems
        if not (context["preview"].rows or reading.passengers):
            context["error"] = "Nobody could be read. Give each a name and a stat."
    status = 200
    if context.get("error"):
        status = 422
    return pages.dialog(request, viewer, "roster/page.html", context, status)


@require_safe
def download(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    characters = Character.objects.filter(campaign=viewer.campaign).exclude(notes="")
    notes = dict(characters.values_list("id", "notes"))
    place, people = _place_and_people(request, viewer)
    rows = [_values(person, notes.get(person.id, "")) for person in people]
    content = roster.roster_csv(rows, viewer.state.rules.edition.stat_label)
    return _csv_file(content, f"{place} roster with secrets")


def _place_and_people(request: HttpRequest, viewer: Viewer) -> tuple[str, Sequence[CharacterState]]:
    """The ship in view, unless `place` names a group who are on no ship."""
    place = request.GET.get("place", "")
    if place not in OFF_SHIP:
        return viewer.ship.name, viewer.state.aboard(viewer.ship)
    listed = CrewList(viewer.visibility(), CrewQuery(place))
    return OFF_SHIP[place], listed.everyone_matching()


@require_safe
def template(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    content = roster.template_csv(viewer.state.rules.edition.stat_label)
    return _csv_file(content, "roster template")


def _csv_file(content: bytes, title: str) -> HttpResponse:
    return downloads.as_file(HttpResponse(content, content_type=downloads.CSV), title, "csv")


def _values(person: CharacterState, notes: str) -> dict[str, Any]:
    # To a new campaign, the jumps played in this one are jumps played on paper.
    jumps = min(person.jumps_before + person.void_checks, limits.JUMP_NUMBER)
    return person._asdict() | {"void_score": person.score, "notes": notes, "jumps_before": jumps}


def _save(request: HttpRequest, viewer: Viewer, preview: Preview) -> str:
    """Add the ticked rows, or say why not."""
    if not preview.valid:
        return "Nobody was added. Put the marked boxes right, or untick their rows."
    if preview.undecided:
        return (
            "Nobody was added, because a row or the crew has changed since the preview. "
            "Check the rows that have a remark, and send it again."
        )
    if not (preview.newcomers or preview.returning or preview.generate):
        return "Tick at least one row."

    def add(context: ActionContext) -> None:
        newcomers = list(preview.newcomers)
        if preview.generate:
            for passenger in passengers.generate(context, preview.passengers):
                passenger.fields["hidden"] = preview.hidden
                newcomers.append(passenger)
        crew.add(context, viewer.ship, newcomers, preview.returning)
        if "jump" in request.POST:
            context.begin_next_action()
            jumps.execute(context, viewer.ship)

    try:
        return generic.attempt(request, viewer, add)
    except Stale:
        return stale.MESSAGE
