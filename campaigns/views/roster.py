"""Rosters in and out."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods, require_safe

from campaigns import limits, roster
from campaigns.access.viewer import Viewer
from campaigns.actions import crew
from campaigns.actions.context import Stale
from campaigns.forms import stale
from campaigns.forms.roster import Preview, read
from campaigns.models import Character, Kind
from campaigns.roster.extras import EXTRAS
from campaigns.state import CharacterState
from campaigns.views import generic, pages

CSV = "text/csv; charset=utf-8"


@require_http_methods(["GET", "HEAD", "POST"])
def import_roster(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    state, ship, text = viewer.state, viewer.ship, request.POST.get("text", "")
    context: dict[str, Any] = {"text": text.replace("\0", ""), "ship": ship, "kinds": Kind.choices}
    context |= {"roster_limit": limits.ROSTER_FILE, "rules": state.rules}
    status = 200
    if "save" in request.POST:
        preview = context["preview"] = Preview(request.POST, state, ship)
        context["error"] = _save(request, viewer, preview)
        if not context["error"]:
            return generic.done(request, viewer)
        status = 422
    elif request.method == "POST":
        reading = read(text, request.FILES.getlist("files"), state.rules.edition.stat_label)
        context |= {
            "preview": Preview.of(reading.recruits, state, ship),
            "problems": reading.problems,
        }
        if not reading.recruits:
            context["error"], status = "Nobody could be read. Give each a name and a stat.", 422
    return pages.dialog(request, viewer, "roster.html", context, status)


@require_safe
def download(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    characters = Character.objects.filter(campaign=viewer.campaign).exclude(notes="")
    notes = dict(characters.values_list("id", "notes"))
    aboard = viewer.state.aboard(viewer.ship)
    recruits = [_recruit(person, notes.get(person.id, "")) for person in aboard]
    content = roster.roster_csv(recruits, viewer.state.rules.edition.stat_label)
    return pages.download(content, CSV, f"{viewer.ship.name} roster with secrets", "csv")


@require_safe
def template(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    content = roster.template_csv(viewer.state.rules.edition.stat_label)
    return pages.download(content, CSV, "roster template", "csv")


def _recruit(person: CharacterState, notes: str) -> roster.Recruit:
    # To a new campaign, the jumps played in this one are jumps played on paper.
    jumps = min(person.jumps_before + person.career, limits.JUMP_NUMBER)
    values: dict[str, Any] = person._asdict() | {"notes": notes, "jumps_before": jumps}
    return roster.Recruit(
        name=person.name,
        stat=person.stat,
        kind=person.kind,
        station=person.station,
        dice_count=person.dice_count,
        dm=person.dm,
        void_score=person.score,
        extras={name: values[name] for name in EXTRAS},
    )


def _save(request: HttpRequest, viewer: Viewer, preview: Preview) -> str:
    """Add the ticked rows, or say why not."""
    if not preview.valid:
        return "Nobody was added. Put the marked boxes right, or untick their rows."
    if preview.undecided:
        return (
            "Nobody was added, because a name or the crew has changed since the preview. "
            "Check the rows that have a remark, and send it again."
        )
    if not (preview.newcomers or preview.returning):
        return "Tick at least one row."
    try:
        return generic.attempt(
            request,
            viewer,
            lambda context: crew.add(context, viewer.ship, preview.newcomers, preview.returning),
        )
    except Stale:
        return stale.MESSAGE
