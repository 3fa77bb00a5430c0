"""Printouts and downloads. Each is the players' copy unless the referee's is asked for."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from campaigns.access.policies import View
from campaigns.access.viewer import Viewer
from campaigns.forms.queries import LogFilter
from campaigns.reports import log, rules_text
from campaigns.reports.campaign_status import campaign_status
from campaigns.reports.log import downloads
from campaigns.reports.visibility import Visibility
from campaigns.views import pages
from campaigns.web import errors


class Copy(NamedTuple):
    """A selection of the log, as of its own last event."""

    visibility: Visibility
    selection: log.Selection
    description: str
    entries: list[log.Entry]


def referees_copy(request: HttpRequest, viewer: Viewer) -> bool:
    return viewer.is_referee and request.GET.get("copy") == "referee"


def printed(
    viewer: Viewer, visibility: Visibility, template: str, context: dict[str, Any]
) -> HttpResponse:
    rules = visibility.state.rules
    header = {
        "campaign_name": viewer.campaign.name,
        "copy": _whose(visibility),
        "edition": rules.edition.name,
        "sicknesses": rules_text.sicknesses(rules),
        "options": rules_text.options(rules),
        "house_rules": rules_text.house_rules(rules),
        "personal_dms": rules.uses_dms,
        **pages.sicknesses(rules),
    }
    return HttpResponse(render_to_string(template, header | context))


def of_log(render: Callable[[HttpRequest, Viewer, Copy], HttpResponse]) -> View:
    @require_safe
    def view(request: HttpRequest, viewer: Viewer) -> HttpResponse:
        for_players = not referees_copy(request, viewer)
        present = viewer.visibility(for_players=for_players)
        wanted = LogFilter(request.GET, viewer, present)
        if not wanted.is_valid():
            advice = f"{wanted.problem()} Go back and choose again."
            return errors.page(400, "That part of the log cannot be shown", advice, home=False)
        selection = wanted.selection(present.state.head)
        beginning = log.Selection(viewer.campaign.pk, selection.last).events().exists()
        visibility = (
            viewer.visibility(selection.last, for_players=for_players) if beginning else present
        )
        arrived = not selection.person_id or selection.person_id in visibility.state.people
        entries = log.entries(visibility, selection) if arrived else []
        return render(request, viewer, Copy(visibility, selection, wanted.description(), entries))

    return view


def printed_log(request: HttpRequest, viewer: Viewer, copy: Copy) -> HttpResponse:
    visibility = copy.visibility
    stopped = campaign_status(visibility, only=copy.selection)
    context = {
        "description": copy.description,
        "ships": [company.name for company in stopped.companies if company.uid],
        "since": copy.entries[0].date if copy.entries else stopped.date,
        "entries": [entry for entry in copy.entries if entry.session or not entry.routine],
        "stopped": stopped,
    }
    return printed(viewer, visibility, "paper/log.html", context)


def log_csv(request: HttpRequest, viewer: Viewer, copy: Copy) -> HttpResponse:
    content = downloads.as_csv(copy.entries)
    return pages.download(content, "text/csv; charset=utf-8", _title(viewer, copy), "csv")


def log_markdown(request: HttpRequest, viewer: Viewer, copy: Copy) -> HttpResponse:
    content = downloads.as_markdown(_title(viewer, copy), copy.entries)
    return pages.download(content, "text/markdown; charset=utf-8", _title(viewer, copy), "md")


def _whose(visibility: Visibility) -> str:
    return "Players’ copy" if visibility.for_players else "Referee’s copy"


def _title(viewer: Viewer, copy: Copy) -> str:
    parts = (f"{viewer.campaign.name} log", copy.description, _whose(copy.visibility))
    return ", ".join(filter(None, parts))
