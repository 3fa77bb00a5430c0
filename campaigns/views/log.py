"""The log on screen, for referee and players alike."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns import history
from campaigns.access.viewer import Viewer
from campaigns.forms import queries
from campaigns.log.formatter import newest_first
from campaigns.views import pages

MOST_JUMPS_A_PAGE = 5
# A page shows fewer jumps for a large crew, and fewer still when each roll has a line.
MOST_PEOPLE_A_PAGE = 150
MOST_PEOPLE_WITH_EVERY_ROLL = 30


@require_safe
def log(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    visibility = viewer.visibility(for_players=request.GET.get("copy") == "players")
    wanted = queries.LogFilter(request.GET, viewer, visibility)
    back = queries.number(request.GET, "back")
    context: dict[str, Any] = {
        "filters": wanted.menus(),
        "session": wanted.session_in_view(),
        "choice": wanted.as_query(),
        "players_choice": wanted.players_query(),
        "unknown_to_players": wanted.unknown_to_players(),
        "for_players": visibility.for_players,
        "back": back,
        "error": wanted.problem(),
    }
    if not wanted.is_valid():
        return pages.page(request, viewer, "log/page.html", context, 400)
    page, has_earlier = wanted.selection.page(back, _jumps_a_page(wanted))
    formatter = wanted.formatter()
    sections = history.sections(visibility, page, every_roll=formatter.every_roll)
    context["chapters"] = newest_first([formatter.chapter(section) for section in sections])
    context["earlier"] = has_earlier
    context["description"] = wanted.description()
    return pages.page(request, viewer, "log/page.html", context)


def _jumps_a_page(wanted: queries.LogFilter) -> int:
    aboard = sum(1 for person, _ in wanted.people.values() if person.ship_id)
    if wanted.cleaned_data["who"]:
        aboard = 1
    room = MOST_PEOPLE_A_PAGE
    if wanted.cleaned_data["rolls"]:
        room = MOST_PEOPLE_WITH_EVERY_ROLL
    return min(max(room // max(aboard, 1), 1), MOST_JUMPS_A_PAGE)
