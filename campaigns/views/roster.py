"""Rosters in and out."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods, require_safe

from campaigns import limits, roster
from campaigns.access import Seat
from campaigns.actions import crew
from campaigns.actions.play import Stale
from campaigns.forms.roster import Preview, read
from campaigns.models import Kind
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
    recruits = [
        roster.Recruit(p.name, p.stat, p.kind, p.station, p.dice_count, p.dm, p.score)
        for p in seat.state.aboard(seat.ship)
    ]
    content = roster.roster_csv(recruits, seat.state.rules.edition.stat_label)
    return pages.download(content, CSV, f"{seat.ship.name} roster", "csv")


@require_safe
def template(request: HttpRequest, seat: Seat) -> HttpResponse:
    content = roster.template_csv(seat.state.rules.edition.stat_label)
    return pages.download(content, CSV, "roster template", "csv")


def _save(request: HttpRequest, seat: Seat, preview: Preview) -> str:
    """Add the ticked rows, or say why not."""
    if not preview.valid:
        return "Nobody was added. Put the marked boxes right, or untick their rows."
    if not preview.newcomers:
        return "Tick at least one row."
    try:
        return acting.attempt(
            request, seat, lambda play: crew.add(play, seat.ship, preview.newcomers)
        )
    except Stale:
        return acting.STALE_FORM
