"""The two ways in which a request becomes an action: a form in a dialog, or one button."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST

from campaigns import trouble
from campaigns.access import Seat, View
from campaigns.actions.play import Play, Refused, Stale, playing
from campaigns.forms import stale
from campaigns.forms.base import ActionForm, Form
from campaigns.views import pages
from rules import RulesError

STALE_FORM = stale.MESSAGE


def attempt(request: HttpRequest, seat: Seat, action: Callable[[Play], None]) -> str:
    """Take an action, or return why it was refused. Raises Stale if the game has moved on."""
    try:
        with playing(seat.campaign, _version(request, seat)) as play:
            action(play)
    except Stale:
        seat.campaign.refresh_from_db()
        raise
    except (Refused, RulesError) as refusal:
        return str(refusal)
    return ""


def submit(request: HttpRequest, seat: Seat, form: ActionForm) -> bool:
    """Act on a valid form; a refusal becomes its error."""
    _version(request, seat)  # First, or a stale form might be faulted for the wrong reason.
    if form.is_valid() and (refusal := attempt(request, seat, form.act)):
        form.add_error(None, refusal)
    return form.is_valid()


def ask(form_class: type[ActionForm], subject: Callable[..., dict[str, Any]] | None = None) -> View:
    """A view that shows a form and acts on it. `uid` in the route names a person."""

    @require_http_methods(["GET", "HEAD", "POST"])
    def view(request: HttpRequest, seat: Seat, uid: str = "", **about: Any) -> HttpResponse:
        def build(data: QueryDict | None) -> ActionForm:
            if uid:
                about["person"] = seat.find_person(uid)[0]
            if subject:
                about.update(subject(request, seat))
            return form_class(data, seat, **about)

        if request.method != "POST":
            return show_form(request, seat, build(None))
        form = build(request.POST)
        try:
            if submit(request, seat, form):
                return done(request, seat)
        except Stale:
            form = build(request.POST)  # Again, as the game may have moved during this request.
            stale.refresh(form, request.POST)
            return show_form(request, seat, form, 409)
        for field in form.fields.values():
            field.disabled = False
        return show_form(request, seat, form, 422)

    return view


def amend(change: Callable[..., None], then: str = "") -> View:
    """A view for one button that changes what stands outside the log."""

    @require_POST
    def view(request: HttpRequest, seat: Seat, **about: Any) -> HttpResponse:
        try:
            refusal = attempt(request, seat, lambda play: change(request, seat, play, **about))
        except Stale as error:
            refusal = str(error)
        if refusal:
            return trouble.page(409, "Nothing was changed", refusal)
        return done(request, seat, then)

    return view


def show_form(
    request: HttpRequest, seat: Seat | None, form: Form, status: int = 200
) -> HttpResponse:
    return pages.dialog(request, seat, "form.html", {"form": form}, status)


def done(request: HttpRequest, seat: Seat, then: str = "") -> HttpResponse:
    if pages.is_htmx(request):
        return HttpResponse(status=204)  # The page closes its dialog and fetches itself again.
    return redirect(seat.base + then if then else pages.dashboard_url(seat))


def _version(request: HttpRequest, seat: Seat) -> int:
    """The campaign's version, if it is the one that the form was drawn from."""
    if request.POST.get("version") != str(seat.campaign.version):
        raise Stale
    return seat.campaign.version
