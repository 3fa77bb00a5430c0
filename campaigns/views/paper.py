"""Printouts and downloads. Each is the players' copy unless the referee's is asked for."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from campaigns import trouble
from campaigns.access import Seat, View
from campaigns.forms.queries import LogFilter
from campaigns.reports import log, rulebook, voyage
from campaigns.reports.lens import Lens
from campaigns.reports.log import downloads
from campaigns.reports.standing import standing
from campaigns.views import pages


class Copy(NamedTuple):
    """A selection of the log, as of its own last event."""

    lens: Lens
    selection: log.Selection
    description: str
    entries: list[log.Entry]


def referees_copy(request: HttpRequest, seat: Seat) -> bool:
    return seat.is_referee and request.GET.get("copy") == "referee"


def printed(seat: Seat, lens: Lens, template: str, context: dict[str, Any]) -> HttpResponse:
    rules = lens.state.rules
    header = {
        "campaign_name": seat.campaign.name,
        "copy": _whose(lens),
        "edition": rules.edition.name,
        "sicknesses": rulebook.sicknesses(rules),
        "options": rulebook.options(rules),
        "house_rules": rulebook.house_rules(rules),
        "personal_dms": rules.uses_dms,
        **pages.sicknesses(rules),
    }
    return HttpResponse(render_to_string(template, header | context))


def of_log(render: Callable[[HttpRequest, Seat, Copy], HttpResponse]) -> View:
    @require_safe
    def view(request: HttpRequest, seat: Seat) -> HttpResponse:
        for_players = not referees_copy(request, seat)
        present = seat.lens(for_players=for_players)
        wanted = LogFilter(request.GET, seat, present)
        if not wanted.is_valid():
            advice = f"{wanted.problem()} Go back and choose again."
            return trouble.page(400, "That part of the log cannot be shown", advice, home=False)
        selection = wanted.selection(present.state.head)
        beginning = log.Selection(seat.campaign.pk, selection.last).events().exists()
        lens = seat.lens(selection.last, for_players=for_players) if beginning else present
        arrived = not selection.person_id or selection.person_id in lens.state.people
        entries = log.entries(lens, selection) if arrived else []
        return render(request, seat, Copy(lens, selection, wanted.description(), entries))

    return view


def printed_log(request: HttpRequest, seat: Seat, copy: Copy) -> HttpResponse:
    lens, ships = copy.lens, {ship.uid: ship for ship in copy.lens.state.ships.values()}

    def chart(entry: log.Entry) -> voyage.Voyage | None:
        if not (entry.begins_jump and entry.jump and request.GET.get("charts")):
            return None
        return voyage.voyage(lens, ships[entry.ship_uid], entry.jump, lengths=False)

    stopped = standing(lens, only=copy.selection)
    context = {
        "description": copy.description,
        "ships": [company.name for company in stopped.companies if company.uid],
        "since": copy.entries[0].date if copy.entries else stopped.date,
        "entries": [
            (entry, chart(entry)) for entry in copy.entries if entry.session or not entry.routine
        ],
        "stopped": stopped,
    }
    return printed(seat, lens, "paper/log.html", context)


def log_csv(request: HttpRequest, seat: Seat, copy: Copy) -> HttpResponse:
    content = downloads.as_csv(copy.entries)
    return pages.download(content, "text/csv; charset=utf-8", _title(seat, copy), "csv")


def log_markdown(request: HttpRequest, seat: Seat, copy: Copy) -> HttpResponse:
    content = downloads.as_markdown(_title(seat, copy), copy.entries)
    return pages.download(content, "text/markdown; charset=utf-8", _title(seat, copy), "md")


def _whose(lens: Lens) -> str:
    return "Players’ copy" if lens.for_players else "Referee’s copy"


def _title(seat: Seat, copy: Copy) -> str:
    parts = (f"{seat.campaign.name} log", copy.description, _whose(copy.lens))
    return ", ".join(filter(None, parts))
