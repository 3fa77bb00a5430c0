"""The dashboard, and the buttons that answer with it.

What is open on it (a ship, a row, a fold, the dice fields) is in its URL, and what is typed is
stored as it is typed. So a page that has been updated in place equals a fresh load.
"""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaigns import limits
from campaigns.access.policies import SHIP_COOKIE, View
from campaigns.access.viewer import Viewer
from campaigns.actions import clock, hold, roll_requests, routes, typed
from campaigns.actions.context import ActionContext, Refused, Stale
from campaigns.actions.perform import write_keeping_version
from campaigns.forms.panel.form import PanelForm
from campaigns.forms.panel.typed_boxes import changed_boxes
from campaigns.models import Campaign
from campaigns.state import state_of
from campaigns.state.typed import Typed
from campaigns.views import generic, pages
from campaigns.views.dashboard_page import HOLDS_COOKIE, render, typed_duration
from campaigns.web import errors

HABIT_LASTS = timedelta(days=15)  # From one fortnightly game to the next.


@require_safe
def dashboard(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    response = render(request, viewer, PanelForm(viewer))
    # Only a full page load sets the cookie, so that a background tab's refresh does not.
    if not pages.is_htmx(request):
        path = viewer.url("dashboard")
        response.set_cookie(SHIP_COOKIE, viewer.ship.uid, path=path, httponly=True, samesite="Lax")
    return response


@require_POST
def jump(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    button = request.POST.get("step", "")
    if refusal := _keep_what_is_typed(request, viewer):
        return render(request, viewer, PanelForm(viewer), refusal, 422)
    if button == "clear-dice":
        write_keeping_version(viewer.campaign, typed.clear_dice)
    panel = PanelForm(viewer, button)
    if button in ("judge", "clear-dice"):
        return render(request, viewer, panel)
    try:
        done = generic.submit(request, viewer, panel)
    except Stale as stale:
        return render(request, viewer, PanelForm(viewer), str(stale), 409)
    if not done:
        problem = " ".join(map(str, panel.non_field_errors()))
        return render(request, viewer, panel, problem or "Nothing was rolled. See the panel.", 422)
    if not pages.is_htmx(request):
        return generic.done(request, viewer)
    if panel.is_asking:
        return render(request, viewer, PanelForm(viewer))
    # The results come first, so the dice fields and any open row are put away.
    return render(request, viewer, PanelForm(viewer), closing=("dice", "row"))


@require_POST
def keep_typed(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Save the panel's text. It is a separate request, so that typing never delays a click."""
    if refusal := _keep_what_is_typed(request, viewer):
        return errors.page(409, "Nothing was saved", refusal)
    return HttpResponse(status=204)


@require_POST
def choose_dice(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Only the “Phones” choice is stored. “App rolls” and “Real dice” just change the URL."""
    on = request.GET.get("dice") == "phones"
    return _press(request, viewer, lambda context: roll_requests.set_phones_roll(context, on))


@require_POST
def hold_results(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    response = _press(request, viewer, hold.hold)
    path = viewer.url("dashboard")
    response.set_cookie(HOLDS_COOKIE, "yes", HABIT_LASTS, path=path, httponly=True, samesite="Lax")
    return response


@require_POST
def move_clock(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def move(context: ActionContext) -> None:
        match request.POST.get("by") or typed_duration(request):
            case "recovery":
                clock.to_next_recovery(context, viewer.ship)
            case "exit":
                clock.to_next_exit(context)
            case text if len(text) > limits.NAME:
                raise Refused(f"Shorten the time to at most {limits.NAME} characters.")
            case text:
                rules = context.state.rules
                now = rules.start + context.state.clock
                clock.advance(context, rules.calendar.parse_wait(text, now, rules.round_length))

    return _press(request, viewer, move)


@require_POST
def drop_ports(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    ship = viewer.ship
    return _press(request, viewer, lambda context: routes.drop_ports_passed_over(context, ship))


@require_POST
def discard_dice(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    person, _ = viewer.find_person(uid)
    return _press(request, viewer, lambda context: roll_requests.discard(context, person))


def button(action: generic.Action) -> View:
    @require_POST
    def view(request: HttpRequest, viewer: Viewer) -> HttpResponse:
        return _press(request, viewer, action)

    return view


def _press(request: HttpRequest, viewer: Viewer, action: generic.Action) -> HttpResponse:
    try:
        refusal = generic.attempt(request, viewer, action)
        status = 422 if refusal else 200
    except Stale as stale:
        refusal = str(stale)
        status = 409
    # Undo and Reveal are on every page, but only the dashboard sends `for_check`.
    from_another_page = pages.is_htmx(request) and "for_check" not in request.POST
    if refusal and from_another_page:
        return errors.page(409, "Nothing was changed", refusal)
    if not refusal and (from_another_page or not pages.is_htmx(request)):
        return generic.done(request, viewer)
    return render(request, viewer, PanelForm(viewer), refusal, status)


def _keep_what_is_typed(request: HttpRequest, viewer: Viewer) -> str:
    """Store what is typed in the panel. Returns the reason if that is refused."""
    leader = viewer.state.squadron(viewer.ship)[0]

    def changed(campaign: Campaign) -> dict[typed.Box, str]:
        return changed_boxes(request.POST, state_of(campaign), leader, Typed(campaign))

    def save(context: ActionContext) -> None:
        # Read again under the lock, because the check may have just been made, or the text saved.
        boxes = changed(context.campaign)
        if not boxes:
            raise Stale
        typed.keep(context, leader, boxes)

    if not changed(viewer.campaign):
        return ""
    try:
        write_keeping_version(viewer.campaign, save)
    except Stale:  # Nothing was written, so open pages need not load again.
        viewer.campaign.refresh_from_db()
    except Refused as refusal:
        return str(refusal)
    return ""
