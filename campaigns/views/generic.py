"""The two ways in which a request becomes an action: a form in a dialog, or one button."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect

from campaigns.access.policies import View
from campaigns.access.viewer import Viewer
from campaigns.actions.context import ActionContext, Refused, Stale
from campaigns.actions.perform import perform
from campaigns.forms import stale
from campaigns.forms.base import ActionForm, Form
from campaigns.views import pages
from campaigns.web import errors
from rules import RulesError

Action = Callable[[ActionContext], None]


def form_view(form_class: type[ActionForm], then: str = "dashboard", **options: Any) -> View:
    """A view that shows a form and acts on it. Without JavaScript, it leads to the page `then`."""

    @require_http_methods(["GET", "HEAD", "POST"])
    def view(request: HttpRequest, viewer: Viewer, **route: Any) -> HttpResponse:
        def build(data: QueryDict | None) -> ActionForm:
            return form_class(data, viewer, **_look_up(viewer, route), **options)

        if request.method != "POST":
            return show_form(request, viewer, build(None))
        form = build(request.POST)
        try:
            if submit(request, viewer, form):
                return _answer(request, viewer, form, then)
        except Stale:
            form = build(request.POST)  # Again, as the game may have moved during this request.
            stale.refresh(form, request.POST)
            return show_form(request, viewer, form, 409)
        return show_form(request, viewer, form, 422)

    return view


def post_view(change: Callable[..., None], then: str = "dashboard") -> View:
    """A view for one button. Without JavaScript, it leads to the page named `then`."""

    @require_POST
    def view(request: HttpRequest, viewer: Viewer, **route: Any) -> HttpResponse:
        arguments = _look_up(viewer, route)
        try:
            refusal = attempt(
                request, viewer, lambda context: change(request, context, **arguments)
            )
        except Stale as error:
            refusal = str(error)
        if refusal:
            return errors.page(409, "Nothing was changed", refusal)
        return done(request, viewer, then)

    return view


def dashboard_if_gone(view: View) -> View:
    """Undo can remove the subject of an open page. Updating that page then opens the dashboard."""

    @wraps(view)
    def wrapper(request: HttpRequest, viewer: Viewer, **route: Any) -> HttpResponseBase:
        try:
            return view(request, viewer, **route)
        except Http404:
            if request.headers.get("HX-Target") != "page":
                raise
            return go_to(request, viewer.url("dashboard"))

    return wrapper


def attempt(request: HttpRequest, viewer: Viewer, action: Action) -> str:
    """Take an action, or return why it was refused. Raises Stale if the game has moved on."""
    try:
        perform(viewer.campaign, action, version=_version(request, viewer))
    except Stale:
        viewer.campaign.refresh_from_db()
        raise
    except (Refused, RulesError) as refusal:
        return str(refusal)
    return ""


def submit(request: HttpRequest, viewer: Viewer, form: ActionForm) -> bool:
    """Act on a valid form; a refusal becomes its error."""
    _version(request, viewer)  # First, or a stale form might be faulted for the wrong reason.
    if form.is_valid():
        refusal = attempt(request, viewer, form.act)
        if refusal:
            form.add_error(None, refusal)
    return form.is_valid()


def show_form(
    request: HttpRequest, viewer: Viewer | None, form: Form, status: int = 200
) -> HttpResponse:
    return pages.dialog(request, viewer, "forms/page.html", {"form": form}, status)


def done(request: HttpRequest, viewer: Viewer, then: str = "dashboard") -> HttpResponse:
    if pages.is_htmx(request):
        # Given no content, the page fetches itself again.
        return HttpResponse(status=204)
    url = viewer.url(then)
    if then == "dashboard":
        url += pages.ship_query(viewer)
    return redirect(url)


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    """Leave for another page, even from a dialog."""
    if pages.is_htmx(request):
        return HttpResponseClientRedirect(url)
    return redirect(url)


def _answer(request: HttpRequest, viewer: Viewer, form: ActionForm, then: str) -> HttpResponse:
    if form.next_page:
        return go_to(request, form.next_page)
    if form.next_dialog:
        return redirect(form.next_dialog)
    return done(request, viewer, then)


def _look_up(viewer: Viewer, route: dict[str, Any]) -> dict[str, Any]:
    """Replace the ids in a route with what they name."""
    arguments = dict(route)
    if "uid" in arguments:
        arguments["person"], _ = viewer.find_person(arguments.pop("uid"))
    if "check" in arguments:
        arguments["check"] = viewer.find_crew_check(arguments["check"])
    if "event" in arguments:
        arguments["event"] = viewer.find_event(arguments["event"])
    if "note" in arguments:
        arguments["note"] = viewer.find_note(arguments["note"])
    if "session" in arguments:
        arguments["session"] = viewer.find_session(arguments["session"])
    return arguments


def _version(request: HttpRequest, viewer: Viewer) -> int:
    """The campaign's version, if it is the one that the form was rendered from."""
    if request.POST.get("version") != str(viewer.campaign.version):
        raise Stale
    return viewer.campaign.version
