"""The dashboard, and the buttons that answer with it."""

from collections.abc import Callable
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from campaigns import limits
from campaigns.access import SHIP_COOKIE, Seat, View
from campaigns.actions import clock
from campaigns.actions.play import Play, Stale
from campaigns.forms import queries
from campaigns.forms.jumps import PanelForm
from campaigns.reports import dashboard as report
from campaigns.reports.standing import whereabouts
from campaigns.views import acting, pages


@require_safe
def dashboard(request: HttpRequest, seat: Seat) -> HttpResponse:
    response = _board(request, seat)
    # A tab that is only keeping itself up to date is not where the referee is looking.
    if not pages.is_htmx(request):
        response.set_cookie(
            SHIP_COOKIE, seat.ship.uid, path=seat.base, httponly=True, samesite="Lax"
        )
    return response


@require_safe
def sheet(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The boxes for physical dice, fetched when the referee opens them."""
    panel = PanelForm(request.GET, seat)
    panel.dice.show_all = "all" in request.GET
    if pages.target(request) == "sheet":
        context = {"panel": panel, "here": f"?ship={seat.ship.uid}"}
        return pages.page(request, seat, "dashboard/sheet.html", context)
    return _board(request, seat, panel=panel, show_sheet=True)


@require_POST
def jump(request: HttpRequest, seat: Seat) -> HttpResponse:
    panel = PanelForm(request.POST, seat)
    try:
        if acting.submit(request, seat, panel):
            return _acted(request, seat)
    except Stale as stale:
        return _board(request, seat, str(stale), 409)
    trouble = " ".join(map(str, panel.non_field_errors())) or "Nothing was rolled. See the panel."
    return _board(request, seat, trouble, 422, panel, show_sheet=panel.sheet_in_use())


@require_POST
def move_clock(request: HttpRequest, seat: Seat) -> HttpResponse:
    def move(play: Play) -> None:
        match request.POST.get("by") or request.POST.get("span", "")[: limits.NAME]:
            case "recovery":
                clock.to_next_recovery(play)
            case "exit":
                clock.to_next_exit(play)
            case typed:
                clock.advance(play, play.state.rules.read_span(typed))

    return _press(request, seat, move)


def button(action: Callable[[Play], None]) -> View:
    @require_POST
    def view(request: HttpRequest, seat: Seat) -> HttpResponse:
        return _press(request, seat, action)

    return view


def _press(request: HttpRequest, seat: Seat, action: Callable[[Play], None]) -> HttpResponse:
    try:
        refusal = acting.attempt(request, seat, action)
    except Stale as stale:
        return _board(request, seat, str(stale), 409)
    return _board(request, seat, refusal, 422) if refusal else _acted(request, seat)


def _acted(request: HttpRequest, seat: Seat) -> HttpResponse:
    return _board(request, seat) if pages.is_htmx(request) else redirect(pages.dashboard_url(seat))


def _board(
    request: HttpRequest,
    seat: Seat,
    trouble: str = "",
    status: int = 200,
    panel: PanelForm | None = None,
    *,
    show_sheet: bool = False,
) -> HttpResponse:
    ship, search, place = seat.ship, queries.search(request.GET), request.GET.get("place", "")
    place = place if place in report.PLACES else ""
    asked = {"ship": ship.uid, "place": place, "q": search.words, "page": request.GET.get("page")}
    here = "?" + urlencode({name: value for name, value in asked.items() if value})
    context = {
        "board": report.dashboard(seat.campaign, ship, place, search),
        "panel": panel or PanelForm(None, seat),
        "show_sheet": show_sheet,
        "trouble": trouble,
        "typed_span": request.POST.get("span", "")[: limits.NAME] if trouble else "",
        "rules": seat.state.rules,
        "ship": ship,
        "ships": seat.state.ships.values(),
        "whereabouts": whereabouts(ship),
        "place": place,
        "roster_limit": limits.ROSTER_FILE,
        "here": here,
        "url": seat.base + here,
    }
    fragment = "#page" if pages.target(request) == "page" else ""
    return pages.page(request, seat, f"dashboard.html{fragment}", context, status)
