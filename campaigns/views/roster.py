"""Rosters in and out."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods, require_safe

from campaigns import limits, roster
from campaigns.access import Seat
from campaigns.actions import crew
from campaigns.actions.play import Stale
from campaigns.forms.roster import Preview, read
from campaigns.models import Character, Kind
from campaigns.roster.extras import EXTRAS
from campaigns.state import Person
from campaigns.views import acting, pages

CSV = "text/csv; charset=utf-8"


@require_http_methods(["GET", "HEAD", "POST"])
def bring_in(request: HttpRequest, seat: Seat) -> HttpResponse:
    state, ship, text = seat.state, seat.ship, request.POST.get("text", "")
    context: dict[str, Any] = {"text": text.replace("\0", ""), "ship": ship, "kinds": Kind.choices}
    context |= {"roster_limit": limits.ROSTER_FILE, "rules": state.rules}
    status = 200
    if "save" in request.POST:
        preview = context["preview"] = Preview(request.POST, state, ship)
        context["trouble"] = _save(request, seat, preview)
        if not context["trouble"]:
            return acting.done(request, seat)
        status = 422
    elif request.method == "POST":
        reading = read(text, request.FILES.getlist("files"), state.rules.edition.stat_label)
        context |= {
            "preview": Preview.of(reading.recruits, state, ship),
            "problems": reading.problems,
        }
        if not reading.recruits:
            context["trouble"], status = "Nobody could be read. Give each a name and a stat.", 422
    return pages.dialog(request, seat, "roster.html", context, status)


@require_safe
def download(request: HttpRequest, seat: Seat) -> HttpResponse:
    characters = Character.objects.filter(campaign=seat.campaign).exclude(notes="")
    notes = dict(characters.values_list("id", "notes"))
    aboard = seat.state.aboard(seat.ship)
    recruits = [_recruit(person, notes.get(person.id, "")) for person in aboard]
    content = roster.roster_csv(recruits, seat.state.rules.edition.stat_label)
    return pages.download(content, CSV, f"{seat.ship.name} roster with secrets", "csv")


@require_safe
def template(request: HttpRequest, seat: Seat) -> HttpResponse:
    content = roster.template_csv(seat.state.rules.edition.stat_label)
    return pages.download(content, CSV, "roster template", "csv")


def _recruit(person: Person, notes: str) -> roster.Recruit:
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


def _save(request: HttpRequest, seat: Seat, preview: Preview) -> str:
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
        return acting.attempt(
            request,
            seat,
            lambda play: crew.add(play, seat.ship, preview.newcomers, preview.returning),
        )
    except Stale:
        return acting.STALE_FORM
