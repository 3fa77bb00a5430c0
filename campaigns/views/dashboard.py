"""The dashboard, and the buttons that answer with it."""

from collections.abc import Callable
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaigns import limits
from campaigns.access.policies import SHIP_COOKIE, View
from campaigns.access.viewer import Viewer
from campaigns.actions import clock
from campaigns.actions.context import ActionContext, Stale
from campaigns.forms import queries
from campaigns.forms.jumps import PanelForm
from campaigns.reports import dashboard as report
from campaigns.reports.campaign_status import whereabouts
from campaigns.views import generic, pages


@require_safe
def dashboard(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    response = _board(request, viewer)
    # A tab that is only keeping itself up to date is not where the referee is looking.
    if not pages.is_htmx(request):
        response.set_cookie(
            SHIP_COOKIE,
            viewer.ship.uid,
            path=viewer.url("dashboard"),
            httponly=True,
            samesite="Lax",
        )
    return response


@require_safe
def sheet(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """The boxes for physical dice, fetched when the referee opens them."""
    panel = PanelForm(request.GET, viewer)
    panel.dice.show_all = "all" in request.GET
    if pages.target(request) == "sheet":
        context = {"panel": panel, "here": f"?ship={viewer.ship.uid}"}
        return pages.page(request, viewer, "dashboard/sheet.html", context)
    return _board(request, viewer, panel=panel, show_sheet=True)


@require_POST
def jump(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    panel = PanelForm(request.POST, viewer)
    try:
        if generic.submit(request, viewer, panel):
            return _acted(request, viewer)
    except Stale as stale:
        return _board(request, viewer, str(stale), 409)
    error_message = (
        " ".join(map(str, panel.non_field_errors())) or "Nothing was rolled. See the panel."
    )
    return _board(request, viewer, error_message, 422, panel, show_sheet=panel.sheet_in_use())


@require_POST
def move_clock(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def move(context: ActionContext) -> None:
        match request.POST.get("by") or request.POST.get("duration", "")[: limits.NAME]:
            case "recovery":
                clock.to_next_recovery(context)
            case "exit":
                clock.to_next_exit(context)
            case typed:
                clock.advance(context, context.state.rules.parse_duration(typed))

    return _press(request, viewer, move)


def button(action: Callable[[ActionContext], None]) -> View:
    @require_POST
    def view(request: HttpRequest, viewer: Viewer) -> HttpResponse:
        return _press(request, viewer, action)

    return view


def _press(
    request: HttpRequest, viewer: Viewer, action: Callable[[ActionContext], None]
) -> HttpResponse:
    try:
        refusal = generic.attempt(request, viewer, action)
    except Stale as stale:
        return _board(request, viewer, str(stale), 409)
    return _board(request, viewer, refusal, 422) if refusal else _acted(request, viewer)


def _acted(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _board(request, viewer) if pages.is_htmx(request) else generic.done(request, viewer)


def _board(
    request: HttpRequest,
    viewer: Viewer,
    error_message: str = "",
    status: int = 200,
    panel: PanelForm | None = None,
    *,
    show_sheet: bool = False,
) -> HttpResponse:
    ship, search, place = viewer.ship, queries.search(request.GET), request.GET.get("place", "")
    place = place if place in report.PLACES else ""
    asked = {"ship": ship.uid, "place": place, "q": search.words, "page": request.GET.get("page")}
    here = "?" + urlencode({name: value for name, value in asked.items() if value})
    context = {
        "board": report.dashboard(viewer.campaign, ship, place, search),
        "panel": panel or PanelForm(None, viewer),
        "show_sheet": show_sheet,
        "error": error_message,
        "typed_duration": request.POST.get("duration", "")[: limits.NAME] if error_message else "",
        "rules": viewer.state.rules,
        "ship": ship,
        "ships": viewer.state.ships.values(),
        "whereabouts": whereabouts(ship),
        "place": place,
        "roster_limit": limits.ROSTER_FILE,
        "here": here,
        "url": viewer.url("dashboard") + here,
    }
    fragment = "#page" if pages.target(request) == "page" else ""
    return pages.page(request, viewer, f"dashboard.html{fragment}", context, status)
