"""The log and the voyage, on screen, for referee and players alike."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns import limits
from campaigns.access import Seat
from campaigns.actions.play import Play
from campaigns.forms import queries
from campaigns.reports import log as report
from campaigns.reports import voyage as voyages
from campaigns.views import pages
from rules import RulesError

CHECKS_A_PAGE, MOST_JUMPS_A_PAGE = 36, 10


@require_safe
def log(request: HttpRequest, seat: Seat) -> HttpResponse:
    lens, back = seat.lens(), queries.number(request.GET, "back")
    wanted = queries.LogFilter(request.GET, seat, lens)
    context: dict[str, Any] = {
        "filters": wanted.menus(),
        "session": wanted.session_in_view(),
        "back": back,
        "trouble": wanted.problem(),
    }
    if not wanted.is_valid():
        return pages.page(request, seat, "log.html", context, 400)
    selection = wanted.selection(lens.state.head)
    aboard = 1 if selection.person_id else sum(bool(p.ship_id) for p, _ in wanted.people.values())
    jumps = min(max(CHECKS_A_PAGE // max(aboard, 1), 1), MOST_JUMPS_A_PAGE)
    selection, earlier = selection.page(back, jumps)
    context |= {"entries": report.entries(lens, selection), "earlier": earlier}
    return pages.page(request, seat, "log.html", context)


@require_safe
def voyage(request: HttpRequest, seat: Seat, ship: str, number: int) -> HttpResponse:
    lens, query = seat.lens(), request.GET
    typed, zoom = query.get("at", "")[: limits.NAME].strip(), query.get("zoom", "")
    try:
        at, trouble = lens.state.rules.read_span(typed) if typed else None, ""
    except RulesError as error:
        at, trouble = None, str(error)
    found = voyages.voyage(lens, seat.find_ship(ship), number, queries.search(query), zoom, at)
    if found is None:
        raise Http404
    context = {"voyage": found, "zooms": voyages.ZOOMS, "zoom": zoom, "trouble": trouble}
    return pages.page(request, seat, "voyage.html", context | pages.sicknesses(lens.state.rules))


def start_session(request: HttpRequest, seat: Seat, play: Play) -> None:
    typed = "".join(filter(str.isprintable, request.POST.get("name", "")))
    play.start_session(typed.strip()[: limits.NAME])
