"""The log, on screen, for referee and players alike."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns import limits
from campaigns.access.viewer import Viewer
from campaigns.actions.context import ActionContext
from campaigns.forms import queries
from campaigns.reports import log as report
from campaigns.text.cleaning import one_line
from campaigns.views import pages

CHECKS_A_PAGE, MOST_JUMPS_A_PAGE = 36, 10


@require_safe
def log(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    visibility, back = viewer.visibility(), queries.number(request.GET, "back")
    wanted = queries.LogFilter(request.GET, viewer, visibility)
    context: dict[str, Any] = {
        "filters": wanted.menus(),
        "session": wanted.session_in_view(),
        "back": back,
        "error": wanted.problem(),
    }
    if not wanted.is_valid():
        return pages.page(request, viewer, "log.html", context, 400)
    selection = wanted.selection(visibility.state.head)
    aboard = 1 if selection.person_id else sum(bool(p.ship_id) for p, _ in wanted.people.values())
    jumps = min(max(CHECKS_A_PAGE // max(aboard, 1), 1), MOST_JUMPS_A_PAGE)
    selection, earlier = selection.page(back, jumps)
    context |= {"entries": report.entries(visibility, selection), "earlier": earlier}
    return pages.page(request, viewer, "log.html", context)


def start_session(request: HttpRequest, context: ActionContext) -> None:
    context.start_session(one_line(request.POST.get("name", ""))[: limits.NAME])
